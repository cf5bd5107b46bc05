"""The hopper, on its platform level. The map's y points down, and a body stands 0.4 above the ground."""

import pytest
from match import Match

GROUND = 16


def lone(prowl, dt, player):
    match = Match.of_encounter(prowl, "hopper", dt)
    del match.snapshot["agents"][1:]
    match.move(match.player, player)
    return match


def tops(prowl):
    """The middle of the top of each platform and piece of ground, but not of the level's two side walls."""
    for obstacle in prowl.get("/v1/maps/hopper-heights").json["obstacles"]:
        left, right = obstacle["points"][:2]
        if left["y"] > 0:
            yield left["x"] + 1.5, left["y"] - 0.4


@pytest.mark.parametrize("dt", [0.05, 0.3])
def test_a_hopper_kicks_the_player_on_every_platform(prowl, dt):
    places = list(tops(prowl))
    assert len(places) == 16
    for place in places:
        match = lone(prowl, dt, place)
        match.me["target"] = "player"
        match.until(lambda _: match.happened("damage"), 30)
        assert max(y for _, y in match.trails["hopper-1"]) < GROUND, place


def test_a_hoppers_round_has_ladders_and_jumps(prowl, dt):
    match = lone(prowl, dt, (-50, 0))
    decisions = match.run(40)
    assert {decision["state"] for decision in decisions} == {"patrol"}
    assert {"ladder", "jump"} <= {decision["link"]["kind"] for decision in decisions if "link" in decision}
    for point in prowl.get("/v1/paths/hopper-round").json["points"]:
        assert any(abs(x - point["x"]) < 0.6 and abs(y - point["y"]) < 0.01 for x, y in match.trails["hopper-1"])


def test_a_hopper_does_not_follow_the_player_into_a_pit(prowl, dt):
    match = lone(prowl, dt, (22.5, 15))
    for depth in range(15, 24):
        match.move(match.player, (22.5, depth))
        match.run(0.9)
    assert match.happened("spotted") and max(y for _, y in match.trails["hopper-1"]) < GROUND
