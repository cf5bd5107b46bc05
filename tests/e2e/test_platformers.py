"""`"mode": "platform"`, case by case, and side-scrollers at ledges."""

import math
from itertools import combinations

import pytest
from match import Match, box, gun, melee, monster, obstacles, outline, path, rules, stretches, use
from service import ground, vector
from side_views import SEES_ALL, Level, flights, hopper, kind_of, match_on

IDLE = {"do": "idle"}
CHASE = {"do": "chase"}

PIT = Level("""
    ..............
    ..............
    ..............
    #####...######
    #####...######
    #####...######
    #####...######""")

TOWER = Level("""
    ............
    ............
    #####H######
    .....H......
    .....H......
    .....H......
    .....H......""")

SHELVES = Level("""
    ..........
    ..........
    ==========
    ..........
    ==========
    ..........""")


def go_to(x, y, **fields):
    return {"do": "move_to", "position": {"x": x, "y": y}, "arrive": 0.01, **fields}


def kinds(decisions):
    return [kind for kind in stretches([{"kind": kind_of(decision)} for decision in decisions], "kind") if kind]


def islands(*more, **fields):
    """Two platforms with their tops at y = 0, and a pit with no bottom from x = 10 to 13."""
    return obstacles(box(0, -1, 10, 0), box(13, -1, 25, 0), *more, **fields)


def ground_of_length(length, **fields):
    return obstacles(box(0, -1, length, 0), **fields)


def test_it_falls_by_its_gravity_and_lands(prowl, dt):
    match = match_on(prowl, islands(), hopper(IDLE, gravity=10), (5, 20.4), dt)
    decision = match.run(0.6)[-1]
    assert match.where() == pytest.approx((5, 20.4 - 5 * 0.36))
    assert decision["link"] == {"id": "", "kind": "fall", "progress": pytest.approx(0.3)}
    match.until(lambda decision: decision["link"]["progress"] == 1)
    assert match.time == match.tick_of(2) and match.where() == (5, 0.4)
    assert "link" not in match.step()


def test_it_falls_into_a_pit_for_ever(prowl):
    match = match_on(prowl, islands(), hopper(), (11.5, 3), dt=10)
    match.target((5, 0.5))
    match.run(1000)
    assert match.where() == (11.5, -1e7) and kind_of(match.step()) == "fall"


def test_it_stands_on_an_obstacle_and_falls_when_that_is_removed(prowl):
    match = match_on(prowl, islands(), hopper(IDLE), (5, 5))
    match.snapshot["obstacles"] = [{"points": outline(box(4, 2, 6, 3)), "one_way": True}]
    match.run(1)
    assert match.where() == (5, 3.4)
    match.snapshot["obstacles"] = []
    match.run(1)
    assert match.where() == (5, 0.4)


@pytest.mark.parametrize("y", [0, -0.05, 0.38, 0.43])
def test_a_body_that_is_posted_by_its_feet_or_a_little_off_the_ground_stands(prowl, y):
    match = match_on(prowl, islands(), hopper(rules({**CHASE, "when": "target.exists"}, IDLE)), (5, y))
    assert [decision["speed"] for decision in match.run(0.3)] == [0, 0, 0]
    match.target((8, 0))
    assert kinds(match.run(1)) == [] and match.where() == pytest.approx((7.2, 0.4), abs=0.02)


@pytest.mark.parametrize("up", [1, -1])
def test_it_jumps_a_pit_and_a_long_tick_has_the_arc_in_via(prowl, up):
    match = match_on(prowl, PIT, hopper(go_to(12, up * 4.4)), (2, up * 4.4), dt=3, up=up)
    decision = match.step()
    assert match.where() == pytest.approx((12, up * 4.4), abs=0.011)
    assert decision["link"] == {"id": "", "kind": "jump", "progress": 1}
    assert decision["facing"] == {"x": 1, "y": 0, "z": 0}
    arc = [ground(point) for point in decision["via"]]
    assert len(arc) > 8 and (arc[0][0], arc[-1][0]) == (5, 8)
    assert [up * y for _, y in arc] == pytest.approx([4.4 + (x - 5) * (8 - x) / 3 for x, _ in arc], abs=1e-6)


