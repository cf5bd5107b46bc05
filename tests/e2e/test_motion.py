"""Patrols, chases and the fields of a step."""

import math
from itertools import groupby

import pytest
from geometry import length
from match import Match, box, grid, monster, obstacles, outline, path, rules, stretches
from pytest import approx

SQUARE = [(0, 0), (10, 0), (10, 10), (0, 10)]
GUARD = rules({"when": "target.exists", "do": "chase"}, {"do": "patrol"})


def patroller(prowl, document, at=(0, 0), speed=5, map_id="open-xy", **options):
    match = Match(prowl, map_id, **options)
    prowl.store("monsters", "guard", monster(GUARD, movement={"speed": speed}, senses={"sight": 3}))
    match.agent("guard", at, path=prowl.store("paths", "beat", document))
    return match


def visits(match, points):
    near = [i for place in match.trails["m"] for i, point in enumerate(points) if math.dist(place, point) < 0.51]
    return [index for index, _ in groupby(near)]


def test_a_long_step_overshoots_no_waypoint(prowl):
    match = patroller(prowl, path([(3, 0), (3, 3), (6, 3), (6, 9)], mode="once", arrive=0.01), speed=20, dt=0.5)
    step = match.step()
    assert len(step["via"]) == 3 and step["speed"] == 20
    assert length(match.trails["m"]) == approx(10)
    assert match.where() == approx((6, 4), abs=0.05)
    assert step["velocity"] == approx({"x": 12, "y": 8, "z": 0}, abs=0.1)
    match.step()
    end = match.where()
    assert math.dist(end, (6, 9)) <= 0.01
    assert {(decision["action"], decision["speed"]) for decision in match.run(3)} == {("patrol", 0)}
    assert match.where() == end


def test_after_a_chase_a_patrol_goes_on_to_the_point_it_was_heading_for(prowl):
    match = patroller(prowl, path(SQUARE))
    match.until(lambda _: match.where()[1] > 9 and match.where()[0] < 7)
    lure = match.target((7, 8))
    for _ in range(20):
        match.step()
        match.move(lure, (match.where()[0], match.where()[1] - 2))
    assert match.decisions["m"]["action"] == "chase" and match.where()[1] < 2
    match.snapshot["targets"].clear()
    match.run(5)
    assert visits(match, SQUARE)[:5] == [0, 1, 2, 3, 0]


def test_a_point_above_the_floor_is_reached(prowl):
    points = {"points": [{"x": 5, "y": 2, "z": 0}, {"x": 5, "y": -3, "z": 5}], "mode": "once"}
    match = patroller(prowl, points, map_id="open-xz", plane="xz")
    assert {decision["position"]["y"] for decision in match.run(3)} == {0}
    assert visits(match, [(5, 0), (5, 5)]) == [0, 1]


@pytest.mark.parametrize("mode, order", [("once", [0, 1, 2, 3]), ("loop", [0, 1, 2, 3, 0, 1, 2, 3]),
                                         ("ping_pong", [0, 1, 2, 3, 2, 1, 0, 1])])
def test_modes(prowl, mode, order):
    match = patroller(prowl, path(SQUARE, mode=mode), dt=0.5)
    match.run(14)
    assert visits(match, SQUARE) == order


def test_a_random_patrol_follows_the_seed(prowl):
    def order(seed, dt):
        match = patroller(prowl, path(SQUARE, mode="random", start="random"), (5, 3), 50, dt=dt, seed=seed)
        match.run(10)
        return visits(match, SQUARE)
    assert order(1, 0.5) == order(1, 0.1) != order(2, 0.5)
    assert set(order(1, 0.5)) == {0, 1, 2, 3}
    assert {order(seed, 10)[0] for seed in range(30)} == {0, 1, 2, 3}


def test_a_patrol_can_start_at_the_nearest_point(prowl):
    match = patroller(prowl, path(SQUARE, start="nearest"), (8, 7))
    match.run(4)
    assert visits(match, SQUARE) == [2, 3]


@pytest.mark.parametrize("dt", [0.02, 1 / 30, 0.5, 3])
def test_waits_and_waypoints_carry_over_any_tick(prowl, dt):
    points = {"arrive": 0, "wait": 0.3, "points": [{"x": 4}, {"x": 4, "y": 3, "wait": 1.1}, {"wait": 0}]}
    match = patroller(prowl, points, dt=dt)
    match.run(6)
    # A lap is 12 long and takes 3.8 s. The second has had 2.2 s, and waits at (4, 3).
    assert match.where() == approx((4, 3))
    match.run(3)
    assert match.where() == approx((4, 1.5), abs=1e-3)


def test_one_point_is_a_guard_post(prowl):
    match = patroller(prowl, path([(2, 0)]))
    last = match.run(2)[-1]
    assert (last["action"], last["animation"], match.where()) == ("patrol", "idle", approx((1.5, 0), abs=0.001))


def test_points_that_touch_do_not_spin_the_patrol(prowl):
    for points in ([(0, 0), (0, 0)], [(0, 0), (1, 0)], [(0, 0), (1.000001, 0)]):
        match = patroller(prowl, path(points))
        assert match.run(1)[-1]["action"] == "patrol" and match.where()[0] < 0.51


def test_an_unreachable_point_is_skipped_from_as_near_as_it_can_get(prowl):
    prowl.store("maps", "keep", obstacles(box(4, -3, 12, 3)))
    match = patroller(prowl, path([(6, 0), (0, 5)], mode="once", wait=9), map_id="keep")
    match.run(2)
    assert (3.5, 0) in match.trails["m"] and math.dist(match.where(), (0, 5)) <= 0.5


