"""Agents steer round each other."""

import math
import random

import pytest
from geometry import Floor, floor_of_map
from match import box, degrees, monster, obstacles, path, rules, sequence, swing, use
from pytest import approx
from navmeshes import navmesh, single, slab
from scenes import Crowd, door, doorway, ranks, ring, short_of_door
from service import ground, vector

SPACING = 0.9 - 1e-5
IDLE, CHASE = {"do": "idle"}, {"do": "chase"}
VEHICLE = {"forward_only": True, "turn_rate": 180}


def move_to(goal):
    return {"do": "move_to", "position": vector(goal)}


def settle(crowd, seconds=60):
    """Plays until no agent has moved for a second."""
    crowd.until(lambda _: crowd.is_still(), seconds)
    while any(crowd.step() and not crowd.is_still() for _ in range(round(1 / crowd.snapshot["dt"]))):
        assert crowd.time < seconds


def lone_trail(service, start, goal, seconds, **options):
    crowd = Crowd(service, avoid=False, **options)
    crowd.send(start, goal)
    crowd.run(seconds)
    return crowd.trails["m0"]


@pytest.mark.parametrize("dt, radius, speed, across", [(0.1, 0.5, 5, 24), (1 / 60, 0.3, 8, 12), (0.25, 0.6, 2, 20),
                                                       (0.25, 0.3, 8, 40), (0.05, 0.5, 3.5, 16), (1, 0.5, 5, 24)])
def test_forty_on_a_ring_swap_sides(prowl, dt, radius, speed, across):
    crowd = ring(prowl, across=across, dt=dt, radius=radius, speed=speed)
    while crowd.short_of_goal():
        crowd.step()
        assert max(decision["speed"] for decision in crowd.reply["agents"]) <= speed + 1e-6
        assert crowd.time < 4 * across / speed + 40 * dt
    assert crowd.nearest >= SPACING


def test_a_ring_swaps_with_positions_in_single_precision(prowl):
    crowd = ring(prowl)
    while crowd.short_of_goal():
        for agent in crowd.snapshot["agents"]:
            crowd.move(agent, map(single, ground(agent["position"])))
        crowd.step()
        assert crowd.time < 20
    assert crowd.nearest >= SPACING


@pytest.mark.parametrize("thickness, of_cells, dt, radius", [(1, True, 0.1, 0.5), (0.1, False, 0.2, 0.4)])
def test_two_hundred_pass_a_door_three_wide(prowl, thickness, of_cells, dt, radius):
    crowd = door(prowl, level=doorway(thickness, of_cells=of_cells), dt=dt, radius=radius)
    crowd.until(lambda _: not short_of_door(crowd, thickness), seconds=70)
    assert crowd.nearest >= SPACING
    floor = Floor(floor_of_map(doorway(thickness, of_cells=False)))
    assert min(map(floor.clearance, crowd.trails.values())) >= radius - 1e-6


@pytest.mark.parametrize("width", [1.5, 2, 3])
def test_no_arch_holds_at_a_door_when_those_behind_have_less_far_to_go(prowl, width):
    crowd = Crowd(prowl, prowl.store("maps", "doorway", doorway(1, width, of_cells=False)), radius=0.6, speed=2)
    for x, y in ranks(45, -3, abreast=9):
        crowd.send((x, y), (x + 40, y))
    crowd.until(lambda _: not short_of_door(crowd), seconds=90)
    assert crowd.nearest >= SPACING


@pytest.mark.parametrize("count, thickness, width", [(18, 1, 3), (12, 10, 3), (1, 6, 1.2)])
def test_two_streams_pass_in_a_door_or_a_corridor(prowl, count, thickness, width):
    crowd = Crowd(prowl, prowl.store("maps", "doorway", doorway(thickness, width, of_cells=False)))
    east = [crowd.send(start, (30, 0)) for start in ranks(count, -3, abreast=min(count, 6))]
    west = [crowd.send(start, (-20, 0)) for start in ranks(count, thickness + 3, -1, abreast=min(count, 6))]
    crowd.until(lambda _: all(agent["position"]["x"] > thickness for agent in east)
                and all(agent["position"]["x"] < 0 for agent in west), seconds=40)
    assert crowd.nearest >= SPACING


