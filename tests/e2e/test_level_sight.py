"""Eyes and shots among a level's own triangles."""

import math
import random

import pytest
from levels import block, hills, obj, query, random_level, real_file
from match import Match, gun, idle, melee, monster, node, rules, use
from navmeshes import slab, xzy
from service import SEEDS, vector
from solids import crosses

# A hall with a low wall at x 10 and a high one at x 20, and a thin deck over its west end.
HALL = [slab(0, 0, 30, 20), *block(10, 0, 10.4, 20, 0.8), *block(20, 0, 20.4, 20, 2.2), slab(0, 0, 8, 20, 3)]


@pytest.fixture
def hall(prowl):
    def start(brain, at, target, dt=0.1, **fields):
        match = Match(prowl, prowl.store("maps", "hall", obj(HALL), query("level-obj", cell=0.25)), dt, "xz")
        match.agent(prowl.store("monsters", "looker", monster(brain, **fields)), at)
        match.target(target, hp=100)
        return match
    return start


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_a_line_is_open_if_it_crosses_no_triangle(prowl, seed):
    chance = random.Random(seed)
    triangles = [face[i:i + 2] + [face[0]] for face in random_level(chance) for i in range(1, len(face) - 1)][::2]
    prowl.store("maps", "level", obj(triangles), query("level-obj", cell=0.7))
    pairs = [[(chance.uniform(0, 60), chance.uniform(0, 60), chance.uniform(-1, 7)) for _ in "ab"] for _ in range(40)]
    lifted = [[(x, z, height + 0.001) for x, z, height in pair] for pair in pairs]
    seen = prowl.sight("level", pairs, "xz")
    assert seen == [not any(crosses(*pair, *triangle) for triangle in triangles) for pair in lifted]
    assert len(set(seen)) == 2


def test_no_line_slips_between_two_triangles(prowl):
    prowl.store("maps", "level", obj(hills(7, 10, lambda x, z: 0)), query("level-obj"))
    pairs = [((0.7 * i + lean, 0.35 * j + lean, 0.999), (0.7 * i - lean, 0.35 * j - lean, -1.001))
             for i in range(1, 10) for j in range(1, 20) for lean in (0, 0.1, 1 / 3)]
    assert not any(prowl.sight("level", pairs, "xz"))


@pytest.mark.parametrize("start, end, is_open", [
    ((9, 5, 1), (15, 5, 1), True), ((9, 5, 0.5), (15, 5, 0.5), False), ((9, 5, 0.8), (15, 5, 0.8), True),
    ((1, 5, 0), (9, 9, 0), True), ((9, 5, 0), (15, 5, 0), False), ((15, 5, 1), (20, 5, 1), True),
    ((4, 5, 0), (4, 5, 3), False), ((4, 5, 1), (5, 5, 4), False), ((7.9, 5, 4), (15, 5, 1), True),
    ((-50, 5, 1), (5, 5, 1), True), ((5, 5, 1), (5, 5, 1), True)])
def test_a_query_joins_its_very_points(prowl, start, end, is_open):
    prowl.store("maps", "hall", obj(HALL), query("level-obj", cell=0.25))
    assert prowl.sight("hall", [(start, end), (end, start)], "xz") == [is_open] * 2


@pytest.mark.parametrize("at, target, senses, sees", [
    ((9, 5, 0), (11, 5, 0), {}, True), ((9, 5, 0), (11, 5, 0), {"eye_height": 0.5}, False),
    ((16, 5, 0), (25, 5, 0), {}, False), ((16, 5, 0), (25, 5, 0), {"eye_height": 3}, True),
    ((12, 5, 0), (21, 5, 0), {"eye_height": 3}, False), ((16, 5, 0), (25, 5, 0), {"through_walls": True}, True),
    ((4, 5, 0), (5, 5, 3), {}, False), ((4, 5, 3), (5, 5, 0), {}, False),
    ((4, 5, 3), (5, 5, 0), {"eye_height": 5}, False),
    ((4, 5, 0), (5, 5, 3), {"eye_height": 5}, False), ((1, 5, 0), (7, 5, 0), {"eye_height": 5}, True),
    ((7, 5, 3), (14, 5, 0), {}, True), ((14, 5, 0), (7, 5, 3), {}, True),
    ((1, 5, 0), (7, 5, 0), {"eye_height": 0}, True)])
def test_a_monster_sees_from_its_eye_height_over_a_low_wall_and_not_through_a_floor(hall, at, target, senses, sees):
    assert hall(idle("look"), at, target, senses=senses).step()["target"] == ("p" if sees else "")


