"""Whom agents walk round: the targets on their own team, but not bodies overhead or on a link."""

import math
import random

import pytest
from match import box, monster, obstacles, outline, sequence
from scenes import Crowd, doorway, ranks
from service import SEEDS, ground, vector
from test_crowds import SPACING, VEHICLE, move_to

ALLY = {"team": "monsters"}


def errand(crowd, start, goal, id="m", **movement):
    """The agent's state becomes "there" only if it arrives, and "failed" if it gives up."""
    brain = {"do": "selector", "children": [sequence(move_to(goal), {"name": "there", "do": "idle"}),
                                            {"name": "failed", "do": "idle"}]}
    return crowd.agent(crowd.kind(f"errand-{id}", brain, **movement), start, id=id)


def arrives(crowd, seconds):
    crowd.until(lambda _: all(one.get("state") in ("there", "failed") for one in crowd.reply["agents"]), seconds)
    assert {one["state"] for one in crowd.reply["agents"]} == {"there"}


def nearest(crowd, place, id="m"):
    return min(math.dist(point, place) for point in crowd.trails[id])


@pytest.mark.parametrize("movement", [{}, VEHICLE])
@pytest.mark.parametrize("fields", [{}, {"radius": 2}, {"hidden": True}, {"velocity": vector((0.001, 0))}])
def test_an_agent_walks_round_a_standing_ally(prowl, fields, movement):
    crowd = Crowd(prowl, **movement)
    errand(crowd, (-6, 0), (6, 0))
    crowd.target((0, 0), **ALLY, **fields)
    arrives(crowd, 8)
    assert nearest(crowd, (0, 0)) >= SPACING * (0.5 + fields.get("radius", 0.5))


def test_an_agent_walks_round_an_ally_that_is_its_target(prowl):
    crowd = Crowd(prowl)
    errand(crowd, (-6, 0), (6, 0))["target"] = crowd.target((0, 0), **ALLY)["id"]
    arrives(crowd, 8)
    assert nearest(crowd, (0, 0)) >= SPACING


@pytest.mark.parametrize("fields, movement", [({}, {}), ({"team": "others"}, {}), ({**ALLY, "hp": 0}, {}),
                                              (ALLY, {"avoid": False}), (ALLY, {"axis": "x"})])
def test_an_agent_walks_through_other_targets(prowl, fields, movement):
    crowd = Crowd(prowl, **movement)
    errand(crowd, (-6, 0), (6, 0))
    crowd.agent(crowd.kind("statue", sequence({"name": "there", "do": "idle"})), (0, 40), id="far", team="others")
    crowd.target((0, 0), **fields)
    arrives(crowd, 5)
    assert {y for _, y in crowd.trails["m"]} == {0}


@pytest.mark.parametrize("start, velocity", [((6, 0), (-3, 0)), ((0, -4), (0, 2.5)), ((-3, 0), (1, 0))])
def test_an_agent_keeps_clear_of_a_walking_ally(prowl, start, velocity):
    crowd = Crowd(prowl, speed=4)
    errand(crowd, (-6, 0), (9, 0))
    ally = crowd.target(start, **ALLY, velocity=vector(velocity))
    while crowd.step().get("state") != "there":
        crowd.move(ally, [at + speed * crowd.time for at, speed in zip(start, velocity)])
        assert crowd.distance() >= SPACING and crowd.time < 8


@pytest.mark.parametrize("count", [1, 12])
def test_agents_arrive_round_an_ally_that_stands_on_their_goal(prowl, count):
    crowd = Crowd(prowl)
    for number, start in enumerate(ranks(count, -6, abreast=4)):
        errand(crowd, start, (0, 0), id=f"m{number}")
    crowd.target((0, 0), **ALLY)
    arrives(crowd, 20)
    assert all(nearest(crowd, (0, 0), id) >= SPACING and math.dist(crowd.where(id), (0, 0)) < 4 for id in crowd.trails)


def test_an_agent_reaches_a_goal_on_which_an_ally_runs_on_the_spot(prowl):
    crowd = Crowd(prowl)
    errand(crowd, (-6, 0), (0, 0))
    crowd.target((0, 0), **ALLY, velocity=vector((0, 3)))
    arrives(crowd, 40)


@pytest.mark.parametrize("movement", [{}, VEHICLE])
@pytest.mark.parametrize("dt, count, velocity", [(0.1, 1, 0), (1 / 30, 1, 0), (0.5, 1, 0), (0.1, 1, -2), (0.1, 5, 0)])
def test_agents_wait_for_an_ally_in_a_doorway_and_then_pass_through(prowl, dt, count, velocity, movement):
    crowd = Crowd(prowl, prowl.store("maps", "doorway", doorway(1, 1.4, of_cells=False)), dt, **movement)
    for number, start in enumerate(ranks(count, -4, abreast=1)):
        errand(crowd, start, (12, 3 * number), id=f"m{number}")
    crowd.target((0.5, 0), **ALLY, velocity=vector((velocity, 0)))
    crowd.run(2.5)
    assert nearest(crowd, (0.5, 0), "m0") >= SPACING
    arrives(crowd, 10 + 8 * count)


