"""The action `follow`: companions and formations."""

import math
import random
from itertools import pairwise

import pytest
from match import Match, box, degrees, grid, monster, node, obstacles, path, pick, rules, sequence, swing
from navmeshes import navmesh, slab
from service import ground, vector

DTS = [0.02, 0.1, 0.3]
WAYS = {"walker": {}, "vehicle": {"forward_only": True, "turn_rate": 180}, "flyer": {"mode": "fly"}}


def follower(movement=None, **place):
    return monster(sequence(pick("leader", "allies", within=100, where="tagged(it, leader)"),
                            node("follow", on="leader", **place)), movement={"speed": 6, **(movement or {})})


def with_player(prowl, dt, at=(0, 0), map_id="open-xy", plane="xy", **fields):
    match = Match(prowl, map_id, dt, plane)
    match.target(at, team="monsters", tags=["leader"], **fields)
    return match


def add(match, at, id="m", movement=None, **place):
    return match.agent(match.service.store("monsters", f"follower-{id}", follower(movement, **place)), at, id)


def walk(match, velocity, seconds, faces=True):
    """The player posts no velocity. Returns the first agent's decisions."""
    dt, decisions = match.snapshot["dt"], []
    if faces:
        match.player["facing"] = vector(velocity, match.plane)
    for _ in range(round(seconds / dt)):
        decisions.append(match.step())
        match.move(match.player, [a + b * dt for a, b in zip(ground(match.player["position"], match.plane), velocity)])
    return decisions


def offset(match, id="m"):
    return tuple(a - b for a, b in zip(match.where(id), ground(match.player["position"], match.plane)))


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("dt", DTS)
def test_it_keeps_its_place_at_the_leaders_pace_and_stands_as_the_leader_does(prowl, dt, way):
    match = with_player(prowl, dt)
    add(match, (-6, 3), movement=WAYS[way], ahead=-2, right=2)
    walk(match, (3, 0), 4.2)
    steady = walk(match, (3, 0), 1.2)
    assert [decision["speed"] for decision in steady] == pytest.approx([3] * len(steady), abs=0.1)
    assert offset(match) == pytest.approx((-2, -2), abs=0.15)
    walk(match, (0, 2), 5.1)
    match.run(2.1)
    last = match.step()
    assert offset(match) == pytest.approx((2, -2), abs=1.5 if way == "vehicle" else 0.5)
    assert (last["action"], last["speed"]) == ("follow", 0) and swing(degrees(last["facing"]), 90) < 2


@pytest.mark.parametrize("dt", DTS)
def test_with_no_place_it_trails_without_stutter_and_then_watches(prowl, dt):
    match = with_player(prowl, dt)
    add(match, (-2, 1))
    speeds = [decision["speed"] for decision in walk(match, (1.5, 0), 4.2, faces=False)]
    assert all(abs(after - before) < 0.3 for before, after in pairwise(speeds[2:]))
    assert min(speeds[2:]) > 0.5 and speeds[-1] == pytest.approx(1.5, 0.05)
    assert math.hypot(*offset(match)) == pytest.approx(2.5, abs=0.2)
    match.run(1.2)
    last = match.step()
    assert last["speed"] == 0 and swing(degrees(last["facing"]), degrees(vector(offset(match), "xy")) + 180) < 1


@pytest.mark.parametrize("dt", DTS)
def test_it_ignores_a_spin_but_forms_up_once_the_leader_holds_a_new_facing(prowl, dt):
    match = with_player(prowl, dt, facing={"x": 1})
    add(match, (-3, 0), ahead=-3)
    for _ in range(round(3 / dt)):
        assert match.step()["speed"] == 0
        match.player["facing"] = vector((math.cos(4 * match.time), math.sin(4 * match.time)), "xy")
    match.player["facing"] = {"x": -1}
    match.run(4.2)
    assert offset(match) == pytest.approx((3, 0), abs=0.1)
    assert min(math.hypot(*point) for point in match.trails["m"]) > 0.85


@pytest.mark.parametrize("plane, up, right", [("xy", "+y", -2), ("xy", "-y", 2), ("xz", "+y", 2)])
def test_right_is_the_leaders_right_and_travel_stands_in_for_facing(prowl, plane, up, right):
    match = with_player(prowl, 0.1, map_id=prowl.store("maps", "plain", {"plane": plane, "up": up}), plane=plane)
    add(match, (0, 3), right=2)
    walk(match, (-2, 0), 8, faces=False)
    assert offset(match) == pytest.approx((0, -right), abs=0.2)