# With about 200 agents the room beside the goal runs out, and it is chance whether the last few get in.
@pytest.mark.parametrize("count", [150, 170])
def test_a_crowd_does_not_plug_the_door_with_a_goal_just_beyond_it(prowl, count):
    crowd = door(prowl, count, goal=6)
    crowd.until(lambda _: not short_of_door(crowd), seconds=70)
    assert crowd.nearest >= SPACING


@pytest.mark.parametrize("level, plane", [
    (doorway(width=1), "xy"), (doorway(8, 1.5, of_cells=False), "xy"),
    (navmesh([slab(-20, -9, 0, 9), slab(0, -0.1, 2, 0.1), slab(2, -9, 30, 9)]), "xz")])
@pytest.mark.parametrize("count", [1, 3])
def test_those_who_meet_where_only_one_fits_get_past(prowl, dt, level, plane, count):
    crowd = Crowd(prowl, prowl.store("maps", "narrows", level), dt)
    crowd.plane = plane
    for number in range(count):
        for start, goal in (-4, 20), (12, -12):
            place = (goal, 3 * number)
            runner = crowd.kind(f"runner{goal}-{number}", {"do": "move_to", "position": vector(place, plane)})
            crowd.agent(runner, (start, 1.5 * number), id=runner)
            crowd.goals[runner] = place
    crowd.until(lambda _: not crowd.short_of_goal(), seconds=45)


def test_two_who_chase_each_other_stop_outside_each_other(prowl, dt):
    crowd = Crowd(prowl, dt=dt)
    crowd.agent(crowd.kind("brawler", {"do": "chase"}), (0, 0), id="a", target="b")
    crowd.agent("brawler", (10.1, 0), id="b", target="a")
    crowd.run(3)
    assert crowd.is_still() and SPACING <= crowd.nearest <= 1


@pytest.mark.parametrize("goal", [(10, 0), (0, 0)])
def test_five_on_one_spot_part_the_same_way_in_any_order(prowl, goal):
    crowd, rng = Crowd(prowl), random.Random(1)
    for _ in range(5):
        crowd.send((0, 0), goal)
    for _ in range(40):
        shuffled = prowl.tick({**crowd.snapshot, "agents": rng.sample(crowd.snapshot["agents"], 5)})
        crowd.step()
        assert {decision["id"]: decision for decision in shuffled["agents"]} == crowd.decisions
        assert crowd.time < 1 or crowd.spacing() >= 0.85
    assert max(math.dist(crowd.where(name), goal) for name in crowd.trails) < 2.5


def test_a_heap_of_two_hundred_opens_out(prowl):
    crowd = Crowd(prowl)
    for _ in range(200):
        crowd.send((0, 0), (100, 0))
    crowd.until(lambda _: crowd.spacing() >= 0.85, seconds=10)


def test_a_heap_of_walkers_stays_far_inside_the_work_budget(prowl):
    """Were avoidance quadratic, 50,000 would take 2.5e9 steps and be refused."""
    runner = prowl.store("monsters", "runner", monster(move_to((9, 0))))
    agents = [{"id": str(number), "monster": runner, "position": {}} for number in range(50000)]
    reply = prowl.tick({"map": "open-xy", "dt": 0.1, "agents": agents})
    assert len({ground(decision["position"]) for decision in reply["agents"]}) > 45000


def test_a_tight_cloud_of_points_stays_inside_the_work_budget(prowl):
    rng, mote = random.Random(1), prowl.store("monsters", "mote", monster(move_to((9, 0)), radius=0))
    agents = [{"id": str(number), "monster": mote, "position": {"x": rng.random() / 1000, "y": rng.random() / 1000}}
              for number in range(20000)]
    assert prowl.tick({"map": "open-xy", "dt": 0.1, "agents": agents})["problems"] == []