@pytest.mark.parametrize("gap, climb, crosses", [(4, 0, True), (4.1, 0, False), (0, 2, True), (0, 2.1, False),
                                                 (4, 2, True), (4, -30, True), (4.1, -30, False)])
def test_the_limits_are_the_gap_and_the_height_that_it_clears(prowl, gap, climb, crosses):
    level = obstacles(box(0, -40, 10, 0), box(10 + gap, -40, 30, climb))
    match = match_on(prowl, level, hopper(go_to(20, climb + 0.4)), (5, 0.4))
    match.run(6)
    assert (match.where()[0] > 19) == crosses
    assert match.where()[1] == pytest.approx(climb + 0.4 if crosses else 0.4)


def test_a_walk_that_no_route_finishes_fails_at_the_ledge_and_the_trace_says_why(prowl):
    match = match_on(prowl, islands(), hopper(go_to(20, 0.4), jump_distance=2), (8, 0.4))
    match.snapshot["explain"] = True
    trace = match.run(0.5)[-1]["trace"]
    assert match.where() == (10, 0.4) and trace["goal_cut_off"]
    assert "no route reaches its goal" in [step.get("detail") for step in trace["steps"]]


def test_it_walks_slopes_and_low_steps_at_its_speed(prowl):
    hill = [(0, -1), (30, -1), (30, 0), (22, 0), (18, 3), (15, 3), (15, 2.85), (14.8, 2.85), (14.8, 2.7), (9, 2.7),
            (5, 0), (0, 0)]
    match = match_on(prowl, obstacles(hill), hopper(go_to(28, 0.4), jump_height=0), (1, 0.4))
    decisions = match.run(7)
    assert kinds(decisions) == [] and match.where()[0] == pytest.approx(28, abs=0.011)
    assert [decision["speed"] for decision in decisions[:55]] == pytest.approx([5] * 55, abs=0.01)


@pytest.mark.parametrize("ceiling, passes", [(0.8, True), (0.79, False), (0.3, False)])
def test_it_goes_under_a_ceiling_only_if_it_fits(prowl, ceiling, passes):
    match = match_on(prowl, obstacles(box(0, -1, 20, 0), box(8, ceiling, 9, 9)), hopper(go_to(15, 0.4)), (5, 0.4))
    match.run(3)
    assert (match.where()[0] > 8) == passes


def test_it_slides_off_a_peak_and_jumps_out_of_a_crevice(prowl):
    level = obstacles(box(0, -1, 20, 0), [(5, 0), (6, 0), (5.5, 1.5)], [(6, 0), (7, 0), (6.5, 1.5)])
    match = match_on(prowl, level, hopper(rules({**CHASE, "when": "target.exists"}, IDLE)), (5.6, 4))
    match.run(2)
    assert match.where()[0] == pytest.approx(6, abs=0.01) and "link" not in match.step()
    match.target((12, 0.5))
    match.run(3)
    assert match.distance() < 1


def test_it_jumps_up_and_drops_down_through_one_way_platforms(prowl):
    match = match_on(prowl, SHELVES, hopper(CHASE), (2, 0.4), dt=0.05)
    match.target((7, 4.5))
    assert [kind for kind, _ in flights(match.run(3))] == ["jump"] * 2 and match.where()[1] == 4.4
    match.move(match.player, (2, 0.5))
    assert [kind for kind, _ in flights(match.run(3))] == ["drop"] * 2 and match.where()[1] == 0.4