DOORWAYS = {
    "outline": ("xy", obstacles(box(10, 0.8, 11, 30), box(10, -30, 11, -0.8))),
    "navmesh": ("xz", navmesh([slab(-20, -0.3, 9.5, 0.3), slab(-20, 0.3, 9.5, 20), slab(-20, -20, 9.5, -0.3),
                               slab(9.5, -0.3, 11.5, 0.3),
                               slab(11.5, -0.3, 50, 0.3), slab(11.5, 0.3, 50, 20), slab(11.5, -20, 50, -0.3)]))}
WEDGE = {"a": (-1.5, -1.5), "b": (-1.5, 1.5), "c": (-3, -3), "d": (-3, 3), "e": (0, 2.5)}


def squad(prowl, dt, plane, document, points, places=WEDGE, **route):
    match = Match(prowl, prowl.store("maps", "ground", document), dt, plane)
    captain = prowl.store("monsters", "captain", monster(node("patrol"), movement={"speed": 3}, tags=["leader"]))
    match.agent(captain, (0, 0), "captain", path=prowl.store("paths", "march", path(points, plane, **route)))
    for id, (ahead, right) in places.items():
        add(match, (ahead, right if plane == "xz" else -right), id, ahead=ahead, right=right)
    return match


@pytest.mark.parametrize("sort", DOORWAYS)
@pytest.mark.parametrize("dt", DTS)
def test_a_formation_files_through_a_door_and_forms_up_again(prowl, dt, sort):
    plane, document = DOORWAYS[sort]
    match = squad(prowl, dt, plane, document, [(30, 0)], arrive=0.1)
    match.run(10.8)
    assert match.where()[0] > 29.8
    match.run(2.1)
    for id, (ahead, right) in WEDGE.items():
        assert match.where(id) == pytest.approx((30 + ahead, right if plane == "xz" else -right), abs=0.6), id


@pytest.mark.parametrize("dt", DTS)
def test_followers_do_not_jam_a_leader_who_turns_back_in_a_corridor(prowl, dt):
    corridor = obstacles(box(-20, 0.7, 30, 2), box(-20, -2, 30, -0.7))
    match = squad(prowl, dt, "xy", corridor, [(6, 0), (-6, 0)], {"a": (-2, 0), "b": (-4, 0)}, mode="once", arrive=0.1)
    match.run(9)
    assert match.where()[0] < -5.8


@pytest.mark.parametrize("dt", DTS)
def test_a_companion_steps_out_of_a_players_way(prowl, dt):
    match = with_player(prowl, dt)
    add(match, (2.5, 0.1))
    gaps = [walk(match, (3, 0), dt) and math.hypot(*offset(match)) for _ in range(round(3 / dt))]
    assert min(gaps) > 0.8 and offset(match)[0] < -1


@pytest.mark.parametrize("movement", [{"axis": "x"}, {"mode": "platform"}])
@pytest.mark.parametrize("dt", DTS)
def test_in_a_side_view_it_keeps_behind_on_either_side(prowl, dt, movement):
    match = with_player(prowl, dt, (0, 0.5), prowl.store("maps", "floor", obstacles(box(-40, -1, 40, 0))))
    add(match, (-5, 0.5), movement=movement, ahead=-2, right=5)
    for speed in (3, -3):
        steady = walk(match, (speed, 0), 5.1)[-3:]
        assert [decision["speed"] for decision in steady] == pytest.approx([3] * 3, abs=0.1)
        assert offset(match) == pytest.approx((math.copysign(2, -speed), 0), abs=0.15)


@pytest.mark.parametrize("dt", DTS)
def test_a_platformer_jumps_after_its_leader_and_keeps_out_of_the_pit(prowl, dt):
    level = obstacles(box(-20, -1, 5, 0), box(7.5, -1, 20, 1), box(-20, -12, 20, -10))
    match = with_player(prowl, dt, (9, 1.5), prowl.store("maps", "pit", level), facing={"x": 1})
    add(match, (0, 0.5), movement={"mode": "platform"}, ahead=-3)
    match.run(5.1)
    assert 7 < match.where()[0] < 8.1 and match.where()[1] == pytest.approx(1.5, abs=0.05)
    assert match.step()["speed"] == 0