def test_one_enemy_in_view_is_found_among_many_that_are_not(hall):
    match = hall(idle("counted", when="enemy.count == 1"), (4, 5, 0), (12, 5, 0))
    for i in range(60):
        match.target((3 + i / 30, 5, 3), id=f"above{i}")
    decision = match.step()
    assert (decision["target"], decision["state"]) == ("p", "counted")


@pytest.mark.parametrize("at, target", [((9, 5, 0), (15, 5, 0)), ((7, 5, 3), (15, 5, 0)), ((15, 5, 0), (7, 5, 3))])
def test_what_a_monster_sees_it_can_shoot(hall, at, target, dt):
    match = hall(use("gun"), at, target, dt, skills=[gun(cooldown=9, muzzle=0.5)])
    match.run(1.5)
    impact, = match.happened("impact")
    assert match.player["hp"] == 90 and impact["position"]["y"] == pytest.approx(target[2] + 1, abs=0.25)
    assert math.dist(xzy(match.happened("fire")[0]["position"]), (*at[:2], at[2] + 1)) == pytest.approx(0.5)


@pytest.mark.parametrize("start, velocity, burst, hurt", [
    ((5, 5, 0.5), (20, 0, 0), (10, 5, 0.5), False), ((5, 5, 1), (20, 0, 0), (14.5, 5, 1), True),
    ((5, 9, 1), (20, 0, 0), (20, 9, 1), False), ((11, 5, 0), (20, 0, 0), (14.5, 5, 0), True),
    ((15, 5, 9), (0, 0, -20), (15, 5, 2.2), True), ((4, 5, 9), (0, 0, -20), (4, 5, 2.999), False),
    ((9, 5, 2.5), (20, 0, 0), None, False)])
def test_a_games_own_shot_flies_straight_through_space(hall, start, velocity, burst, hurt, dt):
    match = hall(idle("look"), (1, 1, 0), (15, 5, 0), dt)
    match.snapshot["projectiles"] = [{"id": "s", "team": "monsters", "damage": 5, "position": vector(start, "xz"),
                                      "velocity": vector(velocity, "xz")}]
    match.run(1.2)
    assert [xzy(event["position"]) for event in match.happened("impact")] == [pytest.approx(burst)] * bool(burst)
    assert match.player["hp"] == 100 - 5 * hurt


def test_splash_on_a_ceiling_hurts_those_under_it_and_not_those_above(hall):
    match = hall(idle("look"), (25, 5, 0), (4, 7, 0))
    above = match.target((4, 7, 3), id="above", hp=100)
    match.snapshot["projectiles"] = [{"id": "s", "team": "monsters", "damage": 5, "splash": 3, "velocity": {"y": 30},
                                      "position": vector((4, 5, 1), "xz")}]
    match.step()
    assert (match.player["hp"], above["hp"]) == (95, 100)


def test_a_chase_that_stops_short_ends_where_it_sees_over_a_wall(hall):
    match = hall(node("chase", stop_at=5), (1, 5, 0), (13, 5, 0), senses={"sight": 20})
    match.run(3)
    assert match.where() == pytest.approx((8, 5), abs=0.01)


def test_a_monster_hunts_through_a_real_dungeon_with_its_feet_on_the_floor(prowl):
    prowl.store("maps", "dungeon", real_file("levels/dungeon.obj").read_bytes(), query("level-obj"))
    match = Match(prowl, "dungeon", 0.25, "xz")
    brain = rules(use("hit", when="target.distance < 2"), node("chase"))
    match.agent(prowl.store("monsters", "hunter", monster(brain, skills=[melee()])), (42, 0, 10), target="p")
    match.target((19, -72, 15.5), hp=10)
    trail = []
    while match.player["hp"] > 0:
        decision = match.step()
        trail += map(xzy, decision.get("via", []) + [decision["position"]])
        assert match.time < 40

    def raised(point, by):
        return (*point[:2], point[2] + by)
    assert all(prowl.sight("dungeon", [(raised(a, 1), raised(b, 1)) for a, b in zip(trail, trail[1:])], "xz"))
    assert not any(prowl.sight("dungeon", [(raised(point, 0.5), raised(point, -0.5)) for point in trail], "xz"))


@pytest.mark.parametrize("height, is_hit", [(0.3, False), (2, True)])
def test_a_scripted_attack_goes_by_the_monsters_height(prowl, hall, height, is_hit):
    start = hall(idle("crouch"), (11, 10), (5, 10), height=height).snapshot
    scripts = [{"target": "p", "attack": {"damage": 1, "range": 9}}]
    assert prowl.simulate(snapshot=start, duration=1, scripts=scripts)["runs"][0]["damage_taken"] == is_hit
