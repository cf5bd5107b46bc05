"""A player who can stand somewhere can be seen and hit there, if nothing solid is between."""

import pytest
from levels import block, obj, query
from match import Match, box, gun, idle, melee, node, obstacles, outline, rules, sequence, use
from navmeshes import navmesh, raised, slab
from service import vector
from walled_field import BITE, CHASE, SORTS, bitten, field, fighter, open_cells

BOW = gun("hit", range=15, speed=20, cooldown=0.5)
EVADER = rules(idle("evade", when="not target.reachable"), BITE, CHASE)


def on(prowl, faces, dt=0.1, **fields):
    return Match(prowl, prowl.store("maps", "mesh", navmesh(faces, **fields)), dt, "xz")


def chase_then(success, failure):
    return node("selector", sequence(CHASE, idle(success)), idle(failure))


def sees(match, at, place):
    fighter(match, idle("look"), at, senses={"sight": 30}).target(place)
    return match.step()["target"] == "p"


@pytest.mark.parametrize("place", [(0.2, 5), (0.2, 0.2), (-0.4, 3)])
def test_a_player_who_hugs_a_wall_is_seen_and_bitten(prowl, dt, place):
    match = fighter(on(prowl, [slab(0.5, 0.5, 9.5, 9.5)], dt), EVADER, (5, 5))
    match.target(place, radius=0.2)
    match.until(lambda _: match.happened("damage"), 3)


@pytest.mark.parametrize("height", [0, 1, 2.5])
@pytest.mark.parametrize("robot, facing", [((6.6, 5), (1, 0)), ((10, 1), (0, 1)), ((10, 0), (0, 1))])
def test_a_robot_shoots_a_player_on_a_crate(prowl, dt, robot, facing, height):
    match = on(prowl, [slab(0, 0, 10, 10)], dt)
    match.agent("guard-robot", robot, facing=vector(facing, "xz"))
    match.target((10.6, 5, height), radius=0.3)
    match.run(0.9)
    assert len(match.happened("fire")) == len(match.happened("damage")) == 1


@pytest.mark.parametrize("at", [(-6, 0), (6, 0), (0, 6), (5, -5)])
def test_a_player_on_a_crate_in_a_room_is_shot_from_every_side_and_shoots_back(prowl, dt, at):
    match = fighter(on(prowl, open_cells([(-1.1, -1.1, 1.1, 1.1)], 10), dt), use("hit"), at, skills=[BOW])
    match.target((0.5, 0, 1), radius=0.3)
    match.snapshot["projectiles"] = [{"source": "p", "damage": 1, "position": match.player["position"],
                                      "velocity": vector((2 * at[0] - 1, 2 * at[1], 0), "xz")}]
    match.run(0.9)
    assert bitten(match) == {"p", "m"}


@pytest.mark.parametrize("height", [0, 0.9, 2])
def test_a_player_who_hugs_the_far_side_of_a_thin_wall_is_not_seen(prowl, height):
    assert not sees(on(prowl, [slab(0, 0, 10, 10), slab(11.2, 0, 20, 10)]), (9, 5), (10.9, 5, height))


@pytest.mark.parametrize("gap, rise, is_ledge", [(0, 1, True), (1, 1, True), (1, 0.6, True), (2, 3, True),
                                                 (1, 0.4, False), (1, 0, False), (4, 2, False)])
@pytest.mark.parametrize("downward", [False, True])
def test_a_ledge_is_seen_and_shot_across(prowl, dt, gap, rise, is_ledge, downward):
    match = on(prowl, [slab(0, 0, 10, 10), slab(10 + gap, 0, 20, 10, rise)], dt)
    ends = [(5, 3, 0), (11 + gap, 6, rise)][::-1 if downward else 1]
    fighter(match, use("hit"), ends[0], skills=[{**BOW, "cooldown": 9}], senses={"sight": 30}).target(ends[1])
    match.run(1.2)
    assert len(match.happened("fire")) == len(match.happened("damage")) == is_ledge
    assert prowl.sight("mesh", [ends], "xz") == [is_ledge]


@pytest.mark.parametrize("skill", [melee(range=2), melee(range=2, box={"ahead": 1, "half": 1})], ids=str)
@pytest.mark.parametrize("rise, can_reach", [(1, True), (-1, True), (3, False)])
def test_a_biter_strikes_across_a_low_ledge(prowl, skill, rise, can_reach):
    match = on(prowl, [slab(0, 0, 10, 10), slab(11, 0, 20, 10, rise)])
    fighter(match, EVADER, (4, 2), skills=[skill]).target((11.2, 6, rise))
    assert (match.run(3)[-1]["state"] != "evade") == bool(bitten(match)) == can_reach


@pytest.mark.parametrize("below, above, is_seen", [((15, 5), (9, 5), True), ((5, 5), (9, 5), False),
                                                   ((10.5, 5), (1, 5), False)])
def test_a_balcony_is_seen_from_the_hall_but_not_through_its_floor(prowl, dt, below, above, is_seen):
    for ends in ([(*below, 0), (*above, 4)], [(*above, 4), (*below, 0)]):
        match = on(prowl, [slab(0, 0, 20, 10), slab(0, 0, 10, 10, 4)], dt)
        fighter(match, use("hit"), ends[0], skills=[{**BOW, "cooldown": 9}], senses={"sight": 30}).target(ends[1])
        match.run(1.2)
        assert len(match.happened("fire")) == len(match.happened("damage")) == is_seen


