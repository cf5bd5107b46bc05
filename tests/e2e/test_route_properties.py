"""Seeded random maps, against brute force. PROWL_TEST_SEEDS runs more of them."""

import math
import random

import pytest
from geometry import Floor, floor_of_rows, length, line, parts_of, points_of
from match import Match, box, grid, monster, outline
from service import SEEDS
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union

SIZE = 24


def random_level(rng, offset=0):
    """Overlapping concave obstacles of either winding. Returns the map, its floor, and what eyes pass."""
    def star(x, y, reach, sides):
        turns = [(i + rng.uniform(0, 0.45)) * math.tau / sides for i in range(sides)]
        reaches = [rng.uniform(0.3, 1) * reach for _ in turns]
        points = [(round(x + r * math.cos(t), 4), round(y + r * math.sin(t), 4)) for r, t in zip(reaches, turns)]
        return points[::rng.choice([1, -1])]

    def moved(points):
        return outline([(x + offset, y + offset) for x, y in points])

    bounds = rng.choice([box(0, 0, SIZE, SIZE), star(SIZE / 2, SIZE / 2, SIZE, 9)])
    shapes = [(star(rng.uniform(0, SIZE), rng.uniform(0, SIZE), rng.uniform(1, 7), rng.randint(3, 7)),
               rng.random() < 0.25) for _ in range(rng.randint(3, 14))]
    level = {"plane": "xy", "bounds": moved(bounds),
             "obstacles": [{"points": moved(points), "see_through": low} for points, low in shapes]}
    return (level, Polygon(bounds).difference(unary_union([Polygon(points) for points, _ in shapes])),
            Polygon(bounds).difference(unary_union([Polygon(points) for points, low in shapes if not low])))


def random_point(rng, within=None):
    while True:
        point = (round(rng.uniform(-2, SIZE + 2), 4), round(rng.uniform(-2, SIZE + 2), 4))
        if within is None or within.contains(Point(point)):
            return point


