"""`raise_alarm` with `assist`, and with `on`."""

import math

import pytest
from match import Match, idle, monster, node, rules
from service import ground, vector
from walled_field import BITER, CHASE, MOVEMENTS, SORTS, field, fighter, shoot


def call(**fields):
    return node("raise_alarm", **{"assist": True, "radius": 10, **fields})


def pack(match, places, brain=None, **fields):
    """The first is the caller. The others see hardly anything."""
    match.service.store("monsters", "caller", monster(brain or rules(call(cooldown=1000), idle("stand"))))
    match.service.store("monsters", "mate", monster(CHASE, **{"senses": {"sight": 2}, **fields}))
    for index, at in enumerate(places):
        match.agent("mate" if index else "caller", at, f"m{index}")
    return match


def targets(match):
    return [decision["target"] or None for decision in match.reply["agents"]]


@pytest.mark.parametrize("sort", SORTS)
def test_a_pack_comes_round_a_corner(prowl, sort, dt):
    match = pack(field(prowl, sort, [(-3, -12, -2, 12)], dt), [(0, 0), (-6, 0), (-30, 0)],
                 senses={"sight": 10, "forget_after": 1})
    match.target((8, 0))
    match.run(2 * dt)
    assert targets(match) == ["p", "p", None]
    match.until(lambda _: math.dist(match.where("m1"), (8, 0)) < 1.5, 10)
    assert not match.happened("lost")


@pytest.mark.parametrize("on, reached", [({}, ["p", "p"]), ({"on": "self"}, ["p", None]),
                                         ({"on": "target"}, [None, "p"])])
def test_a_call_reaches_round_the_caller_and_the_target_unless_it_has_a_centre(prowl, on, reached):
    match = pack(Match(prowl), [(0, 0), (-5, 0), (40, 5)], rules(call(**on), idle("stand")))
    shoot(match, match.target((40, 0)))
    match.run(0.2)
    assert targets(match)[1:] == reached
    assert {ground(event["position"]) for event in match.happened("spotted")} == {(40, 0)}


def test_a_call_tells_only_what_the_caller_knew(prowl):
    match = pack(Match(prowl), [(0, 0), (-5, 0)])
    match.target((0, 40), hidden=True)
    match.hurt(match.me, 1, "p", vector((20, 0)))
    match.run(1)
    assert match.where("m1")[0] > -2
    assert [ground(event["position"]) for event in match.happened("spotted")] == [(20, 0)] * 2


@pytest.mark.parametrize("movement", [*MOVEMENTS.values(), {"mode": "fly"}])
def test_every_way_of_moving_answers_a_call(prowl, movement):
    match = pack(field(prowl, "navmesh"), [(0, 3), (-6, 0)], movement=movement, senses={"sight": 3})
    match.target((8, 0))
    match.run(4)
    assert math.dist(match.where("m1"), (8, 0)) < 2 and not match.happened("lost")


