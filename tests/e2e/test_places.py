"""Picks among places, case by case. tests/api/test_places.c holds them against brute force."""

import os
import random

import pytest
from levels import block, obj
from match import Match, box, emit, grid, gun, idle, monster, node, obstacles, outline, selector, sequence, use
from navmeshes import navmesh, slab
from service import vector
from side_views import SEES_ALL, Level

SEEDS = 10 * int(os.environ.get("PROWL_TEST_SEEDS", 12))
COVER = {"where": "not sees(target, it)", "score": "-it.route_distance"}
PILLAR = box(5, 2, 6, 3)
AROUND_PILLAR = [slab(-9, -9, 20, 1.5), slab(-9, 3.5, 20, 12), slab(-9, 1.5, 4.5, 3.5), slab(6.5, 1.5, 20, 3.5)]
ROOMS = ["....#....", "....#....", "....#....", "....#....", "....#...."]


def pick(within=12, **fields):
    return node("pick", **{"as": "spot", "among": "places", "within": within, **fields})


def goes_to(*picks, radius=0.4, **movement):
    walk = node("move_to", on="spot", arrive=0.05)
    return monster(selector(sequence(*picks, walk, idle("there")), idle("nowhere")), radius=radius,
                   senses=SEES_ALL, movement={"speed": 5, **movement})


def match_with(prowl, level, definition, start, threat, dt=0.1, query="", **fields):
    plane = "xz" if query else level["plane"]
    match = Match(prowl, prowl.store("maps", "site", level, query), dt, plane, **fields)
    match.agent(prowl.store("monsters", "hider", definition), start, target="p")
    match.target(threat)
    return match


def picked(prowl, level, start, threat, movement=None, snapshot=None, radius=0.4, query="", **fields):
    """The place, as (x, y, z, route_distance); None if the pick fails."""
    reads = [emit(name, amount=f"spot.{name}") for name in ("x", "y", "z", "route_distance")]
    brain = selector(sequence(pick(**fields), *reads, idle("found")), idle("nowhere"))
    match = match_with(prowl, level, monster(brain, radius=radius, senses=SEES_ALL, movement=movement or {}), start,
                       threat, query=query, **snapshot or {})
    match.step()
    return tuple(event["amount"] for event in match.happened("custom")) or None


def is_shot_at(prowl, match):
    """Whether a sentry in the threat's place sees the agent, or hurts it."""
    sentry = monster(selector(use("gun"), idle("watch")), skills=[gun(speed=40)], senses={"sight": 100})
    match.snapshot["agents"].append({"id": "s", "monster": prowl.store("monsters", "sentry", sentry), "hp": 100,
                                     "team": "players", "position": match.player["position"]})
    match.run(0.9)
    return bool(match.decisions["s"].get("target") or match.happened("damage"))


SITES = {
    "outline": (obstacles(PILLAR), "", {}),
    "grid": (grid(*["." * 12] * 2, ".....#......", *["." * 12] * 3), "", {}),
    "posted": ({"plane": "xy"}, "", {"obstacles": [{"points": outline(PILLAR)}]}),
    "navmesh": (navmesh(AROUND_PILLAR), "", {}),
    "raw": (obj([slab(-9, -9, 20, 12), *block(5, 1.8, 6, 3.2, 4)]), "?format=level-obj", {}),
}


@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("movement", [{}, {"mode": "fly"}, {"forward_only": True, "turn_rate": 360}], ids=str)
def test_an_agent_that_goes_behind_a_pillar_is_not_seen_or_shot(prowl, site, movement, dt):
    level, query, fields = SITES[site]
    match = match_with(prowl, level, goes_to(pick(**COVER), **movement), (3, 5), (0.5, 2.3), dt, query, **fields)
    match.until_state("there", 5)
    assert 6 < match.where()[0] < 9
    assert not is_shot_at(prowl, match)


def test_the_sentry_of_these_tests_shoots_an_agent_in_the_open(prowl):
    match = match_with(prowl, obstacles(PILLAR), goes_to(pick()), (3, 5), (0.5, 2.3))
    assert is_shot_at(prowl, match) and match.where() == (3, 5)


def test_a_pillar_exactly_a_body_wide_is_cover_and_a_thinner_one_is_not(prowl):
    level = obstacles(PILLAR)
    assert picked(prowl, level, (3, 5), (-900, 2.5), radius=0.5, **COVER)[:2] == pytest.approx((6.5, 2.5), abs=0.01)
    assert picked(prowl, level, (3, 5), (-900, 2.5), radius=0.52, **COVER) is None


def test_the_long_shadow_of_a_pillar_out_of_range_is_cover(prowl):
    x, y, *_ = picked(prowl, obstacles(box(-30, 0.6, -29, 1.4)), (0, 5), (-200, 1), within=6, **COVER)
    assert abs(y - 1) < 0.1 and abs(x) < 3