def part_holding(area, point):
    return min(parts_of(area), key=Point(point).distance)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_point_takes_the_shortest_way_to_the_nearest_reachable_place(prowl, seed):
    rng = random.Random(seed)
    level, area, _ = random_level(rng)
    pairs = [(random_point(rng, area), random_point(rng)) for _ in range(12)]
    floor = Floor(area)
    for (start, goal), route in zip(pairs, prowl.routes(prowl.store("maps", "random", level), pairs)):
        points, gap = points_of(route), part_holding(area, start).distance(Point(goal))
        assert route["status"] == ("complete" if gap == 0 else "partial")
        assert points[0] == start and math.dist(points[-1], goal) == pytest.approx(gap, abs=1e-6)
        assert floor.clearance(points) >= 0
        assert route["length"] == pytest.approx(length(points), abs=1e-6)
        assert route["length"] == pytest.approx(floor.shortest(start, points[-1]), abs=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_body_keeps_its_radius_and_is_within_one_percent(prowl, seed):
    rng = random.Random(seed)
    level, area, _ = random_level(rng)
    radius = rng.choice([0.05, 0.3, 0.5, 1.1])
    room, inner_room = area.buffer(-radius * 0.998, 12), area.buffer(-radius * 1.015, 12)
    pairs = [(random_point(rng, inner_room), random_point(rng)) for _ in range(6)]
    for (start, goal), route in zip(pairs, prowl.routes(prowl.store("maps", "random", level), pairs, radius)):
        points = points_of(route)
        assert Floor(area).clearance(points) >= radius - 1e-6
        gap = math.dist(points[-1], goal)
        assert gap <= part_holding(inner_room, start).distance(Point(goal)) + 1e-6
        assert (route["status"] == "complete") == (gap == 0)
        assert route["length"] <= 1.01 * Floor(part_holding(room, start)).shortest(start, points[-1])


@pytest.mark.parametrize("seed", SEEDS)
def test_sight_matches_the_polygons(prowl, seed):
    rng = random.Random(seed)
    level, _, open_to_eyes = random_level(rng)
    pairs = [(random_point(rng), random_point(rng)) for _ in range(200)]
    visible = prowl.sight(prowl.store("maps", "random", level), pairs)
    assert visible == [open_to_eyes.covers(line(pair)) for pair in pairs]


@pytest.mark.parametrize("seed", SEEDS)
def test_far_from_the_origin_routes_are_the_same(prowl, seed):
    rng = random.Random(seed)
    pairs = [(random_point(rng), random_point(rng)) for _ in range(40)]
    answers = []
    for offset in (0, 1e6):
        prowl.store("maps", "random", random_level(random.Random(seed), offset)[0])
        moved = [[(x + offset, y + offset) for x, y in pair] for pair in pairs]
        answers.append([route for radius in (0, 0.4) for route in prowl.routes("random", moved, radius)])
    for near, far in zip(*answers):
        assert (far["status"], far["length"]) == (near["status"], pytest.approx(near["length"], abs=1e-5))


def random_rows(rng):
    walls = rng.uniform(0.1, 0.4)
    return ["".join("#" if rng.random() < walls else "." for _ in range(12)) for _ in range(10)]


def cells_reached(rows, start):
    reached, waiting = {start}, [start]
    for x, y in waiting:
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell not in reached and 0 <= cell[0] < 12 and 0 <= cell[1] < 10 and rows[cell[1]][cell[0]] == ".":
                reached.add(cell)
                waiting.append(cell)
    return reached


def sealed(rows):
    """The floor with a speck of wall on each point where two walls touch."""
    specks = [Polygon([(x - 1e-5, y), (x, y - 1e-5), (x + 1e-5, y), (x, y + 1e-5)])
              for y in range(1, 10) for x in range(1, 12)
              if rows[y][x] == rows[y - 1][x - 1] != rows[y][x - 1] == rows[y - 1][x]]
    return Floor(floor_of_rows(rows).difference(unary_union(specks)) if specks else floor_of_rows(rows))


@pytest.mark.parametrize("seed", SEEDS)
def test_grids_with_walls_that_touch_and_gaps_that_just_fit(prowl, seed):
    rng = random.Random(seed)
    rows = random_rows(rng)
    prowl.store("maps", "random", grid(*rows))
    cells = [(x, y) for y in range(10) for x in range(12) if rows[y][x] == "."]
    cell_pairs = [rng.sample(cells, 2) for _ in range(60)]
    pairs = [[(x + 0.5, y + 0.5) for x, y in pair] for pair in cell_pairs]
    floor, walls = sealed(rows), Floor(floor_of_rows(rows))
    assert prowl.sight("random", pairs) == [floor.area.covers(line(pair)) for pair in pairs]
    answers = zip(cell_pairs, pairs, prowl.routes("random", pairs), prowl.routes("random", pairs, 0.5))
    for number, ((first, last), pair, of_point, of_body) in enumerate(answers):
        status = "complete" if last in cells_reached(rows, first) else "partial"
        assert of_point["status"] == of_body["status"] == status
        assert walls.clearance(points_of(of_body)) >= 0.5 - 1e-6
        if status == "complete" and number < 10:
            assert of_point["length"] == pytest.approx(floor.shortest(*pair), abs=1e-4)


def test_a_map_too_tangled_for_an_index_is_searched(prowl):
    rng = random.Random(1)
    rows = ["".join("#" if x % 2 and y % 2 and rng.random() < 0.3 else "." for x in range(140)) for y in range(140)]
    near = Floor(floor_of_rows([row[:14] for row in rows[:14]]))
    pairs = [[(rng.randrange(2, 12, 2) + 0.5, rng.uniform(2, 12)) for _ in range(2)] for _ in range(10)]
    for pair, route in zip(pairs, prowl.routes(prowl.store("maps", "forest", grid(*rows)), pairs)):
        assert route["length"] == pytest.approx(near.shortest(*pair), abs=1e-6)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_route_is_the_same_alone_or_in_a_batch_and_cold_or_warm(prowl, seed):
    rng = random.Random(seed)
    rows = random_rows(rng)
    goals = [(rng.randint(0, 24) / 2, rng.randint(0, 20) / 2) for _ in range(4)]
    pairs = [((rng.randint(0, 24) / 2, rng.randint(0, 20) / 2), goal) for goal in goals for _ in range(10)]
    for radius in (0, 0.5, 0.6):
        together = prowl.routes(prowl.store("maps", "random", grid(*rows)), pairs, radius)
        prowl.store("maps", "random", grid(*rows))
        assert [prowl.route("random", *pair, radius) for pair in pairs[::-1]] == together[::-1]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_hunter_that_plans_anew_each_tick_walks_its_first_route(prowl, seed):
    rng = random.Random(seed)
    level, area, _ = random_level(rng)
    radius = rng.choice([0.01, 0.3, 0.5, 1.1])
    room = area.buffer(-radius * 1.001, 32)
    pairs = [(random_point(rng, room), random_point(rng)) for _ in range(20)]
    match = Match(prowl, prowl.store("maps", "random", level), rng.choice([0.05, 0.1, 1]))
    prowl.store("monsters", "hunter", monster({"do": "chase", "stop_at": 0, "speed": 7}, radius=radius,
                                              movement={"avoid": False}))
    for number, (start, goal) in enumerate(pairs):
        match.agent("hunter", start, id=f"m{number}", target=f"p{number}")
        match.target(goal, id=f"p{number}")
    match.until(lambda _: all(decision["speed"] == 0 for decision in match.decisions.values()), seconds=20)
    floor = Floor(area)
    for trail, route in zip(match.trails.values(), prowl.routes("random", pairs, radius)):
        assert floor.clearance(trail) >= radius - 1e-6
        assert trail[-1] == pytest.approx(points_of(route)[-1], abs=1e-6)
        assert length(trail) == pytest.approx(route["length"], abs=0.01 * radius)