def test_two_who_meet_head_on_both_keep_right(prowl, dt):
    crowd = Crowd(prowl, dt=dt)
    crowd.send((-6, 0), (6, 0))
    crowd.send((6, 0), (-6, 0))
    crowd.until(lambda _: not crowd.short_of_goal(), seconds=3.4)
    assert crowd.nearest >= SPACING
    assert min(y for _, y in crowd.trails["m0"]) < -0.2 and max(y for _, y in crowd.trails["m1"]) > 0.2


@pytest.mark.parametrize("movement", [{}, VEHICLE], ids=["walker", "vehicle"])
@pytest.mark.parametrize("row", [1, 9])
def test_an_agent_goes_round_those_who_stand_and_never_pushes_them(prowl, dt, row, movement):
    crowd = Crowd(prowl, dt=dt, **movement)
    crowd.send((-8, 0), (8, 0))
    for number, place in enumerate(ranks(row, 0, abreast=row)):
        crowd.agent(crowd.kind("post", IDLE), place, id=f"post{number}")
    crowd.until(lambda _: not crowd.short_of_goal(), seconds=4 + row / 2)
    assert crowd.nearest >= SPACING
    assert all(len(set(trail)) == 1 for name, trail in crowd.trails.items() if name != "m0")


def test_a_group_that_parts_at_a_row_all_gets_round(prowl):
    crowd = Crowd(prowl, dt=0.05)
    for x, y in ranks(8, -12, abreast=8):
        crowd.send((x, y), (4, 1.5 * y))
    for number, (_, y) in enumerate(ranks(9, 0, abreast=9)):
        crowd.agent(crowd.kind("post", IDLE), (-y * y / 35, y), id=f"post{number}")
    crowd.until(lambda _: not crowd.short_of_goal(), seconds=15)
    assert crowd.nearest >= SPACING


def test_two_who_see_each_other_across_a_door_do_not_stop_at_its_posts(prowl):
    crowd = Crowd(prowl, prowl.store("maps", "doorway", doorway(0.2, of_cells=False)), dt=0.25, radius=0.6)
    crowd.send((-0.6, -1.531), (25, 0))
    crowd.send((0.8, 1.531), (-25, 0))
    crowd.until(lambda _: not crowd.short_of_goal(), seconds=8)
    assert crowd.nearest >= SPACING


def test_an_agent_takes_the_open_side_of_one_who_stands_by_a_wall(prowl, dt):
    crowd = Crowd(prowl, prowl.store("maps", "lane", obstacles(box(-20, -3, 20, -0.6))), dt)
    crowd.send((-8, 0), (8, 0))
    crowd.agent(crowd.kind("post", IDLE), (0, 0.2))
    crowd.until(lambda _: not crowd.short_of_goal(), seconds=4.5)
    assert crowd.nearest >= SPACING


def test_an_agent_gets_out_of_the_way_of_one_that_does_not_avoid(prowl, dt):
    straight = lone_trail(prowl, (8, 0), (-8, 0), 4.5, dt=dt)
    crowd = Crowd(prowl, dt=dt)
    crowd.send((8, 0), (-8, 0), monster=crowd.kind("bully", {"do": "patrol"}, avoid=False))
    crowd.send((-8, 0), (8, 0))
    crowd.run(4.5)
    assert crowd.trails["m0"] == straight and crowd.nearest >= SPACING and not crowd.short_of_goal()


def test_the_dead_targets_and_those_behind_a_wall_or_out_of_the_way_change_nothing(prowl):
    level = prowl.store("maps", "fence", obstacles(box(-30, 0.5, 30, 0.55)))
    straight = lone_trail(prowl, (-8, 0), (8, 0), 4, map_id=level)
    crowd = Crowd(prowl, level)
    crowd.send((-8, 0), (8, 0))
    crowd.send((8, 1.05), (-8, 1.05))
    crowd.agent(crowd.walker, (-4, 0), id="dead", hp=0)
    crowd.agent(crowd.kind("post", IDLE), (4, -2), id="aside")
    crowd.target((0, 0))
    crowd.run(4)
    assert crowd.trails["m0"] == straight