def test_open_ground_a_fence_and_a_low_wall_are_no_cover(prowl):
    fence = {"plane": "xy", "obstacles": [{"points": outline(box(5, 0, 6, 5)), "see_through": True}]}
    low_wall = obj([slab(-9, -9, 20, 12), *block(5, 0, 6, 5, 1.2)])
    assert picked(prowl, {"plane": "xy"}, (3, 5), (0, 2), **COVER) is None
    assert picked(prowl, fence, (3, 5), (0, 2), **COVER) is None
    assert picked(prowl, low_wall, (3, 5), (0, 2), query="?format=level-obj", **COVER) is None


def test_an_agent_in_cover_stays_where_it_is(prowl):
    assert picked(prowl, obstacles(PILLAR), (8.123, 2.6), (0.5, 2.3), **COVER) == (8.123, 2.6, 0, 0)


def test_the_pick_holds_still_while_the_agent_walks_to_it(prowl):
    level, places = obstacles(box(5, 0, 6, 5)), set()
    for step in range(12):
        places.add(picked(prowl, level, (0.1 + step / 5, 9 - step / 7), (-4, 2), **COVER)[:2])
    assert len(places) == 1


def test_a_place_must_be_within_the_agents_own_reach(prowl):
    def beyond_wall(level, **fields):
        return picked(prowl, level, (1, 2.5), (1, 1), where="it.x > 5", score="-it.route_distance", **fields)

    gap = grid(*ROOMS[:2], "." * 9, *ROOMS[3:])
    door = {**gap, "doors": [{"id": "d", "points": outline(box(4, 2, 5, 3))}]}
    water = {**gap, "areas": [{"kind": "water", "points": outline(box(4, 2, 5, 3))}]}
    link = {**grid(*ROOMS), "links": [{"id": "l", "from": vector((3, 2.5)), "to": vector((6, 2.5))}]}
    assert beyond_wall(gap, radius=0.5) and not beyond_wall(gap, radius=0.51)
    assert not beyond_wall(grid(*ROOMS)) and beyond_wall(link)
    assert beyond_wall(water) and not beyond_wall(water, movement={"forbid": ["water"]})
    assert not beyond_wall(door, snapshot={"closed_doors": ["d"]})
    assert beyond_wall(door, snapshot={"closed_doors": ["d"]}, movement={"opens_doors": True})


def test_a_place_is_on_a_storey_that_the_agent_can_reach(prowl):
    floors = [slab(0, 0, 10, 6), slab(0, 0, 10, 4, 3)]
    ramp = [slab(10, 4, 14, 6, 0, 1.5), slab(14, 0, 16, 6, 1.5), slab(10, 0, 14, 2, 3, 1.5)]
    assert picked(prowl, navmesh(floors), (2, 2, 0), (1, 1), within=5, score="it.y")[1] == 0
    _, height, _, route = picked(prowl, navmesh(floors + ramp), (2, 2, 0), (1, 1), within=5, score="it.y")
    assert height == 3 and route > 18


def test_a_flyers_altitude_does_not_count_toward_the_range(prowl):
    flyer = {"mode": "fly", "altitude": 5}
    assert picked(prowl, navmesh([slab(0, 0, 10, 6)]), (2, 2, 5), (1, 1), flyer, within=2, score="it.x")[:2] == (4, 0)


def test_a_range_with_too_many_places_to_list_still_gives_the_nearest_cover(prowl):
    trees = grid(*("".join("#."[x % 3 > 0 or y % 3 > 0] for x in range(150)) for y in range(150)))
    assert picked(prowl, trees, (76.5, 76.5), (77.1, 82), within=1000, **COVER)[3] < 3


def test_an_agent_peeks_from_just_beside_its_cover(prowl):
    *_, route = picked(prowl, obstacles(box(5, -20, 6, 3.3)), (6.5, 2.5), (-5, 3), within=16,
                       where="sees(it, target)", score="-it.route_distance")
    assert route < 1.6


def test_cover_is_from_every_pick_that_the_condition_names(prowl):
    """The two pillars' shadows cross in a small patch, and neither looker is the target."""
    def lookout(name, tag):
        return node("pick", **{"as": name, "among": "objects", "within": 999, "where": f"tagged(it, {tag})"})

    hide = pick(where="not sees(west, it) and not sees(south, it)", score="-it.route_distance")
    match = match_with(prowl, obstacles(box(2, 4.3, 3, 6.3), box(6.3, 0, 8.3, 1)),
                       goes_to(lookout("west", "w"), lookout("south", "s"), hide), (10, 9), (12, 12))
    match.object((-90, 5.3), "west", tags=["w"])
    match.object((7.3, -90), "south", tags=["s"])
    match.until_state("there", 5)
    assert match.where() == pytest.approx((7.3, 5.3), abs=0.75)


