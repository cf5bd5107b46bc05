"""A team with many alarms finds them by a spatial index, which must change nothing."""

import random

import pytest
from match import Match, idle, monster, node, rules
from service import vector

LISTENER = monster(rules(node("investigate", seconds=0.2), idle("alarmed", when="alarm.active"), idle("calm")),
                   movement={"speed": 20})


def play(prowl, seed, distant):
    """Each listener's decisions, among alarms that come and go, and that many more that reach nobody."""
    chance = random.Random(seed)
    match = Match(prowl)
    listener = prowl.store("monsters", "listener", LISTENER)
    for i in range(12):
        match.agent(listener, (chance.uniform(0, 60), chance.uniform(0, 60)), str(i))
    decisions, near = [], []
    for tick in range(30):
        near = [{**alarm, "age": round(alarm["age"] + 0.1, 6)} for alarm in near if chance.random() < 0.95]
        near += [{"team": "monsters", "position": vector((chance.uniform(0, 60), chance.uniform(0, 60))), "age": 0,
                  "radius": 0 if chance.random() < 0.05 else chance.uniform(3, 25)} for _ in range(chance.randrange(3))]
        match.snapshot["alarms"] = near + [{"team": "monsters", "position": vector((900 + i, 0)), "radius": 5,
                                            "age": 100 + tick} for i in range(distant)]
        match.step()
        decisions += [(decision["state"], decision["position"]) for decision in match.reply["agents"]]
    return decisions


@pytest.mark.parametrize("seed", range(3))
def test_distant_alarms_change_no_decision(prowl, seed):
    few = play(prowl, seed, 1)
    assert len({state for state, _ in few}) == 3
    assert play(prowl, seed, 100) == few