@pytest.mark.parametrize("movement", [{}, {"axis": "x"}])
def test_a_patrol_that_is_shut_in_does_not_pace_wildly(prowl, movement):
    cell = prowl.store("maps", "cell", obstacles(bounds=outline(box(-0.8, -0.8, 0.8, 0.8))))
    match = Match.of_brain(prowl, {"do": "patrol"}, map_id=cell, movement=movement)
    match.me["path"] = prowl.store("paths", "outside", path([(9, 0), (-9, 0)]))
    turns = stretches([{"way": decision["velocity"]["x"] > 0} for decision in match.run(6) if decision["speed"]], "way")
    assert 4 <= len(turns) <= 7


def test_an_edited_path_keeps_the_agents_place(prowl):
    match = patroller(prowl, path(SQUARE))
    match.run(2.5)
    prowl.store("paths", "beat", path([(0, 0), (10, 0), (20, 5), (0, 10)]))
    match.until(lambda _: match.where()[0] > 18, seconds=2)
    prowl.store("paths", "beat", path([(0, 0), (20, 0)]))
    assert match.step()["velocity"]["y"] < -4


def chaser(prowl, node, map_id="open-xy", plane="xy", at=(0, 0), **fields):
    match = Match(prowl, map_id, plane=plane)
    match.agent(prowl.store("monsters", "chaser", monster({"do": "chase", **node}, **fields)), at, target="p")
    return match


def test_a_chase_stops_where_the_bodies_touch(prowl):
    match = chaser(prowl, {"speed": "2 * 4"}, radius=0.75)
    match.target((10, 0), radius=2)
    assert match.step()["speed"] == 8
    match.run(2)
    assert 7.25 < match.where()[0] < 7.26


@pytest.mark.parametrize("height, end", [(3, 6), (6, 10)])
def test_stop_at_is_a_range_in_three_dimensions(prowl, height, end):
    match = chaser(prowl, {"stop_at": 5})
    match.target((10, 0))["position"]["z"] = height
    match.run(3)
    assert match.where()[0] == approx(end, abs=0.01)


def test_a_chase_does_not_stop_with_a_wall_between(prowl):
    match = chaser(prowl, {"stop_at": 8}, prowl.store("maps", "screen", obstacles(box(1, -3, 1.2, 2))))
    match.target((2, 0))
    assert match.run(3)[-1]["speed"] == 0
    assert prowl.sight("screen", [(match.where(), (2, 0))]) == [True]
    assert match.where()[0] < 1.2


@pytest.mark.parametrize("plane, toward, turn", [("xy", (0, 5), 90), ("xy", (5, -5), -45), ("xy", (-5, 0), 180),
                                                 ("xz", (0, 5), -90), ("xz", (5, -5), 45), ("xz", (-5, 0), 180)])
def test_turn_is_signed_as_engines_sign_it(prowl, plane, toward, turn):
    match = chaser(prowl, {}, f"open-{plane}", plane)
    match.target(toward)
    assert match.step()["turn"] == turn
    assert match.step()["turn"] == approx(0, abs=1e-5)


def test_a_side_scroller_stops_at_a_wall(prowl):
    prowl.store("maps", "ledge", grid("..........", ".....#....", "##########"))
    for height in (1.5, 1.9, 2):
        match = chaser(prowl, {}, "ledge", at=(1, height), movement={"axis": "x"})
        match.target((9, 1.5))
        match.run(2)
        assert match.where() == (4.5, height)


@pytest.mark.parametrize("brain", [{"do": "idle"}, {"do": "patrol"}])
def test_an_agent_inside_a_wall_walks_out(prowl, brain):
    match = Match(prowl, prowl.store("maps", "keep", obstacles(box(0, -9, 9, 9))))
    match.agent(prowl.store("monsters", "buried", monster(brain)), (2, 0),
                path=prowl.store("paths", "out", path([(-5, 0)])))
    assert match.step()["velocity"] == {"x": -5, "y": 0, "z": 0}
    match.run(1)
    assert match.where()[0] <= 0


def test_a_body_that_fits_nowhere_stands_and_says_so(prowl):
    match = chaser(prowl, {}, prowl.store("maps", "tight", grid(".....")), at=(0.5, 0.5), radius=0.6)
    match.target((4.5, 0.5))
    reply = prowl.tick(match.snapshot)
    assert (reply["agents"][0]["speed"], reply["problems"][0]["code"]) == (0, "no_room")


def test_a_game_that_rounds_positions_still_gets_through_a_tight_maze(prowl):
    prowl.store("maps", "maze", grid("..#...", "#.#.#.", "#...#.", origin={"x": 0.00004, "y": 0.00004}))
    match = chaser(prowl, {"stop_at": 0.1}, "maze", at=(0.5, 0.5))
    match.target((5.5, 2.5))
    for _ in range(25):
        match.step()
        match.move(match.snapshot["agents"][0], [round(part, 3) for part in match.where()])
    assert math.dist(match.where(), (5.5, 2.5)) <= 0.1
    assert length(match.trails["m"]) < 10


def test_standing_returns_the_position_exactly(prowl):
    match = Match(prowl)
    agent = match.agent("villager", (math.pi, 1e-20))
    agent["position"]["z"] = 1234567.1234567891
    posted = dict(agent["position"])
    assert match.step()["position"] == posted
