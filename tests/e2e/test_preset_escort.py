"""A hound, cattle, and a squad of pikemen."""

import math

from match import Match
from service import ground

HOUND = "hound-1"
PLACES = {"pikeman-2": (-1.5, -1.2), "pikeman-3": (-1.5, 1.2), "pikeman-4": (-3, -1.2), "pikeman-5": (-3, 1.2)}


def escort(prowl, dt, *monsters):
    match = Match.of_encounter(prowl, "escort", dt)
    match.snapshot["agents"] = [agent for agent in match.snapshot["agents"] if agent["monster"] in monsters]
    return match


def walk(match, goal, speed=3):
    """Walks the player there in a straight line, and returns its distance from the hound on each tick."""
    start, gaps = ground(match.player["position"], "xz"), []
    ticks = math.ceil(math.dist(start, goal) / speed / match.snapshot["dt"])
    for i in range(1, ticks + 1):
        match.move(match.player, tuple(a + (b - a) * i / ticks for a, b in zip(start, goal)))
        match.step()
        gaps.append(match.distance())
    return gaps


def test_the_hound_follows_the_player_through_the_herd_and_leaves_it_alone(prowl, dt):
    match = escort(prowl, dt, "hound", "cow")
    gaps = [gap for goal in [(19, 21), (27, 13), (36, 13)] for gap in walk(match, goal)]
    assert max(gaps) < 5
    match.run(1.5)
    assert 0.8 < match.distance() < 2.5 and match.decisions[HOUND]["speed"] == 0
    assert match.events == []


def test_the_hound_does_not_join_in_when_the_player_hits_a_cow(prowl, dt):
    match = escort(prowl, dt, "hound", "cow")
    walk(match, (15, 20))
    match.hurt(match.body("cow-1"), 10, "player")
    match.run(0.6)
    assert match.decisions["cow-1"]["state"] == "bolt"
    assert {decision["state"] for decision in match.run(3)} == {"heel"}


def test_the_hound_defends_the_player_and_comes_back(prowl, dt):
    match = escort(prowl, dt, "hound", "raider")
    match.move(match.player, (36, 13))
    match.move(match.me, (35, 14.5))
    walk(match, (44, 19))
    match.until(lambda _: all(agent["hp"] == 0 for agent in match.snapshot["agents"][1:]), 20)
    assert {event["name"] for event in match.happened("damage") if event["target"].startswith("raider")} == {"bite"}
    match.run(2.1)
    assert match.decisions[HOUND]["state"] == "heel" and match.distance() < 2.5 and match.player["hp"] > 150


def worst_error(match):
    """How far the farthest pikeman is from its place, while the leader marches toward +x."""
    x, z = match.where("pikeman-1")
    return max(math.dist(match.where(id), (x + ahead, z + right)) for id, (ahead, right) in PLACES.items())


def test_the_squad_marches_in_formation_files_over_the_bridge_and_forms_up_again(prowl, dt):
    match = escort(prowl, dt, "pikeman")
    match.until(lambda _: match.where()[0] > 21, 6)
    while match.where()[0] < 25:
        match.step()
        assert worst_error(match) < 0.3
        assert all(abs(decision["speed"] - 2) < 0.2 for decision in match.reply["agents"])
    match.until(lambda _: match.where()[0] > 48, 18)
    assert worst_error(match) < 0.3
    assert {decision["state"] for decision in match.reply["agents"][1:]} == {"march"}