@pytest.mark.parametrize("dt", DTS)
def test_a_knot_of_bystanders_does_not_hold_it(prowl, dt):
    match = with_player(prowl, dt)
    add(match, (-1, -1.2), ahead=-1, right=1.2)
    bystander = prowl.store("monsters", "bystander", monster(node("idle")))
    for i, at in enumerate([(4, -0.3), (4.7, -1.2), (4, -2.1)]):
        match.agent(bystander, at, f"b{i}")
    walk(match, (2, 0), 5.1)
    assert offset(match) == pytest.approx((-1, -1.2), abs=0.3)


def test_it_goes_round_a_thin_wall_to_its_leader(prowl):
    match = with_player(prowl, 0.1, (1.5, 2.5), prowl.store("maps", "wall", grid(*["..#..."] * 6, "......", "......")))
    add(match, (3.6, 2.5))
    match.run(4)
    assert match.where()[0] < 2 and math.hypot(*offset(match)) < 2.7


@pytest.mark.parametrize("seed", range(6))
def test_a_squad_in_a_maze_never_delays_its_leader_and_comes_to_rest_by_it(prowl, seed):
    chance, dt = random.Random(seed), [0.1, 0.3][seed % 2]
    rows = ["".join("#" if 3 in (x % 4, y % 4) and chance.random() < 0.5 else "." for x in range(12))
            for y in range(12)]
    maze = grid(*rows, cell=1.6, origin={"x": -8.8, "y": -8.8})
    points = [(chance.choice([-6.4, 0, 6.4]), chance.choice([-6.4, 0, 6.4])) for _ in range(3)]
    alone, match = (squad(prowl, dt, "xy", maze, points, {}, mode="once") for _ in range(2))
    for i, (id, (ahead, right)) in enumerate(WEDGE.items()):
        place = {"ahead": ahead, "right": right} if seed < 3 else {}
        add(match, (i % 3 * 1.3 - 1.3, i // 3 * 2.8 - 1.4), id, [*WAYS.values()][seed % 3], **place)
    alone.run(27)
    match.run(27)
    assert match.trails["captain"] == alone.trails["captain"]
    assert all(decision["speed"] == 0 and math.dist(match.where(id), match.where()) < 8
               for id, decision in match.decisions.items())


@pytest.mark.parametrize("way", WAYS)
def test_it_follows_up_a_ramp_and_not_under_it(prowl, way):
    ramp = [(0, 0, 0), (10, 0, 4), (10, 4, 4), (0, 4, 0)]
    house = navmesh([slab(-6, 0, 0, 4), slab(-6, 4, 0, 8), slab(0, 4, 20, 8), slab(10, 0, 20, 4), ramp,
                     slab(10, 0, 20, 4, 4)])
    match = with_player(prowl, 0.1, (15, 2), prowl.store("maps", "house", house), "xz", facing={"x": 1})
    match.player["position"]["y"] = 4
    add(match, (13, 2), movement=WAYS[way], ahead=-2)
    last = match.run(15)[-1]
    assert last["position"]["y"] >= 4 and math.dist(match.where(), (13, 2)) < 1.6


def test_a_companions_leash_is_anchored_at_its_leader(prowl):
    brain = rules(pick("leader", "allies", within=100, where="tagged(it, leader)", when="not leader.exists"),
                  node("follow", name="heel", on="leader", when="self.leash_distance > 6"),
                  node("keep_distance", name="fight", max=1.5, when="target.exists"),
                  node("follow", name="follow", on="leader"))
    match = with_player(prowl, 0.1)
    match.agent(prowl.store("monsters", "dog", monster(brain)), (-2, 0))
    walk(match, (4, 0), 5)
    match.target((22, 3), "foe")
    assert set(match.states(20)) == {"fight"}
    match.snapshot["targets"].pop()
    walk(match, (4, 0), 5)
    match.target((42, 3), "foe")
    assert set(match.states(20)) == {"fight"}


def test_it_steers_round_a_player_of_an_allied_team(prowl):
    match = Match.of_brain(prowl, node("move_to", position={"x": 8}))
    match.target((4, 0.05), team="heroes")
    match.relate("heroes", "monsters", "ally")
    match.run(3)
    assert match.where()[0] > 7 and min(math.dist(point, (4, 0.05)) for point in match.trails["m"]) > 0.85