@pytest.mark.parametrize("thickness", [1.2, 5])
def test_an_upstairs_wall_is_no_ledge_though_a_hall_lies_under_it(prowl, thickness):
    faces = [slab(0, 0, 30, 10), slab(0, 0, 10, 10, 4), slab(10 + thickness, 0, 30, 10, 4)]
    assert not sees(on(prowl, faces), (8, 5, 4), (18, 5, 4))


def test_a_tree_on_a_hillside_is_no_ledge(prowl):
    faces = [[(x, z, x / 2) for x, z, _ in face] for face in open_cells([(-1, -1, 1, 1)], 10)]
    assert not sees(on(prowl, faces), (-4, 0, -2), (4, 0, 2))


@pytest.mark.parametrize("left, height", [(9.5, 0), (10.5, 1)])
def test_an_obstacle_on_either_edge_makes_a_ledge_a_wall(prowl, left, height):
    wall = {"points": raised(box(left, -1, left + 1, 11), height)}
    assert not sees(on(prowl, [slab(0, 0, 10, 10), slab(11, 0, 20, 10, 1)], obstacles=[wall]), (5, 5), (14, 5, 1))


def test_a_player_on_a_ledge_is_found_among_many_behind_a_wall(prowl):
    match = on(prowl, [slab(0, 0, 10, 10), slab(11, 0, 20, 10, 1), slab(-9, 0, -1, 10)])
    for number in range(60):
        match.target((-2, number / 10), id=f"walled{number}")
    assert sees(match, (1, 5), (14, 5, 1))


@pytest.mark.parametrize("skill", [melee(range=3), BOW], ids=str)
def test_a_player_on_a_raw_levels_crate_is_hit(prowl, skill):
    level = prowl.store("maps", "crate", obj([slab(0, 0, 20, 20), *block(9.5, 9.5, 10.5, 10.5, 1)]), query("level-obj"))
    match = fighter(Match(prowl, level, plane="xz"), EVADER, (4, 10), skills=[skill])
    match.target((10, 10, 1))
    match.until(lambda _: match.happened("damage"), 3)


@pytest.mark.parametrize("skill", [melee(), BOW], ids=str)
def test_a_player_who_is_pressed_into_a_wall_is_hit_from_that_side_alone(prowl, skill):
    for at, hurt in [((0, 4), {"p"}), ((7, 0), set())]:
        match = fighter(field(prowl, "flat", [(5, -50, 6, 50)]), at=at, skills=[skill])
        match.target((5.2, 0))
        match.run(3)
        assert bitten(match) == hurt


@pytest.mark.parametrize("sort", SORTS)
def test_an_ogre_reaches_a_player_in_a_corner(prowl, sort):
    match = fighter(field(prowl, sort, half=10), EVADER, radius=2, skills=[melee(range=4)], senses={"sight": 30})
    match.target((9.8, 9.8), radius=0.2)
    assert "evade" not in match.states(40) and bitten(match) == {"p"}


@pytest.mark.parametrize("reach, end", [(4, "arrived"), (2, "failed")])
def test_a_chase_succeeds_just_where_the_target_is_reachable(prowl, reach, end):
    brain = chase_then("arrived", "failed")
    level = prowl.store("maps", "nook", obstacles(box(5, 0.5, 9, 9), box(5, -9, 9, -0.5), box(8, -1, 9, 1)))
    for tree, state in [(brain, end), (EVADER, "bite" if end == "arrived" else "evade")]:
        match = fighter(Match(prowl, level), tree, radius=1, skills=[melee(range=reach)])
        match.target((7.5, 0), radius=0.3)
        assert match.run(7)[-1]["state"] == state


@pytest.mark.parametrize("skills", [[], [melee(range=1.5)]], ids=str)
@pytest.mark.parametrize("platforms, up, can_reach", [([box(-9, 4, 9, 4.5)], 5, False), ([], 5, False),
                                                      ([box(-9, 0.6, 9, 0.7)], 1, False), ([], 1, True)])
def test_a_side_scroller_cannot_reach_a_player_on_the_platform_above(prowl, skills, platforms, up, can_reach):
    level = prowl.store("maps", "platform", obstacles(*platforms, bounds=outline(box(-20, -9, 20, 9))))
    for brain in (chase_then("yes", "no"),
                  rules(idle("yes", when="target.reachable"), idle("no"))):
        match = fighter(Match(prowl, level), brain, skills=skills, movement={"axis": "x"},
                        senses={"through_walls": True})
        match.target((4, up))
        assert match.run(2)[-1]["state"] == ("yes" if can_reach else "no")


@pytest.mark.parametrize("skill, height, can_reach", [(melee(), 1.5, True), (melee(), 8, False), (BOW, 8, True)])
@pytest.mark.parametrize("sort", SORTS)
def test_a_target_overhead_is_reachable_only_by_a_skill(prowl, sort, skill, height, can_reach):
    match = fighter(field(prowl, sort, half=12), EVADER, skills=[skill])
    match.target((4, 0, height))
    assert ("evade" not in match.states(30)) == bool(bitten(match)) == can_reach
