"""The wardens of the manor."""

import math

from match import Match, degrees, stretches, swing
from service import ground, vector

GATE, STAIRS, DESK, ROUND = (f"warden-{i}" for i in range(1, 5))
POSTS = {GATE: (12, 10), STAIRS: (35.5, 12), DESK: (34.5, 6)}


def manor(prowl, dt, keep=(GATE,)):
    match = Match.of_encounter(prowl, "manor", dt)
    match.snapshot["agents"] = [agent for agent in match.snapshot["agents"] if agent["id"] in keep]
    return match


def time_to_spot(prowl, dt, distance, **player):
    match = manor(prowl, dt)
    match.until_state("post/guard", 1)
    start = match.time
    match.move(match.player, (12 - distance, 10))
    match.player.update(player)
    decisions = match.run(4.2)
    return next((time - start for time in match.times_of("spotted")), None), decisions


def is_at_post(match, id):
    decision = match.decisions[id]
    return (decision["state"] == "post/guard" and math.dist(match.where(id), POSTS[id]) < 0.3
            and swing(degrees(decision["facing"], "xz"), 180) < 2)


def test_suspicion_grows_by_degrees_and_sooner_when_near(prowl, dt):
    far, decisions = time_to_spot(prowl, dt, 10.5)
    near, _ = time_to_spot(prowl, dt, 4)
    assert 0.3 < near < far - 0.6 and 1.8 < far < 2.8
    levels = [decision.get("suspicion", 0) for decision in decisions[:round(far / dt) - 1]]
    assert levels == sorted(set(levels)) and 0 < levels[0] < 0.2 and 0.8 < levels[-1] < 1
    assert stretches(decisions)[:3] == ["post/guard", "suspicious", "chase"]


def test_crouching_and_darkness_fool_a_warden(prowl, dt):
    assert time_to_spot(prowl, dt, 8, visibility=0.6)[0] is None
    assert time_to_spot(prowl, dt, 4, visibility=0.6)[0] > time_to_spot(prowl, dt, 4)[0]
    spotted, decisions = time_to_spot(prowl, dt, 4, visibility=0.6 * 0.4)
    assert spotted is None and stretches(decisions) == ["post/guard"]


def test_a_glimpse_starts_a_search_of_several_hiding_places_and_then_it_goes_back(prowl, dt):
    match = manor(prowl, dt)
    match.move(match.player, (3, 9))
    match.until(lambda decision: decision.get("suspicion", 0) > 0.6, 3)
    match.player["hidden"] = True
    match.until_state("search", 12)
    match.until(lambda _: is_at_post(match, GATE), 45)
    markers = prowl.get("/v1/maps/manor-house").json["markers"]
    searched = [marker["id"] for marker in markers if marker["tags"] == ["hiding"] and any(
        math.dist(point, (marker["position"]["x"], marker["position"]["z"])) <= 1.01 for point in match.trails[GATE])]
    assert len(searched) == 3 and match.happened("spotted") == []


def test_a_warden_that_searches_finds_a_player_who_hides(prowl, dt):
    match = manor(prowl, dt)
    match.move(match.player, (4.5, 3.5))
    match.player["visibility"] = 0.3
    match.snapshot["noises"] = [{"position": vector((7, 9), "xz")}]
    match.until_state("search", 12)
    match.until(lambda _: match.happened("damage"), 30)


def test_a_body_raises_the_alarm_and_all_come_through_doors_and_go_back(prowl, dt):
    match = manor(prowl, dt, [GATE, STAIRS, DESK, ROUND])
    match.player["hidden"] = True
    match.body(ROUND).update(hp=0, position=vector((30, 12), "xz"))
    match.until(lambda _: match.reply["alarms"], 6)
    assert [(event["source"], event["name"]) for event in match.happened("custom")] == [(STAIRS, "body_found")]
    assert ground(match.reply["alarms"][0]["position"], "xz") == (30, 12)
    match.run(0.9)
    assert {match.decisions[id]["state"] for id in (GATE, DESK)} == {"investigate"}
    match.until(lambda _: all(is_at_post(match, id) for id in POSTS), 90)
    assert {"front", "study"} <= {event["name"] for event in match.happened("open_door")}
    assert all(min(math.dist(point, (30, 12)) for point in match.trails[id]) < 2.5 for id in POSTS)
    assert len(match.happened("custom")) == 1
    match.run(3)
    assert all(is_at_post(match, id) for id in POSTS)


def test_a_body_behind_a_door_raises_no_alarm(prowl, dt):
    match = manor(prowl, dt, [GATE, STAIRS, DESK])
    match.body(GATE).update(hp=0, position=vector((30.5, 3), "xz"))
    del match.snapshot["agents"][2]
    match.run(3)
    assert match.reply["alarms"] == [] and is_at_post(match, STAIRS)


def test_the_warden_on_its_round_waits_facing_the_door(prowl, dt):
    match = manor(prowl, dt, [ROUND])
    match.run(4.2)
    assert math.dist(match.where(), (17, 12)) < 0.6 and swing(degrees(match.decisions[ROUND]["facing"], "xz"), 180) < 2
    match.until(lambda _: "kitchen" not in match.snapshot["closed_doors"], 12)
