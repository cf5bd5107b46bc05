"""An agent keeps its route's next corners in `memory`, which never holds it to a route that has become too long."""

import math
import random

import pytest
from fights import walk as walk_player
from geometry import assert_nearly_shortest, floor_of_rows, length, line, points_of
from grids import KINDS, Ground, fences, rooms, with_doors
from match import Match, box, grid, monster, obstacles, outline
from navmeshes import HOUSE, navmesh, single, slab, turned, turned_faces
from pytest import approx
from service import SEEDS, ground

RADIUS = 0.4
WALKER = monster({"do": "move_to", "arrive": 0, "position": {"x": "var.x", "y": "var.y", "z": "var.z"}}, radius=RADIUS)
BRAINS = {"move_to": WALKER["brain"], "chase": {"do": "chase", "stop_at": 0}}
FEW_SEEDS = SEEDS[:(len(SEEDS) + 5) // 6]

# The way from START to GOAL is by the gap at y = 3, unless that is shut.
START, GOAL, GAP = (1, 1), (59, 1), box(30, 2, 31, 4)
HALL = obstacles(box(30, -9, 31, 2), box(30, 4, 31, 9), bounds=outline(box(-30, -12, 60, 9)),
                 doors=[{"id": "gap", "points": outline(GAP)}])


def walk(service, level, start, goal, dt=0.1):
    match = Match(service, service.store("maps", "walked", level), dt)
    match.agent(service.store("monsters", "goer", WALKER), start)
    match.set(x=goal[0], y=goal[1])
    return match


def assert_takes_the_shortest_route(match, goal, **fields):
    match.trails["m"] = [tuple(match.me["position"][axis] for axis in "xy")]
    route, = match.service.ask("walked", "routes", [(match.where(), goal)], radius=RADIUS, **fields)["routes"]
    match.until(lambda decision: decision["speed"] == 0)
    assert match.where() == approx(points_of(route)[-1], abs=1e-6)
    assert length(match.trails["m"]) == approx(route["length"], abs=1e-3)


def maze(rng):
    rows = ["".join(rng.choices(".#", [6, 1], k=40)) for _ in range(40)]
    return rows, [(x + 0.5, y + 0.5) for y in range(40) for x in range(40) if rows[y][x] == "."]


def set_out(level, brain, trips, dt, **fields):
    """A match with an agent for each trip, whose goal is both in its variables and its own target."""
    match = Match(level.service, level.map, dt, **fields)
    level.service.store("monsters", "tripper", monster(brain, radius=level.radius, movement={"avoid": False}))
    for number, (start, goal, *_) in enumerate(trips):
        match.agent("tripper", start, id=f"m{number}", target=f"p{number}",
                    variables=[{"name": name, "value": value} for name, value in zip("xy", goal)])
        match.target(goal, id=f"p{number}", radius=level.radius)
    return match


def finish(match):
    match.until(lambda _: all(decision["speed"] == 0 for decision in match.decisions.values()))


def assert_arrive_nearly_shortest(match, floor, radius, trips):
    finish(match)
    for trail, (_, goal, _) in zip(match.trails.values(), trips):
        assert floor.clearance(trail) >= radius - 1e-6 and trail[-1] == approx(goal, abs=1e-6)
    assert_nearly_shortest(map(length, match.trails.values()), [shortest for _, _, shortest in trips])


def places_of(bodies):
    return [ground(body["position"]) for body in bodies]


def forget_trails(match):
    match.trails = {name: trail[-1:] for name, trail in match.trails.items()}


@pytest.mark.parametrize("seed", FEW_SEEDS)
@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize("kind", KINDS)
def test_whole_walks_keep_clear_arrive_and_are_nearly_the_shortest(prowl, kind, brain, seed):
    rng = random.Random(f"{brain}{seed}")
    level = Ground(prowl, *KINDS[kind](rng), rng.choice([0.05, 0.3, 0.4, 0.5]))
    closed = rng.sample(list(level.doors), rng.choice([0, 10]))
    trips = level.trips(rng, 40, closed)
    match = set_out(level, BRAINS[brain], trips, rng.choice([0.05, 0.1, 0.7]), closed_doors=closed)
    assert_arrive_nearly_shortest(match, level.floor(closed), level.radius, trips)


@pytest.mark.parametrize("seed", FEW_SEEDS)
@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize("is_navmesh, radius", [(True, 0.4), (False, 0), (False, 0.4)])
def test_a_game_that_holds_positions_in_single_precision_loses_nothing(prowl, is_navmesh, radius, brain, seed):
    """The walls slant, so rounding puts an agent that walks along a wall a hair inside it."""
    rng = random.Random(seed)
    rows, _ = rooms(rng, 41)
    turn, offset = rng.uniform(0.1, 1.4), rng.choice([0, 300])
    cells = {kind: [(x, y) for y, row in enumerate(rows) for x, at in enumerate(row) if at == kind] for kind in ".#"}
    if is_navmesh:
        level = navmesh(turned_faces([slab(x, y, x + 1, y + 1) for x, y in cells["."]], turn, offset))
    else:
        level = obstacles(*[[turned(turn, *point, 0, offset)[:2] for point in box(x, y, x + 1.01, y + 1.01)]
                            for x, y in cells["#"]], plane="xz")
    match = Match(prowl, prowl.store("maps", "walked", level), rng.choice([0.05, 0.1]), "xz")
    prowl.store("monsters", "tripper", monster(BRAINS[brain], radius=radius, movement={"avoid": False}))
    pairs = [[turned(turn, x + 0.5, y + 0.5, 0, offset)[:2] for x, y in rng.sample(cells["."], 2)] for _ in range(30)]
    for number, (start, goal) in enumerate(pairs):
        match.agent("tripper", start, id=f"m{number}", target=f"p{number}",
                    variables=[{"name": name, "value": value} for name, value in zip("xz", goal)])
        match.target(goal, id=f"p{number}")
    lengths = [route["length"] for route in prowl.routes("walked", pairs, radius, "xz")]
    while match.time < 1.05 * max(lengths) / 5 + 0.2:
        match.step()
        for agent in match.snapshot["agents"]:
            agent["position"] = {axis: single(value) for axis, value in agent["position"].items()}
    assert [trail[-1] for trail in match.trails.values()] == [approx(goal, abs=1e-3) for _, goal in pairs]
    assert [length(trail) for trail in match.trails.values()] == approx(lengths, rel=0.05, abs=0.01)


@pytest.mark.parametrize("seed", FEW_SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_chasers_of_moving_targets_waste_little_of_their_way(prowl, kind, seed):
    """A step is wasted in so far as it does not shorten the way to where the target is on that tick."""
    rng = random.Random(seed)
    level = Ground(prowl, *KINDS[kind](rng), rng.choice([0.1, 0.3, 0.4]))
    trips = [trip for trip in level.trips(rng, 30) if trip[2] > 20]
    match = set_out(level, BRAINS["chase"], trips, rng.choice([0.1, 0.25]))
    agents, targets = match.snapshot["agents"], match.snapshot["targets"]
    players = [walk_player(match, target, [level.place(rng) for _ in range(3)], rng.uniform(1, 4.5))
               for target in targets]
    gained = [0] * len(trips)
    while match.time < 12:
        before, goals = places_of(agents), places_of(targets)
        match.step()
        lengths = level.shortest([*zip(before, goals), *zip(places_of(agents), goals)])
        gained = [total + then - now for total, then, now in zip(gained, lengths, lengths[len(trips):])]
        for player in players:
            next(player, None)
    assert_nearly_shortest(map(length, match.trails.values()), gained)
    finish(match)
    floor = level.floor()
    for trail, goal in zip(match.trails.values(), places_of(targets)):
        assert floor.clearance(trail) >= level.radius - 1e-6 and trail[-1] == approx(goal, abs=1e-6)


def assert_follow_jumps(level, starts, jumps):
    """Each chaser's target is moved from one place to another, after the chase has begun."""
    match = set_out(level, BRAINS["chase"], [(start, was) for start, (was, _) in zip(starts, jumps)], 0.5)
    match.step()
    for target, (_, place) in zip(match.snapshot["targets"], jumps):
        match.move(target, place)
    pairs = list(zip(places_of(match.snapshot["agents"]), places_of(match.snapshot["targets"])))
    forget_trails(match)
    trips = [(*pair, shortest) for pair, shortest in zip(pairs, level.shortest(pairs))]
    assert_arrive_nearly_shortest(match, level.floor(), RADIUS, trips)


@pytest.mark.parametrize("seed", FEW_SEEDS)
@pytest.mark.parametrize("kind", KINDS)
def test_chasers_notice_targets_that_teleport(prowl, kind, seed):
    rng = random.Random(seed)
    level = Ground(prowl, *KINDS[kind](rng), RADIUS)
    assert_follow_jumps(level, [level.place(rng) for _ in range(30)], [trip[:2] for trip in level.trips(rng, 30)])


@pytest.mark.parametrize("seed", [seed + 2 for seed in FEW_SEEDS])
@pytest.mark.parametrize("draw", [fences, rooms])
def test_chasers_notice_targets_that_hop_over_a_wall(prowl, draw, seed):
    rng = random.Random(seed)
    rows, _ = draw(rng)
    level, inner = Ground(prowl, rows, [], RADIUS), range(1, len(rows) - 1)
    hops = [[(x + 0.5 + side * dx, y + 0.5 + side * dy) for side in rng.sample([-1, 1], 2)]
            for y in inner for x in inner for dx, dy in [(1, 0), (0, 1)]
            if rows[y - dy][x - dx] + rows[y][x] + rows[y + dy][x + dx] == ".#."]
    hops = [hop for hop, way_round in zip(hops, level.shortest(hops))
            if way_round and way_round > 8 and level.holds(hop[0])]
    assert_follow_jumps(level, [level.place(rng) for _ in range(100)], rng.sample(hops, 100))


@pytest.mark.parametrize("wall_end, posts", [(2, 0), (2, 40), (10, 0), (10, 40)])
@pytest.mark.parametrize("side", [1, -1])
def test_a_chaser_notices_a_far_target_that_steps_behind_a_wall(prowl, side, wall_end, posts):
    """The step is short, but the way to the wall's other side parts from the first way near the chaser."""
    level = obstacles(box(wall_end, -0.1, 200, 0.1), *[box(i, y, i + 0.5, y + 0.5) for i in range(4, 4 * posts, 4)
                                                       for y in (-9, 8)], bounds=outline(box(-20, -12, 200, 12)))
    match = Match(prowl, prowl.store("maps", "walked", level))
    match.agent(prowl.store("monsters", "hunter", monster(BRAINS["chase"], radius=RADIUS)), (-10, 0), target="p")
    match.target((150, 0.6 * side))
    match.run(1)
    match.move(match.player, (150, -0.6 * side))
    route = prowl.route("walked", match.where(), (150, -0.6 * side), RADIUS)
    forget_trails(match)
    finish(match)
    assert match.where() == approx((150, -0.6 * side)) and length(match.trails["m"]) <= 1.05 * route["length"]


@pytest.mark.parametrize("seed", FEW_SEEDS)
@pytest.mark.parametrize("brain", BRAINS)
@pytest.mark.parametrize("opens", [False, True])
def test_doors_that_close_or_open_on_the_way_are_noticed(prowl, opens, brain, seed):
    rng = random.Random(seed)
    level = Ground(prowl, *rooms(rng), RADIUS)
    closed = rng.sample(list(level.doors), 25)
    trips = level.trips(rng, 40, closed)
    match = set_out(level, BRAINS[brain], trips, 0.1, closed_doors=closed * opens)
    match.run(rng.choice([0.1, 0.5, 1.5]))
    forget_trails(match)
    pairs = list(zip(places_of(match.snapshot["agents"]), places_of(match.snapshot["targets"])))
    closed = match.snapshot["closed_doors"] = [] if opens else closed
    floor = level.floor(closed)
    trips = [(*pair, shortest) for pair, shortest in zip(pairs, level.shortest(pairs, closed))]
    # Some have arrived, and some are in a doorway or on its wrong side as it closes.
    for agent, trip in list(zip(match.snapshot["agents"], trips)):
        if not trip[2] or floor.clearance(trip[:1]) < RADIUS - 1e-6:
            match.snapshot["agents"].remove(agent)
            trips.remove(trip)
            del match.trails[agent["id"]], match.decisions[agent["id"]]
    assert_arrive_nearly_shortest(match, floor, RADIUS, trips)


@pytest.mark.parametrize("brain", BRAINS)
def test_doors_that_keep_changing_are_never_crossed_and_strand_nobody(prowl, brain):
    rng = random.Random(1)
    level = Ground(prowl, *rooms(rng), RADIUS)
    trips = level.trips(rng, 30)
    match = set_out(level, BRAINS[brain], trips, 0.1)
    for _ in range(20):
        closed = match.snapshot["closed_doors"] = rng.sample(list(level.doors), rng.choice([0, 10, 45, 60]))
        forget_trails(match)
        match.run(rng.choice([0.1, 0.1, 0.3, 1]))
        floor = level.floor(closed)
        for trail in match.trails.values():
            # A door may close on an agent.
            assert floor.clearance(trail) >= RADIUS - 1e-6 or floor.clearance(trail[:1]) < RADIUS - 1e-6
    match.snapshot["closed_doors"] = []
    finish(match)
    assert places_of(match.snapshot["agents"]) == [approx(goal) for _, goal, _ in trips]


@pytest.mark.parametrize("brain", BRAINS)
def test_a_door_that_flaps_off_the_way_costs_nothing(prowl, brain):
    rng = random.Random(1)
    rows, doors = rooms(rng)
    level = Ground(prowl, rows, [*doors, box(1, 1, 2, 2)], RADIUS)
    trips = level.trips(rng, 30)
    match = set_out(level, BRAINS[brain], trips, 0.2)
    for tick in range(100):
        match.snapshot["closed_doors"] = [f"d{len(doors)}"] * (tick % 2)
        match.step()
    assert_arrive_nearly_shortest(match, level.floor(), RADIUS, trips)


def test_an_agent_remembers_a_route_only_while_it_walks(prowl):
    match = walk(prowl, HALL, START, GOAL)
    walking = len(match.run(1)[-1]["memory"])
    match.snapshot["map"] = "open-xy"
    assert len(match.step()["memory"]) < walking - 8


def test_a_door_that_closes_or_opens_counts_at_once(prowl):
    for before, after in ([], ["gap"]), (["gap"], []):
        match = walk(prowl, HALL, START, GOAL)
        match.snapshot["closed_doors"] = before
        match.run(1)
        match.snapshot["closed_doors"] = after
        assert_takes_the_shortest_route(match, GOAL, closed_doors=after)


def test_an_edit_of_the_map_counts_at_once(prowl):
    match = walk(prowl, HALL, START, GOAL)
    match.run(1)
    prowl.store("maps", "walked", {**HALL, "obstacles": [*HALL["obstacles"], {"points": outline(GAP)}]})
    assert_takes_the_shortest_route(match, GOAL)


def test_a_new_goal_counts_at_once(prowl):
    match = walk(prowl, HALL, START, GOAL)
    match.run(1)
    match.set(x=40, y=-11)
    assert_takes_the_shortest_route(match, (40, -11))


@pytest.mark.parametrize("place", [(25, -11), (-28, -2), (45, 5)])
def test_an_agent_that_the_game_moves_finds_its_way_from_there(prowl, place):
    match = walk(prowl, HALL, START, GOAL)
    match.run(1)
    match.move(match.me, place)
    assert_takes_the_shortest_route(match, GOAL)


def test_an_agent_that_is_moved_to_the_floor_above_finds_its_way_from_there(prowl):
    match = Match(prowl, prowl.store("maps", "walked", navmesh(HOUSE)), plane="xz")
    match.agent(prowl.store("monsters", "goer", WALKER), (1, 5, 0))
    match.set(x=17, y=2, z=5)
    match.step()
    match.me["position"]["y"] = 4
    assert match.step()["velocity"]["z"] > 0


@pytest.mark.parametrize("seed", SEEDS)
def test_an_agent_that_the_game_nudges_keeps_clear_of_walls_and_loses_little(prowl, seed):
    rng = random.Random(seed)
    rows, cells = maze(rng)
    start, goal = rng.sample(cells, 2)
    match, floor = walk(prowl, grid(*rows), start, goal), floor_of_rows(rows)
    room, route, nudged = floor.buffer(-RADIUS), prowl.route("walked", start, goal, RADIUS), 0
    while (decision := match.step())["speed"] > 0:
        assert match.time * 5 < route["length"] + nudged + 1
        here = tuple(map(single, match.where()))
        push = (here[0] + rng.uniform(-0.1, 0.1), here[1] + rng.uniform(-0.1, 0.1))
        if decision["speed"] > 4.9 and room.contains(line([here, push])):
            nudged, here = nudged + math.dist(here, push), push
        assert floor.boundary.distance(line(match.trails["m"])) > RADIUS - 1e-4
        match.move(match.me, here)
        match.trails["m"] = [here]
        if math.dist(here, points_of(route)[-1]) < 1e-4:
            break


def test_a_vehicle_beside_a_corner_does_not_circle_it(prowl):
    match = walk(prowl, grid("..#..", "...#.", ".#.#.", "....."), (2.5, 3.5), (2.5, 1.5), 1 / 60)
    prowl.patch("/v1/monsters/goer", {"movement": {"forward_only": True, "turn_rate": 90}}).expect(200)
    match.until(lambda _: math.dist(match.where(), (2.5, 1.5)) < 0.5, seconds=4)


def slalom(gap):
    """Two ways round a block. The left is the shorter for a point, and winds between spikes for a body."""
    spikes = [[(-30, y), (tip, y - 0.05), (tip, y + 0.05)]
              for y, tip in ((2 + gap * i, -29 if i % 2 else -34) for i in range(14))]
    block = [(-30, 0), (30, 0), (30, 40), (-30, 40), (-30, 39.9), (-29, 39.9), (-29, 0.1), (-30, 0.1)]
    return with_doors(obstacles(block, *spikes, bounds=outline(box(-34, -10, 40, 50))), [box(37, 47, 38, 48)])


@pytest.mark.parametrize("change", ["goal", "door"])
def test_a_walker_that_plans_again_and_again_does_not_waver_between_two_ways(prowl, change):
    """The planner's choice flips as the start moves, since the left way is just 5% longer than a point's."""
    for start in range(-12, 0, 2):
        match = walk(prowl, slalom(1.244), (start / 10, -0.4), (0, 41))
        for tick in range(230):
            match.set(x=0.001 * (tick % 2) * (change == "goal"), y=41)
            match.snapshot["closed_doors"] = ["d0"] * (tick % 2) * (change == "door")
            match.step()
        assert match.where() == approx((0, 41), abs=0.01)


@pytest.mark.parametrize("was, now", [(0, 4), (4, 0)])
def test_a_chaser_notices_a_target_that_jumps_onto_a_bridge_or_off_it(prowl, was, now):
    level = navmesh([slab(-100, -100, 10, 100), slab(10, -100, 120, 6), slab(10, 10, 120, 100), slab(20, 6, 120, 10),
                     slab(10, 6, 20, 10, 0, 4), slab(20, 6, 120, 10, 4)])
    match = Match(prowl, prowl.store("maps", "walked", level), 0.1, "xz")
    match.agent(prowl.store("monsters", "hunter", monster(BRAINS["chase"], radius=RADIUS)), (2, 5, 0), target="p")
    match.target((110, 8, was))
    for tick in range(4):
        match.move(match.player, (110 + tick / 100, 8, was))
        match.step()
    match.move(match.player, (110.03, 8, now))
    forget_trails(match)
    finish(match)
    assert match.me["position"]["y"] == approx(now) and length(match.trails["m"]) < 107


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("reach", [3, 10])
def test_an_agent_that_the_game_moves_takes_a_nearly_shortest_way_from_there(prowl, kind, reach):
    rng = random.Random(1)
    level = Ground(prowl, *KINDS[kind](rng), RADIUS)
    trips = level.trips(rng, 100)
    match = set_out(level, BRAINS["move_to"], trips, 0.4)
    match.step()
    pairs = []
    for agent, (_, goal, _) in zip(match.snapshot["agents"], trips):
        while not level.holds(place := tuple(at + rng.uniform(-reach, reach) for at in ground(agent["position"]))):
            pass
        match.move(agent, place)
        match.trails[agent["id"]] = [place]
        pairs.append((place, goal))
    trips = [(*pair, shortest) for pair, shortest in zip(pairs, level.shortest(pairs))]
    assert_arrive_nearly_shortest(match, level.floor(), RADIUS, trips)


def test_a_chaser_takes_the_other_way_round_a_block_once_its_target_stops_there(prowl):
    level = obstacles(box(0, -60, 100, 60), bounds=outline(box(-20, -80, 120, 80)))
    match = Match(prowl, prowl.store("maps", "walked", level))
    match.agent(prowl.store("monsters", "hunter", monster(BRAINS["chase"], radius=RADIUS)), (-1, 0), target="p")
    match.target((101, 1))
    for y in [1, 0.9, 0.8, *range(-1, -21, -2)]:
        match.move(match.player, (101, y))
        match.step()
    route = prowl.route("walked", match.where(), (101, -19), RADIUS)
    forget_trails(match)
    finish(match)
    assert length(match.trails["m"]) <= 1.05 * route["length"]