def test_it_climbs_a_ladder_both_ways_and_walks_over_its_top(prowl):
    match = match_on(prowl, TOWER, hopper(CHASE), (1, 0.4))
    match.target((10, 5.5))
    decisions = match.run(3)
    progress = [decision["link"]["progress"] for decision in decisions if "link" in decision]
    assert kinds(decisions) == ["ladder"] and progress == sorted(progress) and progress[-1] == 1
    assert match.distance() < 1
    match.move(match.player, (1, 5.5))
    assert kinds(match.run(2)) == [] and match.distance() < 1
    match.move(match.player, (5.5, 2))
    assert kinds(match.run(3)) == ["ladder"] and match.where() == pytest.approx((5.5, 2.9), abs=0.01)


def test_a_forbidden_ladder_is_not_climbed_and_is_no_wall(prowl):
    match = match_on(prowl, TOWER, hopper(CHASE, forbid=["ladder"]), (1, 0.4))
    match.target((10, 5.5))
    assert kinds(match.run(3)) == [] and match.where() == (10, 0.4)


@pytest.mark.parametrize("movement, expected", [({}, "drop"), ({"forbid": ["drop"]}, "ladder"),
                                                ({"costs": {"drop": 20, "jump": 20}}, "ladder")])
def test_costs_and_forbid_choose_between_a_drop_and_a_ladder(prowl, movement, expected):
    level = Level("............ ............ ..###H###### .....H...... .....H...... .....H...... .....H......")
    match = match_on(prowl, level, hopper(go_to(1, 0.4), **movement), (3, 5.4))
    assert kinds(match.run(4)) == [expected] and match.where()[1] == 0.4


@pytest.mark.parametrize("forbid, end", [(["spikes"], 11), (["spikes", "jump"], 3.6)])
def test_it_keeps_out_of_an_area_that_it_forbids(prowl, forbid, end):
    level = Level("............ ............ ............ ............ ....^^......")
    match = match_on(prowl, level, hopper(go_to(11, 0.4), forbid=forbid), (1, 0.4), dt=0.02)
    match.run(3)
    assert match.where() == pytest.approx((end, 0.4), abs=0.011)
    assert min(level.room(*point, "^") for point in match.trails["m"]) >= 0.399


def test_it_walks_out_of_a_forbidden_area_that_it_falls_into(prowl):
    match = match_on(prowl, Level("......... ......... ...^^^..."), hopper(IDLE, forbid=["spikes"]), (4, 2.5))
    match.run(2)
    assert match.where() == pytest.approx((2.6, 0.4))


def test_mud_slows_it_and_costly_mud_is_jumped(prowl, dt):
    level = Level("............ ............ ............ ............ ...mmm......")
    match = match_on(prowl, level, hopper(go_to(11.5, 0.4)), (1, 0.4), dt)
    assert kinds(match.run(2.4)) == [] and match.where() == pytest.approx((10, 0.4))
    match = match_on(prowl, level, hopper(go_to(11.5, 0.4), costs={"mud": 5}), (1, 0.4), dt)
    assert kinds(match.run(2.4)) == ["jump"]


@pytest.mark.parametrize("start, goal, closed, end", [(2, 40, [], 40), (40, 2, [], 35), (2, 40, ["gate"], 10)])
def test_it_takes_the_maps_links(prowl, start, goal, closed, end):
    link = {"id": "gate", "kind": "teleport", "from": vector((8, 1)), "to": vector((38, 3)), "seconds": 0.5,
            "one_way": True}
    level = obstacles(box(0, -1, 10, 0), box(35, -1, 45, 0), links=[link])
    match = match_on(prowl, level, hopper(go_to(goal, 0.4)), (start, 0.4))
    match.snapshot["closed_doors"] = closed
    assert kinds(match.run(4)) == (["teleport", "fall"] if end == 40 else [])
    assert match.where() == pytest.approx((end, 0.4), abs=0.011)


@pytest.mark.parametrize("locked", [[], ["gate"]])
def test_it_asks_for_a_door_to_be_opened_unless_that_is_locked(prowl, locked):
    level = ground_of_length(20, doors=[{"id": "gate", "points": outline(box(10, 0, 11, 6))}])
    match = match_on(prowl, level, hopper(go_to(18, 0.4), opens_doors=True), (7, 0.4))
    match.snapshot.update(closed_doors=["gate"], locked_doors=locked)
    match.run(2)
    assert match.where() == pytest.approx((9.6, 0.4))
    assert {event["name"] for event in match.happened("open_door")} == {"gate"} - set(locked)
    match.snapshot["closed_doors"] = []
    match.run(2)
    assert match.where()[0] > 17.9


