"""The bat, in its cave."""

import math

from match import Match, stretches
from pytest import approx

SHORE = (7.5, 9.5)


def lone(prowl, dt, player):
    match = Match.of_encounter(prowl, "bat", dt)
    del match.snapshot["agents"][1:], match.me["path"]
    match.move(match.me, (15.5, 9.5))
    match.move(match.player, player)
    return match


def cells_under(prowl, trail):
    rows = prowl.get("/v1/maps/bat-cave").json["grid"]["rows"]
    return {rows[math.floor(z)][math.floor(x)] for x, z in trail}


def test_a_bat_crosses_the_lake_bites_darts_away_and_comes_again(prowl, dt):
    match = lone(prowl, dt, SHORE)
    decisions = match.run(6)
    assert stretches(decisions)[:5] == ["swoop", "bite", "dart", "swoop", "bite"]
    assert match.times_of("damage")[0] < 2 and {event["amount"] for event in match.happened("damage")} == {8}
    assert len(match.happened("damage")) >= 2
    assert max(math.dist((each["position"]["x"], each["position"]["z"]), SHORE)
               for each in decisions if each["state"] == "dart") > 4
    assert cells_under(prowl, match.trails["bat-1"][1:]) == {"~", "."}


def test_a_bat_hears_a_running_player_and_not_a_still_one(prowl, dt):
    match = lone(prowl, dt, (2.5, 15))
    assert match.step()["state"] == "flutter"
    match.player["noise"] = 1
    assert match.step()["state"] == "listen"
    match.until(lambda _: match.happened("damage"), 8)


def test_shallows_do_not_slow_a_bat(prowl, dt):
    match = lone(prowl, dt, (12.5, 16.5))
    match.move(match.me, (20.5, 16.5))
    assert [decision["speed"] for decision in match.run(0.6)] == approx([7] * round(0.6 / dt))


def test_the_player_must_walk_round_the_lake_and_bats_keep_out_of_the_rock(prowl, dt):
    [route] = prowl.ask("bat-cave", "routes", [(SHORE, (28.5, 9.5))], "xz", radius=0.4)["routes"]
    assert route["status"] == "complete" and route["length"] > 26
    match = Match.of_encounter(prowl, "bat", dt)
    match.run(12)
    assert all("#" not in cells_under(prowl, trail) for trail in match.trails.values())
