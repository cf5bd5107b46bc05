"""The trace that `explain` adds to a decision."""

import pytest
from match import Match, idle, melee, node, rules, use
from scenes import ENCOUNTERS, fight


def trace(match):
    match.snapshot["explain"] = True
    return match.step()["trace"]


def story(explained):
    return [(step["state"], step["step"], step.get("value", step.get("detail"))) for step in explained["steps"]]


@pytest.mark.parametrize("preset", ENCOUNTERS)
def test_a_trace_changes_no_decision(prowl, preset):
    match, direct = fight(prowl, preset)
    for _ in range(150):
        direct()
        explained = prowl.tick({**match.snapshot, "explain": True})
        assert all(decision.pop("trace")["sensed"] for decision in explained["agents"])
        match.step()
        assert explained == match.reply


def test_conditions_with_their_values_and_what_won(prowl):
    brain = rules(idle("scared", when="enemy.count > crowd or ally.distance < 1"), use("hit", name="bite"),
                  node("chase", name="hunt", when="ready(hit)"), name="top")
    match = Match.of_brain(prowl, brain, params={"crowd": 2}, skills=[melee()])
    match.target((6, 0), id="far")
    match.target((0, 3), id="near")
    explained = trace(match)
    assert [(enemy["id"], enemy["distance"]) for enemy in explained["sensed"]["enemies"]] == [("near", 3), ("far", 6)]
    assert (explained["sensed"]["target"]["id"], explained["sensed"]["target"]["visible"]) == ("near", True)
    assert story(explained) == [
        ("top", "started", None), ("top/scared", "when", False),
        ("top/bite", "cannot_start", "the target is out of the skill's range"), ("top/hunt", "when", True),
        ("top/hunt", "started", None)]
    assert explained["steps"][1]["values"] == [{"name": "enemy.count", "value": 2}, {"name": "crowd", "value": 2},
                                               {"name": "ally.distance", "value": "infinity"}]
    assert explained["steps"][3]["values"] == [{"name": "ready(hit)", "value": True}]
    assert explained["won"] == {"node": "/brain/children/2", "state": "top/hunt", "do": "chase"}
    assert explained["running"] == ["/brain", "/brain/children/2"]
    match.move(match.player, (0, 1))
    match.snapshot["targets"].pop()
    assert story(trace(match))[-2:] == [("top/bite", "started", None), ("top/hunt", "cut_short", "another node won")]


def test_transitions_and_scores(prowl):
    choice = node("utility", idle("low", score=1), idle("high", score="self.hp / 10"), name="b")
    explained = trace(Match.of_brain(prowl, node("states", idle("a", transitions=[{"name": "go", "to": "b"}]), choice)))
    assert story(explained)[1:5] == [("a", "transition", True), ("b", "started", None), ("b/low", "score", 1),
                                     ("b/high", "score", 10)]
    assert explained["steps"][1]["detail"] == "go, to b"


def test_a_tick_with_no_think_says_why(prowl):
    match = Match.of_brain(prowl, idle("rest"), think_interval=9)
    assert trace(match)["thought"]
    reasons = [trace(match)]
    match.snapshot["paused"] = True
    reasons.append(trace(match))
    match.me["hp"] = 0
    reasons.append(trace(match))
    assert [(each["thought"], each["why_not"], each["running"]) for each in reasons] == [
        (False, "its think_interval has not passed", ["/brain"]), (False, "the game is paused", ["/brain"]),
        (False, "it is dead", [])]
    match.me["monster"] = "nothing"
    assert "unknown" in prowl.tick(match.snapshot)["agents"][0]["trace"]["why_not"]


def test_a_crowd_is_counted_and_its_nearest_listed(prowl):
    match = Match.of_brain(prowl, idle(None))
    for number in range(40):
        match.target((9 - number / 5, 0), id=f"p{number}")
    sensed = trace(match)["sensed"]
    assert (sensed["enemy_count"], [enemy["id"] for enemy in sensed["enemies"]]) == (
        40, [f"p{number}" for number in range(39, 23, -1)])


def test_the_goal_is_where_an_agent_walks_and_a_standing_agent_has_none(prowl):
    place = {"x": 3, "y": 0, "z": -40}
    match = Match.of_brain(prowl, node("move_to", position=place), map_id="open-xz")
    assert trace(match)["goal"] == place
    assert "goal" not in trace(Match.of_brain(prowl, idle("rest")))