def test_no_rule_cuts_a_jump_short_and_a_skill_waits_for_the_landing(prowl):
    brain = rules(use("hit"), go_to(20, 0.4))
    match = match_on(prowl, islands(), hopper(brain, skills=[melee(range=5)]), (9.9, 0.4), dt=0.05)
    match.snapshot["explain"] = True
    match.until(lambda decision: kind_of(decision) == "jump")
    match.target((14, 0.5))
    steps = match.step()["trace"]["steps"]
    assert "it is in the air or on a link, and waits until it lands" in [step.get("detail") for step in steps]
    decision = match.until(lambda _: match.happened("skill"))
    assert decision["link"]["progress"] == 1 and match.where() == (13, 0.4)


def test_an_agent_that_is_knocked_off_its_arc_or_meets_a_new_obstacle_falls(prowl):
    for knocks in (True, False):
        match = match_on(prowl, islands(), hopper(go_to(20, 0.4)), (9.9, 0.4), dt=0.05)
        match.run(0.15)
        if knocks:
            match.move(match.me, (6, 3))
        else:
            match.snapshot["obstacles"] = [{"points": outline(box(12.5, -1, 13, 9))}]
        assert kinds(match.run(0.4))[-1] == "fall"
        assert match.where()[0] == pytest.approx(6 if knocks else 12.1, abs=0.01)


def test_an_agent_that_an_obstacle_lands_on_gets_out(prowl):
    for low in (0, 0.6):
        match = match_on(prowl, islands(), hopper(IDLE), (5, 0.4))
        match.snapshot["obstacles"] = [{"points": outline(box(4, low, 7, 4))}]
        match.run(1.5)
        assert match.where()[0] < 3.66 and match.where()[1] == 0.4


def test_it_does_not_follow_a_player_who_jumps_over_a_pit_into_the_pit(prowl):
    match = match_on(prowl, PIT, hopper(CHASE), (3, 4.4), dt=0.05)
    match.target((5, 4.5))
    for tick in range(60):
        share = min(tick / 20, 1)
        match.move(match.player, (5 + 4 * share, 4.5 + 6 * share * (1 - share)))
        assert match.step()["action"] == "chase" and match.where()[1] >= 4.4
    assert match.distance() < 1


def test_reachable_holds_while_the_player_jumps(prowl):
    brain = rules({**IDLE, "name": "near", "when": "target.reachable"}, {**IDLE, "name": "far"})
    match = match_on(prowl, islands(box(40, -1, 50, 0)), hopper(brain), (2, 0.4))
    match.target((10, 0.5))
    states = []
    for place in [(10, 0.5), (11, 2), (12, 2), (13, 0.5), (45, 0.5)]:
        match.move(match.player, place)
        states.append(match.step()["state"])
    assert states == ["near"] * 4 + ["far"]


def test_a_shooter_climbs_level_with_a_player_that_it_cannot_reach(prowl):
    level = obstacles(box(0, -1, 10, 0), box(8, 0, 10, 2), box(18, -1, 25, 2))
    match = match_on(prowl, level, hopper(rules(use("gun"), CHASE), skills=[gun(range=12)]), (2, 0.4))
    match.target((20, 2.5))
    match.until(lambda _: match.happened("damage"), 6)
    assert match.where()[1] == 2.4


def test_it_flees_over_a_pit_and_stops_at_the_last_ledge(prowl):
    match = match_on(prowl, islands(), hopper({"do": "flee", "distance": 12}), (7, 0.4))
    match.target((4, 0.5))
    assert kinds(match.run(4)) == ["jump"] and match.distance() == pytest.approx(12, abs=0.05)
    match.move(match.player, (15, 0.5))
    match.run(4)
    assert match.where() == (25, 0.4)