def test_a_call_to_the_whole_map_is_carried_once(prowl):
    sizes = []
    for callers in (1, 40):
        match = pack(Match(prowl), [(0, 0), (-90, 0)], rules(call(radius=0), idle("stand")))
        for index in range(callers - 1):
            match.agent("caller", (1 + index % 7, index // 7), f"n{index}")
        match.target((8, 0))
        match.run(0.2)
        assert targets(match)[1] == "p"
        sizes.append(len(match.reply["alarms"][0]["memory"]))
    assert sizes[0] == sizes[1]


def test_a_call_leaves_another_target_alone(prowl):
    match = pack(Match(prowl), [(0, 0), (-9, 0)], senses={"sight": 3})
    match.target((5, 0))
    match.target((-11, 0), "q")
    match.run(0.5)
    assert targets(match) == ["p", "q"]


def test_two_packs_that_call_at_once_are_both_pulled(prowl):
    match = pack(Match(prowl), [(-30, 0), (-35, 0), (35, 0)])
    match.agent("caller", (30, 0), "other")
    match.target((0, 0))
    for id in ("m0", "other"):
        match.hurt(match.body(id), 1, "p")
    match.run(0.2)
    assert targets(match) == ["p"] * 4 and len(match.reply["alarms"]) == 1


def test_a_call_waits_out_a_pause_and_then_pulls_only_once(prowl, dt):
    match = pack(Match(prowl, dt=dt), [(0, 0), (-5, 0)], movement={"speed": 0},
                 senses={"sight": 2, "forget_after": 1})
    match.target((8, 0))
    match.step()
    match.snapshot["paused"] = True
    match.run(0.6)
    match.snapshot["paused"] = False
    match.run(3)
    assert [event["type"] for event in match.events if event["source"] == "m1"] == ["spotted", "lost"]
    assert len(match.reply["alarms"]) == 1


def test_callers_do_not_keep_a_lost_target_alive_between_them(prowl, dt):
    match = Match(prowl, dt=dt)
    prowl.store("monsters", "caller", monster(rules(call(), idle("stand")), senses={"forget_after": 1}))
    for index in range(3):
        match.agent("caller", (-6 * index, 0), f"m{index}")
    match.target((8, 0))
    match.run(0.9)
    assert targets(match) == ["p"] * 3
    match.player["hidden"] = True
    match.run(3)
    assert targets(match) == [None] * 3 and len(match.happened("lost")) == 3


def test_further_calls_follow_the_target(prowl):
    match = pack(Match(prowl), [(0, 0), (-9, 0)], rules(call(), idle("stand")))
    match.target((8, 0))
    match.run(0.3)
    match.move(match.player, (0, 9))
    match.run(3)
    assert math.dist(match.where("m1"), (0, 9)) < 1.5


def test_a_leashed_agent_is_not_pulled_back(prowl, dt):
    home = node("return_home", name="home", when="self.leash_distance > 8")
    match = fighter(field(prowl, dt=dt), rules(home, CHASE, idle("post")), senses={"sight": 2})
    match.agent(prowl.store("monsters", "caller", monster(rules(call(radius=0), idle("stand")))), (20, 5), "caller")
    match.target((20, 0))
    match.run(9)
    assert [event["type"] for event in match.events if event["source"] == "m"] == ["spotted", "lost"]
    assert match.where()[0] < 1.1


@pytest.mark.parametrize("with_villagers, with_players, comes", [
    ("ally", "neutral", True), ("ally", "ally", False), ("neutral", "enemy", False)])
def test_a_villagers_call_brings_allied_guards(prowl, with_villagers, with_players, comes):
    match = fighter(field(prowl), BITER, (-8, 0), {"team": "guards"}, senses={"sight": 3})
    villager = match.agent(prowl.store("monsters", "villager", monster(call(), kind="npc")), id="v", team="villagers")
    match.relate("villagers", "players", "neutral")
    match.relate("guards", "villagers", with_villagers)
    match.relate("guards", "players", with_players)
    match.target((2, 0))
    match.hurt(villager, 1, "p")
    match.run(3)
    assert bool(match.happened("damage")) == comes


def test_a_call_with_no_target_is_an_ordinary_alarm(prowl):
    match = Match.of_brain(prowl, call(), senses={"hearing": 30})
    match.target((20, 0), noise=1)
    match.agent("thinker", (20, 9), "mate")
    match.player["hidden"] = True
    match.run(0.3)
    assert targets(match) == [None, None] and [alarm["target"] for alarm in match.reply["alarms"]] == ["p"]


def test_a_damaged_call_is_an_ordinary_alarm(prowl):
    match = pack(Match(prowl), [(0, 0), (-5, 0)])
    match.target((8, 0))
    match.step()
    alarm = match.snapshot["alarms"][0]
    alarm["memory"] = alarm["memory"][4:]
    match.step()
    assert targets(match) == ["p", None] and len(match.reply["alarms"]) == 1


def test_an_alarm_at_a_corpse_persists(prowl):
    find = node("sequence", node("pick", among="dead", **{"as": "body"}), node("raise_alarm", on="body"), cooldown=99)
    match = Match.of_brain(prowl, rules(find, idle("stand")))
    match.agent(prowl.store("monsters", "mate", monster(node("investigate"))), (-10, 0), "mate")
    match.target((6, 0), team="monsters", hp=0)
    match.run(5)
    assert [(alarm["target"], ground(alarm["position"])) for alarm in match.reply["alarms"]] == [("", (6, 0))]
    assert math.dist(match.where("mate"), (6, 0)) < 1