def test_an_agent_does_not_avoid_its_own_target(prowl):
    crowd = Crowd(prowl)
    crowd.agent(crowd.kind("hugger", {**CHASE, "stop_at": 0}), (-5, 0))
    crowd.agent(crowd.kind("post", IDLE), id="prey", team="prey")
    crowd.run(2)
    assert crowd.where() == (0, 0)


def test_a_rush_does_not_avoid(prowl):
    skill = {"name": "rush", "type": "rush", "range": 9, "damage": 1, "speed_factor": 2, "distance": 6, "cooldown": 9}
    crowd = Crowd(prowl)
    crowd.agent(prowl.store("monsters", "ram", monster(rules(use("rush", hold=True), IDLE), skills=[skill])))
    crowd.agent(crowd.kind("post", IDLE), (3, 0), id="post")
    crowd.target((7, 0))
    crowd.run(1)
    assert crowd.where() == approx((6, 0))


def test_a_paused_heap_stays_still(prowl):
    crowd = Crowd(prowl)
    for _ in range(3):
        crowd.send((0, 0), (9, 0))
    crowd.step()
    crowd.snapshot["paused"] = True
    crowd.step()
    assert crowd.is_still()


@pytest.mark.parametrize("count", [5, 30])
def test_chasers_spread_round_their_target_and_come_to_rest(prowl, dt, count):
    crowd = Crowd(prowl, dt=dt)
    crowd.target((0, 0))
    hunter = crowd.kind("hunter", CHASE)
    for number, start in enumerate(ranks(count, -6, abreast=5)):
        crowd.agent(hunter, start, id=f"m{number}", target="p")
    settle(crowd, seconds=30)
    places = [crowd.where(name) for name in crowd.trails]
    assert crowd.nearest >= SPACING and max(map(math.hypot, *zip(*places))) < 1 + 0.7 * math.sqrt(count)
    assert sum(math.hypot(*place) <= 1 for place in places) >= 4 and max(x for x, _ in places) > 0
    before = crowd.decisions.copy()
    crowd.step()
    assert crowd.decisions == before and {decision["action"] for decision in before.values()} == {"chase"}

    crowd.move(crowd.player, (0, 25))
    crowd.until(lambda _: all(crowd.where(name)[1] > 15 for name in crowd.trails), seconds=15)


def test_touching_one_who_covers_the_goal_is_arriving(prowl, dt):
    crowd = Crowd(prowl, dt=dt)
    crowd.agent(crowd.kind("caller", sequence(move_to((5, 0)), {**IDLE, "name": "there"})))
    crowd.agent(crowd.kind("post", IDLE), (5, 0), id="post")
    crowd.until_state("there", seconds=2)
    assert math.dist(crowd.where(), (5, 0)) == approx(1, abs=0.051)


def test_a_walk_fails_at_a_door_that_is_manned_and_goes_on_once_it_is_clear(prowl):
    crowd = Crowd(prowl, prowl.store("maps", "doorway", doorway(1, 1.5, of_cells=False)))
    complain = {"do": "emit", "event": "blocked"}
    crowd.agent(crowd.kind("caller", {"do": "selector", "children": [move_to((5, 0)), complain]}), (-5, 0))
    guard = crowd.agent(crowd.kind("post", IDLE), (0.5, 0), id="post")
    crowd.until(lambda _: crowd.emitted(), seconds=10)
    assert crowd.where()[0] < 0
    guard["hp"] = 0
    crowd.until(lambda _: crowd.where()[0] > 4, seconds=2)


@pytest.mark.parametrize("points, mode", [(box(0, 0, 10, 10), "loop"), ([(0, 0), (10, 10)], "ping_pong")])
def test_many_on_one_patrol_keep_going_past_an_agent_that_stands_on_a_point(prowl, points, mode):
    crowd = Crowd(prowl)
    beat = prowl.store("paths", "beat", path(points, mode=mode, arrive=0.05))
    for number, start in enumerate(ranks(20, -3, abreast=5)):
        crowd.agent(crowd.walker, start, id=f"m{number}", path=beat)
    crowd.agent(crowd.kind("post", IDLE), (10, 10), id="post")
    crowd.run(45)
    assert crowd.nearest >= SPACING
    for number in range(20):
        lately = [x + y for x, y in crowd.trails[f"m{number}"][-250:]]
        assert min(lately) < 6 and max(lately) > 14