def test_it_keeps_its_distance(prowl):
    match = match_on(prowl, islands(), hopper({"do": "keep_distance", "min": 4, "max": 6}, skills=[]), (2, 0.4))
    match.target((22, 0.4))
    match.run(4)
    assert match.where() == pytest.approx((16, 0.4), abs=0.05)
    match.move(match.player, (18.5, 0.4))
    match.run(1)
    assert match.where() == pytest.approx((14.5, 0.4), abs=0.05)


def test_it_wanders_to_other_platforms_but_never_where_it_could_not_come_back_from(prowl):
    match = match_on(prowl, PIT, hopper({"do": "wander", "radius": 8}), (4, 6), dt=0.25)
    match.run(40)
    xs, ys = zip(*match.trails["m"])
    assert min(ys) == 4.4 and min(xs) < 3 and 9 < max(xs) <= 12


def test_it_investigates_a_noise_and_returns_to_the_ground_under_its_home(prowl):
    brain = rules({"do": "investigate"}, {"do": "return_home", "arrive": 0.1})
    definition = {**hopper(brain), "senses": {"hearing": 50}}
    match = match_on(prowl, TOWER, definition, (1, 3))
    match.snapshot["noises"] = [{"position": vector((10, 6))}]
    match.until(lambda _: math.dist(match.where(), (10, 5.4)) < 0.51, 5)
    match.run(5)
    assert match.where() == pytest.approx((1.1, 0.4), abs=0.01)


RUSH = {"name": "rush", "type": "rush", "range": 6, "distance": 12, "damage": 5, "speed_factor": 3}


@pytest.mark.parametrize("movement", [{"mode": "platform"}, {"axis": "x"}])
def test_a_rush_stops_at_a_ledge_and_does_not_start_across_a_pit(prowl, movement):
    definition = monster(rules(use("rush"), IDLE), radius=0.4, senses=SEES_ALL, skills=[RUSH], movement=movement)
    match = match_on(prowl, islands(), definition, (3, 0.4))
    match.target((7, 0.5))
    match.until(lambda _: match.happened("damage"))
    match.move(match.player, (14, 0.5))
    match.run(3)
    assert match.where() == (10, 0.4) and len(match.happened("skill")) == 1


def test_agents_queue_at_a_ladder_and_behind_the_one_that_has_got_to_the_player(prowl):
    match = match_on(prowl, TOWER, hopper(CHASE), (4, 0.4), dt=0.05)
    for number, x in enumerate([1, 2, 3, 8, 9]):
        match.agent("jumper", (x, 0.4), id=f"m{number}")
    match.target((11.5, 5.5))
    for _ in range(120):
        match.step()
        climbers = [match.where(id) for id, decision in match.decisions.items() if kind_of(decision) == "ladder"]
        assert all(math.dist(*pair) > 0.7 for pair in combinations(climbers, 2))
    places = sorted(map(match.where, match.trails))
    assert [y for _, y in places] == [5.4] * 6
    assert [x for x, _ in places] == pytest.approx([6.6 + 0.8 * number for number in range(6)], abs=0.1)


def test_agents_that_jump_after_one_another_do_not_end_in_a_pile(prowl):
    match = match_on(prowl, islands(), hopper(CHASE), (9, 0.4), dt=0.05)
    for number in range(5):
        match.agent("jumper", (8 - number, 0.4), id=f"m{number}")
    match.target((18.5, 0.5))
    match.run(8)
    xs = sorted(match.where(id)[0] for id in match.trails)
    assert xs[0] >= 13 and min(b - a for a, b in zip(xs, xs[1:])) > 0.7


