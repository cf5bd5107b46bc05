"""Routes and chases on maps from real games."""

import math

import pytest
from geometry import REAL_MAPS, assert_nearly_shortest, floor_of_file, length, parts_of, points_of, real_map
from grids import Ground, build_index
from match import Match, grid, monster
from shapely.geometry import Point


def upload(prowl, name, plane="xy"):
    content, rows = real_map(name)
    prowl.store("maps", name, content, f"?format=movingai&plane={plane}")
    return content, rows


def cells_of(content):
    return ["".join("." if cell == "." else "#" for cell in row) for row in content.decode().splitlines()[4:]]


@pytest.mark.parametrize("name", REAL_MAPS)
def test_routes_are_the_shortest_known(prowl, name):
    _, rows = upload(prowl, name)
    routes = prowl.routes(name, [(start, goal) for start, goal, _ in rows])
    assert {route["status"] for route in routes} == {"complete"}
    assert [route["length"] for route in routes] == pytest.approx([row[2] for row in rows], abs=1e-6)


@pytest.mark.parametrize("name", ["den312d", "lak303d", "den520d"])
def test_routes_for_a_body_as_wide_as_a_cell(prowl, name):
    content, rows = upload(prowl, name)
    level, pairs = Ground(prowl, cells_of(content), [], 0.5), [(start, goal) for start, goal, _ in rows]
    floor, routes = level.floor(), prowl.routes(name, pairs, 0.5)
    for route in routes:
        assert route["status"] == "complete"
        assert floor.clearance(points_of(route)) >= 0.5 - 1e-6
    assert_nearly_shortest([route["length"] for route in routes], level.shortest(pairs))


@pytest.mark.parametrize("name", ["den520d", "Aftershock"])
def test_routes_are_the_same_before_and_after_the_index_is_built(fresh, name):
    _, rows = upload(fresh, name)
    pairs = [(start, goal) for start, goal, _ in rows]
    # A service starts with no index, and so few routes do not call for one.
    fresh.restart()
    searched = [fresh.routes(name, pairs[::20], radius) for radius in (0, 0.4, 0.5, 1.2)]
    build_index(fresh, name, pairs)
    assert [fresh.routes(name, pairs[::20], radius) for radius in (0, 0.4, 0.5, 1.2)] == searched
    assert [route["length"] for route in fresh.routes(name, pairs)] == pytest.approx([row[2] for row in rows], abs=1e-6)


@pytest.mark.parametrize("radius", [0, 1.5])
def test_goals_on_an_island_end_at_the_nearest_reachable_place_without_a_search_of_the_map(prowl, radius):
    """A search of the whole map for each query would pass the work budget."""
    content, rows = real_map("brc202d")
    cells = cells_of(content)
    prowl.store("maps", "twins", grid(*[row * 2 for row in cells]))
    room = max(parts_of(floor_of_file(content).buffer(-radius * 0.999)), key=lambda part: part.area)
    start = room.representative_point().coords[0]
    goals = [(x + len(cells[0]) + step / 100, y) for _, (x, y), _ in rows for step in range(30)]
    routes = prowl.routes("twins", [(start, goal) for goal in goals], radius)
    assert {route["status"] for route in routes} == {"partial"}
    for goal, route in list(zip(goals, routes))[::100]:
        gap = math.dist(points_of(route)[-1], goal)
        assert gap == pytest.approx(room.distance(Point(goal)), abs=1e-6 + radius / 50)


def hunt(prowl, name, plane, rows, radius, dt):
    """A hunter for each row, all in one match. Returns their trails."""
    prowl.store("monsters", "hunter", monster({"do": "chase", "stop_at": 0.1}, radius=radius,
                                              movement={"speed": 10, "avoid": False}))
    match = Match(prowl, name, dt, plane)
    for number, (start, goal, _) in enumerate(rows):
        match.agent("hunter", start, id=f"m{number}", target=f"p{number}")
        match.target(goal, id=f"p{number}")
    match.until(lambda _: all(decision["speed"] == 0 for decision in match.decisions.values()), seconds=90)
    assert {decision["action"] for decision in match.decisions.values()} == {"chase"}
    return list(match.trails.values())


@pytest.mark.parametrize("name, plane, dt, radius", [("den312d", "xy", 0.1, 0.01), ("lak303d", "xz", 0.25, 0.01),
                                                     ("den312d", "xz", 0.1, 0.5), ("lak303d", "xy", 0.25, 0.5)])
def test_hunters_keep_their_clearance_and_walk_nearly_the_shortest_way(prowl, name, plane, dt, radius):
    content, rows = upload(prowl, name, plane)
    level = Ground(prowl, cells_of(content), [], radius)
    floor, trails = level.floor(), hunt(prowl, name, plane, rows, radius, dt)
    for trail, (_, goal, _) in zip(trails, rows):
        assert 0.099 < math.dist(trail[-1], goal) <= 0.1
        assert floor.clearance(trail) >= radius - 1e-6
    assert_nearly_shortest([length(trail) + 0.1 for trail in trails], level.shortest([row[:2] for row in rows]))
