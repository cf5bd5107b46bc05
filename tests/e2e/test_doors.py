"""Doors are open unless a request closes them."""

import itertools
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from geometry import assert_equally_short, points_of
from grids import with_doors
from match import Match, box, grid, monster, obstacles, outline
from pytest import approx
from service import Client


def door(name, *corners):
    return {"id": name, "points": outline(box(*corners))}


DOORS = [door("front", 4, 1, 5, 2), door("back", 4.25, 3.5, 4.75, 5.5)]
LEVELS = {
    "grid": {**grid("....#....", ".........", "....#....", "....#....", "........."), "doors": DOORS},
    "outline": obstacles(box(4, 0, 5, 1), box(4, 2, 5, 4), bounds=outline(box(0, 0, 9, 5)), doors=DOORS)}
ACROSS = [((1, 1.5), (8, 1.5))]


@pytest.fixture(params=LEVELS)
def hall(prowl, request):
    return prowl.store("maps", "hall", LEVELS[request.param])


@pytest.mark.parametrize("closed, status, length, visible", [
    ([], "complete", 7, True), (["back"], "complete", 7, True), (["front"], "complete", 1 + 61 ** 0.5, False),
    (["back", "front", "back"], "partial", 3, False)])
def test_a_closed_door_blocks_feet_and_eyes(prowl, hall, closed, status, length, visible):
    route, = prowl.ask(hall, "routes", ACROSS, closed_doors=closed)["routes"]
    assert (route["status"], prowl.ask(hall, "sight", ACROSS, closed_doors=closed)["visible"]) == (status, [visible])
    if status == "complete":
        assert route["length"] == approx(length)
    else:
        assert points_of(route)[-1] == (4, 1.5)


def test_a_chaser_goes_round_when_the_door_shuts_on_it(prowl, hall):
    match = Match(prowl, hall)
    match.agent(prowl.store("monsters", "hound", monster({"do": "chase"}, radius=0.3)), (1.2, 1.5), target="p")
    match.target((8, 1.5))
    match.run(0.6)
    match.snapshot["closed_doors"] = ["front"]
    match.run(3)
    assert max(y for _, y in match.trails["m"]) > 4.29 and match.where()[0] > 7


def test_an_unknown_door(prowl, hall):
    error = prowl.post(f"/v1/maps/{hall}/sight", {"closed_doors": ["back", "Front"]}).error()
    assert error["pointer"] == "/closed_doors/1" and 'did you mean "front"' in error["detail"]
    problem, = prowl.tick({"map": hall, "dt": 1, "closed_doors": ["back", "Front"]})["problems"]
    assert (problem["pointer"], problem["code"]) == ("/closed_doors/1", "unknown_door")


@pytest.mark.parametrize("doors, pointer, code", [
    ([door("a", 0, 0, 1, 1), door("a", 2, 2, 3, 3)], "/doors/1/id", "duplicate"),
    ([door("a", 0, 0, 1, 1), door("b", 2, 2, 2, 3)], "/doors/1/points", "no_area")])
def test_bad_doors(prowl, doors, pointer, code):
    error = prowl.put("/v1/maps/bad", {"plane": "xy", "doors": doors}).error()
    assert (error["pointer"], error["code"]) == (pointer, code)


@pytest.mark.parametrize("radius", [0, 0.3])
def test_closed_doors_equal_obstacles_in_every_combination(prowl, radius):
    rng = random.Random(radius)

    def point():
        return rng.uniform(0, 20), rng.uniform(0, 20)
    shapes = {f"d{i}": [point(), point(), point()] for i in range(6)}
    level = obstacles(box(8, 8, 11, 11), doors=[{"id": name, "points": outline(p)} for name, p in shapes.items()])
    prowl.store("maps", "gates", level)
    pairs = [(point(), point()) for _ in range(20)]
    sets = [names for count in range(7) for names in itertools.combinations(shapes, count)]

    def answers(client, map_id, closed=()):
        routes = client.ask(map_id, "routes", pairs, radius=radius, closed_doors=closed)["routes"]
        return ([route["length"] for route in routes if route["status"] == "complete"],
                [route["status"] for route in routes],
                client.ask(map_id, "sight", pairs, closed_doors=closed)["visible"])
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda closed: answers(Client(prowl.port), "gates", closed), sets))
    for closed, (lengths, *rest) in zip(sets, found):
        prowl.store("maps", "solid", obstacles(box(8, 8, 11, 11), *[shapes[name] for name in closed]))
        solid_lengths, *solid_rest = answers(prowl, "solid")
        assert rest == solid_rest
        assert_equally_short(lengths, solid_lengths, radius)


def test_closed_doors_that_stand_free_in_an_empty_room_are_rounded_by_the_short_way(prowl):
    doors, bounds = [box(18, 13, 30, 14), box(16, 15, 24, 16)], outline(box(0, 0, 50, 50))
    pair = [(24.9, 16.7), (37.1, 1)]
    prowl.store("maps", "doors", with_doors(obstacles(bounds=bounds), doors))
    prowl.store("maps", "walls", obstacles(*doors, bounds=bounds))
    [route] = prowl.ask("doors", "routes", [pair], radius=0.4, closed_doors=["d0", "d1"])["routes"]
    assert route["length"] <= 1.05 * prowl.route("walls", *pair, 0.4)["length"]