def test_a_chaser_gets_past_an_ally_in_a_corridor(prowl):
    crowd = Crowd(prowl, prowl.store("maps", "corridor", obstacles(bounds=outline(box(-9, -0.7, 9, 0.7)))))
    crowd.agent(prowl.store("monsters", "chaser", monster({"do": "chase"})), (-4, 0), target="p")
    crowd.target((4, 0))
    crowd.target((0, 0), id="friend", **ALLY)
    crowd.until(lambda _: crowd.where()[0] > 2, 10)


def test_an_agent_gets_out_of_a_ring_of_allies(prowl):
    crowd = Crowd(prowl)
    errand(crowd, (0, 0), (6, 0))
    for number in range(12):
        crowd.target((2 * math.cos(number * math.pi / 6), 2 * math.sin(number * math.pi / 6)), id=f"p{number}", **ALLY)
    arrives(crowd, 30)


def test_an_agent_walks_off_an_ally_on_the_same_spot(prowl):
    crowd = Crowd(prowl)
    errand(crowd, (0, 0), (6, 0))
    crowd.target((0, 0), **ALLY)
    arrives(crowd, 5)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_crowd_keeps_clear_of_scattered_allies_in_any_order(prowl, seed):
    chance = random.Random(seed)
    crowd = Crowd(prowl)
    for x, y in ranks(12, -8, abreast=6):
        crowd.send((x, y), (x + 22, -2 * y))
    places = [(x + chance.uniform(-1, 1), y + chance.uniform(-1, 1)) for x in (-4, 0, 4) for y in (-4, 0, 4)]
    for number, place in enumerate(places):
        crowd.target(place, id=f"p{number}", **ALLY)
    while crowd.short_of_goal():
        before = {one["id"]: one for one in prowl.tick(crowd.snapshot)["agents"]}
        chance.shuffle(crowd.snapshot["agents"])
        chance.shuffle(crowd.snapshot["targets"])
        crowd.step()
        assert crowd.decisions == before and crowd.time < 30
    assert min(nearest(crowd, place, id) for place in places for id in crowd.trails) >= SPACING


@pytest.mark.parametrize("other", ["walker", "flyer", "ally"])
@pytest.mark.parametrize("height, steers", [(0, True), (5, False)])
def test_a_flyer_steers_only_round_bodies_at_its_own_height(prowl, other, height, steers):
    crowd = Crowd(prowl)
    errand(crowd, (-6, 0), (6, 0), mode="fly")
    below = {**vector((0, 0)), "z": -height}
    if other == "ally":
        crowd.target((0, 0), **ALLY)["position"] = below
    else:
        statue = crowd.kind("statue", {"do": "idle"}, mode="fly" if other == "flyer" else "walk")
        crowd.agent(statue, id="statue")["position"] = below
    while ground(crowd.me["position"])[0] < 5:
        crowd.me["position"]["z"] = 0
        crowd.snapshot["agents" if other != "ally" else "targets"][-1]["position"] = below
        crowd.step()
        assert crowd.time < 8
    assert (nearest(crowd, (0, 0)) >= SPACING) == steers


def test_an_agent_does_not_steer_round_an_agent_on_a_link(prowl):
    link = {"id": "rope", "from": vector((0, -0.1)), "to": vector((0, 20)), "seconds": 1000, "cost": 0}
    crowd = Crowd(prowl, prowl.store("maps", "roped", obstacles(bounds=outline(box(-30, -30, 30, 30)), links=[link])))
    errand(crowd, (0, -0.5), (0, 21), id="climber")
    crowd.until(lambda decision: "link" in decision, 2)
    errand(crowd, (-6, 0), (6, 0))
    crowd.run(5)
    assert crowd.decisions["m"]["state"] == "there" and {y for _, y in crowd.trails["m"]} == {0}


def test_an_agent_keeps_out_of_a_forbidden_area_while_it_walks_round_an_ally(prowl):
    lava = {"kind": "lava", "points": outline(box(-20, -9, 20, -0.6))}
    crowd = Crowd(prowl, prowl.store("maps", "lava", obstacles(bounds=outline(box(-30, -30, 30, 30)), areas=[lava])))
    errand(crowd, (-6, 0), (6, 0), forbid=["lava"])
    crowd.target((0, 0), **ALLY)
    arrives(crowd, 8)
    assert nearest(crowd, (0, 0)) >= SPACING and min(y for _, y in crowd.trails["m"]) >= -0.1 - 1e-6