def test_a_side_scroller_keeps_to_its_line_and_stops_at_walls(prowl):
    level = obstacles(box(5, -1, 6, 3))
    assert picked(prowl, level, (0, 0.3), (-3, 0.3), {"axis": "x"}, score="it.x + it.y")[:2] == (4.5, 0.3)


def test_a_platformer_jumps_a_crate_to_hide_behind_it(prowl, dt):
    level = Level("""
        ............
        ............
        ............
        ............
        ......#.....
        ############""")
    match = match_with(prowl, level.document(), goes_to(pick(**COVER), mode="platform"), (4, 1.4), (1, 1.5), dt)
    match.until_state("there", 5)
    assert 7.3 < match.where()[0] < 8.5 and match.where()[1] == 1.4
    assert not is_shot_at(prowl, match)


def test_a_platformer_has_no_place_in_a_pit_that_it_cannot_leave(prowl):
    level = Level("\n".join(["." * 9] * 3 + ["###...###"] * 8))
    assert picked(prowl, level.document(), (1, 8.4), (8, 8.5), {"mode": "platform"}, score="-it.y")[1] == 8.4


@pytest.mark.parametrize("within", [0, 1e-6, 1e6])
def test_any_range_has_places(prowl, within):
    x, *_ = picked(prowl, {"plane": "xy"}, (0, 0), (1, 1), within=within, score="it.x")
    assert 0.7 * within - 1e-6 <= x <= within


MEASURES = ["it.route_distance", "it.distance", "it.angle", "it.x", "it.y", "it.z", "distance(target, it)",
            "distance(it, home)", "distance(it, clue)", "off_facing(target, it)", "off_facing(it, target)",
            "angle(self, target, it)", "angle(it, target, self)", "angle(target, it, self)", "angle(it, it, clue)",
            "random(0, 9)", "target.distance", "0", "4", "11", "60"]
TESTS = ["sees(target, it)", "not sees(target, it)", "sees(it, target)", "sees(self, it)", "it.visible", "chance(0.5)"]


def random_number(chance, depth):
    if depth == 0:
        return chance.choice(MEASURES)
    form = chance.choice(["({} + {})", "({} - {})", "({} * {})", "({} / {})", "min({}, {})", "max({}, {})", "(-{})",
                          "(-{})", "abs({} - {})", "clamp({}, 2, {})", "random({}, {})", "({} - 9 * ({test}))"])
    return form.format(*(random_number(chance, chance.randrange(depth)) for _ in range(2)), test=random_test(chance, 0))


def random_test(chance, depth):
    if depth > 0:
        form = chance.choice(["({} and {})", "({} and {})", "({} or {})", "not ({} or {})"])
        return form.format(*(random_test(chance, chance.randrange(depth)) for _ in range(2)))
    comparison = chance.choice(["<", ">", "<=", "!="]).join(chance.sample(MEASURES, 2))
    return chance.choice([comparison, chance.choice(TESTS)])


def random_site(chance):
    """A map, with floor for an agent at (12.5, 12.5) and for a threat at (14.5, 9.5)."""
    def is_floor(x, y, side):
        return chance.random() > 0.1 or (x, y) in ((12, 12), (14 // side * side, 9 // side * side))

    if chance.random() < 0.7:
        return grid(*("".join("#."[is_floor(x, y, 1)] for x in range(24)) for y in range(24)),
                    plane=chance.choice(["xy", "xz"]))
    return navmesh([slab(x, y, x + 3, y + 3, (x - 12.5) / 4, (x - 9.5) / 4)
                    for x in range(0, 24, 3) for y in range(0, 24, 3) if is_floor(x, y, 3)])


def test_the_search_finds_the_best_of_all_the_places_that_a_trace_scores(prowl):
    chosen = 0
    for seed in range(SEEDS):
        chance = random.Random(seed)
        query = {"where": random_test(chance, chance.randrange(3)), "score": random_number(chance, chance.randrange(4)),
                 "around": chance.choice(["self", "target"])}
        match = match_with(prowl, random_site(chance), goes_to(pick(chance.uniform(1, 7), **query)), (12.5, 12.5),
                           (14.5, 9.5), explain=True)
        match.player["facing"] = vector((chance.uniform(-1, 1), 1), match.plane)
        plain = prowl.tick({**match.snapshot, "explain": False})["agents"][0]
        traced = match.step()
        assert traced["memory"] == plain["memory"], seed
        candidates = [found for step in traced["trace"]["steps"] for found in step.get("candidates", [])]
        passing = [found for found in candidates if found.get("passed_over") != "where"]
        if passing:
            chosen += 1
            scores = [float(found["score"]) for found in passing]
            assert "passed_over" not in passing[0] and scores[0] == max(scores), (seed, query)
    assert chosen > SEEDS / 2