def test_vehicles_swap_sides_and_move_only_along_their_facing(prowl):
    crowd = ring(prowl, count=16, **VEHICLE)
    while crowd.short_of_goal():
        crowd.step()
        assert crowd.time < 20
        for decision in crowd.reply["agents"]:
            if decision["speed"] > 0.01 and "via" not in decision:
                assert swing(degrees(decision["velocity"]), degrees(decision["facing"])) < 0.01
    assert crowd.nearest >= SPACING


def test_side_scrollers_queue_for_their_target_and_pass_those_going_the_other_way(prowl, dt):
    crowd = Crowd(prowl, dt=dt, axis="x")
    crowd.target((10, 0))
    for number in range(4):
        crowd.agent(crowd.kind("hunter", CHASE), (0, 0), id=f"hunter{number}", target="p")
    crowd.agent(crowd.kind("post", IDLE), (3, 0), id="post", team="players")
    crowd.send((8, 0), (-5, 0), team="players")
    crowd.run(6)
    assert [crowd.where(f"hunter{number}") for number in range(4)] == [approx((x, 0), abs=0.01) for x in (9, 8, 7, 6)]
    assert not crowd.short_of_goal()


def test_a_velocity_that_is_left_out_is_the_last_one(prowl):
    crowd = ring(prowl, count=12, across=10)
    changed = 0
    for _ in range(25):
        crowd.step()

        def posting(velocity):
            agents = [{**agent, "velocity": velocity(agent["id"])} for agent in crowd.snapshot["agents"]]
            return prowl.tick({**crowd.snapshot, "agents": agents})
        left_out = prowl.tick(crowd.snapshot)
        assert posting(lambda name: crowd.decisions[name]["velocity"]) == posting(lambda _: None) == left_out
        changed += posting(lambda _: {}) != left_out
    assert changed > 10


def test_an_agent_heeds_the_velocity_of_one_that_the_game_moves(prowl):
    crowd = Crowd(prowl)
    crowd.send((0, 0), (9, 0), velocity={"x": 5})
    cart = crowd.agent(crowd.kind("post", IDLE), (2, -2), id="cart")
    assert prowl.tick(crowd.snapshot)["agents"][0]["velocity"] == {"x": 5, "y": 0, "z": 0}
    cart["velocity"] = {"y": 5}
    assert math.dist(ground(crowd.step()["velocity"]), (5, 0)) > 1


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("pillars", [(-5, -1, 3), ()])
def test_mixed_sizes_and_speeds_meet_neither_walls_nor_each_other(prowl, seed, pillars):
    rng = random.Random(seed)
    level = obstacles(*(box(x, y, x + rng.uniform(0.05, 2), y + rng.uniform(0.05, 2))
                        for x in pillars for y in pillars))
    crowd, radii = Crowd(prowl, prowl.store("maps", "pillars", level), rng.choice([0.05, 0.25, 2])), {}
    for number in range(30):
        radii[f"m{number}"] = radius = rng.choice([0, 0.2, 0.5, 0.9])
        movement = {"speed": rng.uniform(1, 9), **rng.choice([{}, {}, VEHICLE])}
        kind = prowl.store("monsters", f"size{number}", monster({"do": "patrol"}, radius=radius, movement=movement))
        x, y = (10 * wave(2 * math.pi * number / 30) for wave in (math.cos, math.sin))
        crowd.send((x, y), (-x, -y), monster=kind)
    for _ in range(80):
        # Until then, no one can have been wedged for long enough to squeeze past.
        may_squeeze = crowd.time >= 3
        crowd.step()
        assert all(math.dist(crowd.where(a), crowd.where(b)) >= SPACING * (radii[a] + radii[b])
                   for a in radii for b in radii if a < b) or (pillars and may_squeeze)
    floor = Floor(floor_of_map(level))
    assert all(floor.clearance(crowd.trails[name]) >= max(radius - 1e-6, 1e-6) for name, radius in radii.items())