def test_agents_that_meet_head_on_at_a_ladder_pass(prowl):
    ends = [(1, 0.4), (10, 5.4)]
    match = match_on(prowl, TOWER, hopper({"do": "patrol"}), ends[0])
    match.snapshot["agents"].clear()
    for number in range(8):
        x, y = ends[number % 2]
        route = prowl.store("paths", f"to{number % 2}", path([ends[1 - number % 2]], mode="once"))
        match.agent("jumper", (x + 0.4 * (number - 1) * (-1) ** number, y), id=f"m{number}", path=route)
    match.run(8)
    assert [match.where(f"m{number}")[1] for number in range(8)] == [5.4, 0.4] * 4


def test_a_dead_agent_falls_and_a_paused_one_keeps_its_link(prowl):
    match = match_on(prowl, islands(), hopper(IDLE), (5, 6))
    link = match.step()["link"]
    assert prowl.tick({**match.snapshot, "paused": True})["agents"][0]["link"] == link
    match.me["hp"] = 0
    match.run(1)
    assert match.where() == (5, 0.4)


@pytest.mark.parametrize("count, spread", [(6, 6), (20, 0)])
def test_an_encounter_spawns_platformers_on_the_ground(prowl, count, spread):
    prowl.store("maps", "side", islands(areas=[{"kind": "spikes", "points": outline(box(5, 0, 6, 0.5))}]))
    prowl.store("monsters", "jumper", hopper(IDLE, forbid=["spikes"]))
    group = {"monster": "jumper", "count": count, "spread": spread, "position": vector((9, 5))}
    match = Match.of_encounter(prowl, prowl.store("encounters", "side", {"map": "side", "groups": [group]}))
    xs = sorted(match.where(id)[0] for id in match.trails)
    assert len(xs) == count and min(b - a for a, b in zip(xs, xs[1:])) >= 0.8
    assert not any(10 < x < 13 or 4.61 < x < 6.39 for x in xs)
    match.step()
    assert {(match.where(id)[1], decision["speed"]) for id, decision in match.decisions.items()} == {(0.4, 0)}
    prowl.delete("/v1/encounters/side").expect(200, 204)


@pytest.mark.parametrize("movement, columns", [({"mode": "fly"}, {1}), ({}, {0, 2}), ({"forbid": ["mud"]}, {0})])
def test_a_monster_spawns_only_where_it_may_be(prowl, movement, columns):
    prowl.store("maps", "lake", {"plane": "xy", "grid": {"rows": [".~m"], "cell": 4, "legend": {"m": {"kind": "mud"}}}})
    prowl.store("monsters", "visitor", monster(IDLE, movement=movement))
    group = {"monster": "visitor", "position": vector((7, 2))}
    match = Match.of_encounter(prowl, prowl.store("encounters", "lake", {"map": "lake", "groups": [group]}))
    assert match.where()[0] // 4 in columns


def test_a_platformer_walks_on_a_navmesh(prowl):
    square = {"vertices": outline(box(0, 0, 9, 9)), "indices": [0, 1, 2, 0, 2, 3]}
    match = match_on(prowl, {"plane": "xy", "navmesh": square}, hopper(go_to(7, 8)), (1, 1))
    assert kinds(match.run(3)) == [] and match.where() == pytest.approx((7, 8), abs=0.011)


def side_scroller(prowl, level, start, goal):
    match = match_on(prowl, level, monster(go_to(goal, 0), movement={"axis": "x"}), start)
    match.run(5)
    return match.where()


@pytest.mark.parametrize("y, end", [(0.5, 10), (0, 9.5), (2, 20)])
def test_a_side_scroller_stops_at_a_ledge_only_if_it_stands_on_the_wall(prowl, y, end):
    assert side_scroller(prowl, islands(), (2, y), 20) == pytest.approx((end, y), abs=0.011)


def test_a_one_way_platform_holds_a_side_scroller_up(prowl):
    level = islands()
    level["obstacles"].append({"points": outline(box(10, -0.2, 13, 0)), "one_way": True})
    assert side_scroller(prowl, level, (2, 0.5), 40) == (25, 0.5)
    assert side_scroller(prowl, level, (11, 0.5), -5) == (0, 0.5)
