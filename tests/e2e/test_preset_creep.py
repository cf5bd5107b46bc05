"""The creep, in its tower defence."""

import math

from match import Match, box, outline, stretches
from pytest import approx
from shapely.geometry import LineString, Polygon

GOAL = (27.5, 8.5)
ACROSS_THE_FIELD = box(11, 0, 12, 17)


def lone(prowl, dt):
    """One creep, which no player distracts."""
    match = Match.of_encounter(prowl, "creep", dt)
    del match.snapshot["agents"][1:], match.snapshot["targets"][0]
    return match


def play_until(match, condition, seconds=60):
    decisions, deadline = [], match.time + seconds
    while not condition():
        decisions.append(match.step())
        assert match.time < deadline, decisions[-1]
    return decisions


def reported(match, name):
    return [event for event in match.happened("custom") if event["name"] == name]


def test_a_creep_opens_the_gate_hits_the_base_and_teleports_home(prowl, dt):
    match = lone(prowl, dt)
    decisions = play_until(match, lambda: match.happened("damage"))
    decisions += play_until(match, lambda: match.decisions["creep-1"]["state"] == "muster", 6)
    assert stretches(decisions) == ["muster", "march", "raid", "muster"]
    assert [event["name"] for event in match.happened("open_door")] == ["gate"]
    [arrival] = match.happened("custom")
    assert arrival["name"] == "reached_goal"
    assert math.dist((arrival["position"]["x"], arrival["position"]["y"]), GOAL) <= 1.6 + 1e-6
    assert [(event["target"], event["amount"]) for event in match.happened("damage")] == [("base", 25)]
    assert {decision["link"]["id"] for decision in decisions if "link" in decision} == {"portal"}
    assert match.where()[0] < 7


def test_a_creep_goes_round_mud_that_it_need_not_cross(prowl, dt):
    match = lone(prowl, dt)
    play_until(match, lambda: reported(match, "reached_goal"))
    # A route may run along an area's border.
    assert not LineString(match.trails["creep-1"]).intersects(Polygon(box(8, 7, 11, 10)).buffer(-0.02))


def test_a_locked_gate_sends_a_creep_slowly_through_the_mud(prowl, dt):
    match = lone(prowl, dt)
    match.snapshot["locked_doors"] = ["gate"]
    decisions = play_until(match, lambda: reported(match, "reached_goal"))
    assert not match.happened("open_door")
    in_gap = [decision["speed"] for decision in decisions if 15.4 < decision["position"]["x"] < 15.9]
    assert in_gap and in_gap == approx([1] * len(in_gap))


def test_a_walled_off_creep_says_so_spits_at_the_player_and_goes_on_through_a_gap(prowl, dt):
    match = lone(prowl, dt)
    match.target((13.5, 8.5), id="player", hp=100)
    match.snapshot["obstacles"].append({"points": outline(ACROSS_THE_FIELD), "see_through": True})
    play_until(match, lambda: match.happened("damage"), 25)
    assert {event["name"] for event in match.happened("custom")} == {"blocked"}
    assert match.happened("damage")[0]["target"] == "player" and max(x for x, _ in match.trails["creep-1"]) < 11
    match.snapshot["obstacles"][-1]["points"] = outline(box(11, 0, 12, 12))
    play_until(match, lambda: reported(match, "reached_goal"))


def test_a_whole_wave_gets_through_a_maze_and_the_dead_come_back(prowl, dt):
    match = Match.of_encounter(prowl, "creep", max(dt, 0.05))
    match.snapshot["targets"][1]["hp"] = match.player["hp"] = 1e6
    walls = [box(18, 0, 19, 12), box(22, 7, 23, 17)]
    match.snapshot["obstacles"] += [{"points": outline(wall)} for wall in walls]
    match.hurt(match.me, 100, "player")
    play_until(match, lambda: len({event["source"] for event in reported(match, "reached_goal")}) == 10)
    assert match.times_of("respawn") == approx([6], abs=0.31) and not reported(match, "blocked")
    for trail in match.trails.values():
        # The teleporter's line is the only one to cross a wall.
        steps = [LineString(step) for step in zip(trail, trail[1:]) if not step[0][1] == step[1][1] == 6.5
                 and math.dist(*step) < 2]
        assert not any(step.intersects(Polygon(wall)) for step in steps for wall in walls)


def test_every_creep_of_a_walled_off_wave_says_so(prowl, dt):
    match = Match.of_encounter(prowl, "creep", max(dt, 0.05))
    match.snapshot["obstacles"].append({"points": outline(box(7, 0, 8, 17))})
    play_until(match, lambda: len({event["source"] for event in reported(match, "blocked")}) == 10, 30)
    assert not reported(match, "reached_goal")
