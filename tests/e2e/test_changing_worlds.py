"""Agents among a snapshot's obstacles, over areas and links, and at doors that they open."""

import math
import os
import random

import pytest
from match import Match, box, emit, grid, monster, obstacles, outline, path, selector, sequence
from pytest import approx
from service import vector

DTS = [0.02, 0.1, 0.5]
WALL = box(9, 0, 11, 12)


def go(x, y, z=0, **fields):
    return {"do": "move_to", "position": {"x": x, "y": y, "z": z}, "arrive": 0.01, **fields}


def errand(x, y, z=0, **fields):
    return selector(sequence(go(x, y, z, **fields), emit("arrived"), {"do": "idle"}),
                    sequence(emit("failed"), {"do": "idle"}))


def wall(*corners, **fields):
    return {"points": outline(box(*corners)), **fields}


def area(kind, *corners, **fields):
    return {"kind": kind, "points": outline(box(*corners)), **fields}


def link(name, start, end, **fields):
    return {"id": name, "kind": "ladder", "from": vector(start), "to": vector(end), **fields}


def room(*walls, **fields):
    return obstacles(*walls, bounds=outline(box(0, 0, 20, 12)), **fields)


def as_navmesh(level):
    """The same level, with its bounds as a navmesh."""
    rest = {key: value for key, value in level.items() if key != "bounds"}
    return {**rest, "navmesh": {"vertices": level["bounds"], "indices": [0, 1, 2, 0, 2, 3]}}


def as_grid(level):
    rest = {key: value for key, value in level.items() if key != "bounds"}
    return {**rest, **grid(*["." * 20] * 12)}


@pytest.fixture(params=[dict, as_grid, as_navmesh], ids=["outline", "grid", "navmesh"])
def form(request):
    return request.param


def start(prowl, level, brain, at, dt=0.1, movement=None, **fields):
    return Match.of_brain(prowl, brain, dt, prowl.store("maps", "level", level), at, radius=0.4,
                          movement=movement or {}, **fields)


def finish(match, seconds=60):
    """Returns the errand's outcome."""
    match.until(lambda _: match.emitted(), seconds)
    return match.emitted()[0][0]


def depth_in(corners, point):
    """How far inside the box the point is; below 0 outside it."""
    left, low, right, high = corners
    x, y = max(left - point[0], point[0] - right), max(low - point[1], point[1] - high)
    return -max(x, y) if max(x, y) < 0 else -math.hypot(max(x, 0), max(y, 0))


def deepest(corners, trail):
    return max(depth_in(corners, (a[0] + (b[0] - a[0]) * i / 8, a[1] + (b[1] - a[1]) * i / 8))
               for a, b in zip(trail, trail[1:] or trail) for i in range(9))


def test_a_walker_goes_round_a_wall_that_is_built_in_its_way(prowl, form):
    match = start(prowl, form(room()), errand(18, 6), (2, 6))
    match.run(0.5)
    match.snapshot["obstacles"] = [wall(9, 2, 10, 12)]
    assert finish(match) == "arrived"
    assert deepest((9, 2, 10, 12), match.trails["m"]) <= (1e-6 if form is as_navmesh else -0.399)


def test_a_walker_takes_a_gap_that_opens(prowl):
    match = start(prowl, room(), errand(18, 10), (2, 10), movement={"speed": 2})
    match.snapshot["obstacles"] = [wall(9, 1, 10, 6), wall(9, 6, 10, 12)]
    match.run(0.5)
    match.snapshot["obstacles"].pop()
    assert finish(match) == "arrived" and min(y for _, y in match.trails["m"]) > 7


def test_an_agent_that_an_obstacle_lands_on_walks_out(prowl, form):
    match = start(prowl, form(room()), {"do": "idle"}, (5.2, 6))
    match.snapshot["obstacles"] = [{"position": vector((5, 6)), "radius": 1}]
    match.run(1)
    assert 1 <= math.dist(match.where(), (5, 6)) < 1.6


def test_a_walk_to_a_goal_that_is_walled_off_fails_and_says_so(prowl, form):
    match = start(prowl, form(room()), errand(18, 6), (2, 6))
    match.snapshot["explain"] = True
    assert not match.step()["trace"].get("goal_cut_off")
    match.snapshot["obstacles"] = [wall(12, -1, 13, 13)]
    assert match.run(1)[-1]["trace"]["goal_cut_off"]
    assert finish(match) == "failed" and 11.5 < match.where()[0] <= 12


def test_an_obstacle_muffles_a_noise_and_a_link_carries_it(prowl, form):
    level = form(room(links=[link("hatch", (8, 2), (12, 2), one_way=True)]))
    heard = []
    for fields in ({}, {"obstacles": [wall(*WALL[0], *WALL[2])]},
                   {"obstacles": [wall(*WALL[0], *WALL[2])], "closed_doors": ["hatch"]}):
        for at in ((13, 3), (13, 11)):
            match = start(prowl, level, {"do": "investigate"}, at, senses={"hearing": 8})
            match.snapshot.update(fields, noises=[{"position": vector((7, at[1]))}])
            heard.append(match.step()["action"] == "investigate")
    assert heard == [True, True, True, False, False, False]


@pytest.mark.parametrize("dt", DTS)
def test_a_walker_goes_round_mud_at_full_speed(prowl, form, dt):
    match = start(prowl, form(room(areas=[area("mud", 6, 3, 14, 10, cost=4, speed=0.25)])), errand(18, 6), (2, 6), dt)
    assert finish(match) == "arrived"
    assert deepest((6, 3, 14, 10), match.trails["m"]) < 0.01
    assert match.time == approx(18 / 5, abs=2 * dt + 0.01)


@pytest.mark.parametrize("movement", [{}, {"axis": "x"}, {"forward_only": True}], ids=str)
def test_pace_through_areas_does_not_depend_on_dt(prowl, form, movement):
    level = form(room(areas=[area("mud", 5, 0, 7, 12, speed=0.25), area("road", 10, 0, 14, 12, speed=2)]))
    for dt in DTS + [1.5]:
        match = start(prowl, level, go(19, 6), (2, 6), dt, {"speed": 4, **movement})
        match.run(3)
        assert match.where()[0] == approx(8, abs=0.02), dt
        match.run(1.5)
        assert match.where()[0] == approx(16, abs=0.02), dt


def test_a_monster_has_its_own_costs_and_forbidden_ground(prowl, form):
    level = form(room(areas=[area("mud", 9, 2, 11, 12, cost=1.1)]))
    lowest = []
    for movement in ({}, {"costs": {"mud": 30}}, {"forbid": ["mud"]}):
        match = start(prowl, level, errand(18, 10), (2, 10), movement=movement)
        assert finish(match) == "arrived"
        lowest.append(min(y for _, y in match.trails["m"]))
    assert lowest == approx([10, 2, 2 if form is as_navmesh else 1.6], abs=0.02)


@pytest.mark.parametrize("brain", [{"do": "wander", "radius": 8}, {"do": "flee", "distance": 15}], ids=str)
def test_wandering_and_fleeing_keep_off_forbidden_ground_and_obstacles(prowl, brain):
    match = start(prowl, room(areas=[area("lava", 9, 3, 12, 9)]), brain, (7, 6), movement={"forbid": ["lava"]})
    match.target((4, 6))
    match.snapshot["obstacles"] = [wall(8, 9, 10, 12)]
    match.run(30)
    trail = match.trails["m"]
    assert max(deepest(corners, trail) for corners in ((9, 3, 12, 9), (8, 9, 10, 12))) <= -0.399
    assert max(x for x, _ in trail) > 12


@pytest.mark.parametrize("brain", [{"do": "wander", "radius": 9}, {"do": "flee", "distance": 12}], ids=str)
def test_wandering_and_fleeing_take_links(prowl, form, brain):
    match = start(prowl, form(room(WALL, links=[link("up", (8, 6), (12, 6))])), brain, (7, 6))
    match.target((4, 6))
    assert any("link" in decision for decision in match.run(40))


@pytest.mark.parametrize("dt", DTS)
@pytest.mark.parametrize("seconds, total", [(None, 3.2), (2, 4.4), (0, 2.4)])
def test_a_link_takes_its_time_at_any_dt(prowl, form, dt, seconds, total):
    timing = {} if seconds is None else {"seconds": seconds}
    match = start(prowl, form(room(WALL, links=[link("up", (12, 6), (8, 6), **timing)])), go(19, 6), (2, 6), dt)
    decisions = match.run(match.tick_of(total - 0.4))
    assert match.where()[0] == approx(min(18 + 5 * (match.time - total), 18.99), abs=1e-3)
    crossing = [decision for decision in decisions if "link" in decision]
    progress = [decision["link"]["progress"] for decision in crossing]
    assert progress == sorted(progress) and progress[-1] == 1
    for decision in crossing[:-1]:
        assert decision["link"] == {"id": "up", "kind": "ladder", "progress": decision["link"]["progress"]}
        assert decision["position"]["x"] == approx(8 + 4 * decision["link"]["progress"])


@pytest.mark.parametrize("fields, movement, snapshot, outcome", [
    ({}, {}, {}, "arrived"), ({}, {"forward_only": True, "turn_rate": 180}, {}, "arrived"),
    ({"one_way": True}, {}, {}, "failed"), ({}, {"forbid": ["ladder"]}, {}, "failed"),
    ({}, {}, {"closed_doors": ["up"]}, "failed"), ({}, {}, {"obstacles": [wall(11, 1, 13, 3)]}, "failed")])
def test_which_links_an_agent_may_take(prowl, form, fields, movement, snapshot, outcome):
    level = form(room(WALL, links=[link("up", (12, 2), (8, 2), **fields)]))
    match = start(prowl, level, errand(18, 9, arrive=0.2), (2, 9), movement=movement)
    match.snapshot.update(snapshot)
    assert finish(match) == outcome


def test_a_ladder_against_a_wall_serves_a_wide_body(prowl):
    match = start(prowl, room(WALL, links=[link("up", (9, 6), (11, 6))]), errand(18, 9), (2, 9))
    assert finish(match) == "arrived"


def test_no_rule_cuts_a_crossing_short(prowl):
    brain = {"do": "rules", "children": [{"when": "var.back", **go(2, 6)}, go(18, 6)]}
    match = start(prowl, room(WALL, links=[link("up", (8, 6), (12, 6), seconds=2)]), brain, (7, 6))
    match.until(lambda decision: "link" in decision)
    match.set(back=1)
    match.snapshot["paused"] = True
    assert match.step()["link"]["id"] == "up"
    match.snapshot["paused"] = False
    match.run(7)
    assert max(x for x, _ in match.trails["m"]) == 12 and match.where()[0] < 2.1


def test_an_agent_that_the_game_moves_leaves_its_link(prowl):
    match = start(prowl, room(WALL, links=[link("up", (8, 6), (12, 6), seconds=2)]), go(18, 6), (7, 6))
    match.until(lambda decision: "link" in decision)
    match.move(match.me, (18, 11))
    assert "link" not in match.step() and match.where() == approx((18, 10.5))


@pytest.mark.parametrize("dt", [0.05, 0.2])
@pytest.mark.parametrize("against", [0, 6])
def test_agents_queue_at_a_ladder(prowl, dt, against):
    level = room(WALL, links=[link("up", (8.5, 6), (11.5, 6), seconds=1.5)])
    match = Match(prowl, prowl.store("maps", "level", level), dt)
    for i in range(10 + against):
        side = 1 if i < 10 else -1
        brain = sequence(go(10 + 8 * side, 1 + i % 10, arrive=0.5), emit("arrived"), {"do": "idle"})
        kind = prowl.store("monsters", f"m{i}", monster(brain, radius=0.4))
        match.agent(kind, (10 - side * (5 + i % 3), 1 + i % 10), id=f"{'e' if i < 10 else 'w'}{i}")
    most = 0
    while len(match.emitted()) < 10 + against:
        match.step()
        assert match.time < 12 + 3 * against
        on = [decision for decision in match.reply["agents"] if 0 < decision.get("link", {}).get("progress", 0) < 1]
        places = sorted(decision["position"]["x"] for decision in on)
        assert len({decision["id"][0] for decision in on}) <= 1
        assert all(b - a > 0.79 for a, b in zip(places, places[1:]))
        most = max(most, len(on))
    assert most > 1


DOORS = [{"id": "near", "points": outline(box(9.5, 8, 10.5, 10))},
         {"id": "far", "points": outline(box(9.5, 1, 10.5, 3))}]
HALL = room(box(9, 0, 11, 1), box(9, 3, 11, 8), box(9, 10, 11, 12), doors=DOORS)


@pytest.mark.parametrize("dt", DTS)
@pytest.mark.parametrize("locked, opened", [([], "near"), (["near"], "far")])
def test_a_monster_waits_at_a_door_until_the_game_opens_it(prowl, form, dt, locked, opened):
    match = start(prowl, form(HALL), errand(18, 9), (2, 9), dt, {"opens_doors": True})
    match.snapshot.update(closed_doors=["near", "far"], locked_doors=locked)
    match.until(lambda _: match.happened("open_door"))
    assert match.where()[0] == approx(9.5 if form is as_navmesh else 9.1, abs=1e-3)
    asked = len(match.events)
    assert all(decision["speed"] == 0 for decision in match.run(1))
    assert [event["name"] for event in match.events[asked:]] == [opened] * round(1 / dt)
    match.snapshot["closed_doors"].remove(opened)
    assert finish(match) == "arrived" and {event["name"] for event in match.happened("open_door")} == {opened}


@pytest.mark.parametrize("movement", [{"axis": "x"}, {"forward_only": True, "turn_rate": 120}, {"mode": "fly"}],
                         ids=str)
def test_every_way_of_moving_opens_doors(prowl, movement):
    match = start(prowl, HALL, errand(18, 9, arrive=0.3), (2, 9), movement={"opens_doors": True, **movement})
    match.snapshot["closed_doors"] = ["near"]
    match.until(lambda _: match.happened("open_door"))
    assert 8.6 < match.where()[0] < 9.101
    match.snapshot["closed_doors"] = []
    assert finish(match) == "arrived"


def test_locked_doors_keep_a_monster_out(prowl):
    match = start(prowl, HALL, errand(18, 9), (2, 9), movement={"opens_doors": True})
    match.snapshot.update(closed_doors=["near", "far"], locked_doors=["near", "far"])
    assert finish(match) == "failed" and not match.happened("open_door")


def random_box(rng, most):
    x, y = rng.uniform(0, 18), rng.uniform(0, 10)
    return x, y, x + rng.uniform(0.3, most), y + rng.uniform(0.3, most)


def random_match(prowl, rng, dt):
    """Patrols on a level with mud, lava and one-way links. Returns the match, the lava and the links."""
    lava, mud = [random_box(rng, 3) for _ in range(2)], [random_box(rng, 6) for _ in range(3)]

    def place():
        point = rng.uniform(1, 19), rng.uniform(1, 11)
        return point if all(depth_in(corners, point) < -0.5 for corners in lava) else place()
    links = {f"l{i}": (place(), place()) for i in range(3)}
    level = room(areas=[area("mud", *corners, cost=3, speed=0.5) for corners in mud] + [area("lava", *c) for c in lava],
                 links=[link(name, *ends, one_way=True, cost=1) for name, ends in links.items()])
    match = Match(prowl, prowl.store("maps", "level", level), dt)
    kind = prowl.store("monsters", "patroller", monster({"do": "patrol"}, radius=0.3, movement={"forbid": ["lava"]}))
    for i in range(8):
        match.agent(kind, place(), id=f"a{i}", path=prowl.store("paths", f"p{i}", path([place() for _ in range(4)])))
    return match, lava, links


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROWL_TEST_SEEDS", 8))))
def test_no_step_crosses_an_obstacle_or_forbidden_ground_or_a_link_the_wrong_way(prowl, seed):
    rng = random.Random(seed)
    match, lava, links = random_match(prowl, rng, rng.choice([0.05, 0.1, 0.3]))
    crates = [random_box(rng, 2) for _ in range(8)]
    for tick in range(150):
        if tick % 5 == 0:
            crates[rng.randrange(len(crates))] = random_box(rng, 2)
        match.snapshot["obstacles"] = [wall(*corners) for corners in crates]
        before = {name: len(trail) - 1 for name, trail in match.trails.items()}
        match.apply(prowl.tick(match.snapshot))
        for name, decision in match.decisions.items():
            steps = match.trails[name][before[name]:]
            if "link" in decision:
                (ax, ay), (bx, by) = links[decision["link"]["id"]]
                share = decision["link"]["progress"]
                assert share == 1 or math.dist(steps[-1], (ax + (bx - ax) * share, ay + (by - ay) * share)) < 0.5
            elif all(depth_in(corners, steps[0]) <= -0.3 + 1e-6 for corners in crates + lava):
                assert max(deepest(corners, steps) for corners in crates + lava) <= -0.3 + 1e-5, (tick, name)
    assert all(math.dist(trail[0], max(trail)) + math.dist(trail[0], min(trail)) > 1 for trail in match.trails.values())


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_agents_and_obstacles_changes_nothing(prowl, seed):
    rng = random.Random(seed)
    match, _, _ = random_match(prowl, rng, 0.1)
    match.snapshot["obstacles"] = [wall(*random_box(rng, 2)) for _ in range(8)]
    for _ in range(80):
        match.snapshot["obstacles"][0] = wall(*random_box(rng, 2))
        reply = prowl.tick(match.snapshot)
        shuffled = {key: rng.sample(match.snapshot[key], 8) for key in ("agents", "obstacles")}
        other = prowl.tick({**match.snapshot, **shuffled})
        assert sorted(other["agents"], key=lambda decision: decision["id"]) == reply["agents"]
        assert other["events"] == reply["events"]
        match.apply(reply)


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROWL_TEST_SEEDS", 6))))
def test_a_lone_agent_gets_as_far_at_any_dt(prowl, seed):
    ends = []
    for dt in DTS:
        match, _, _ = random_match(prowl, random.Random(seed), dt)
        del match.snapshot["agents"][1:]
        match.snapshot["obstacles"] = [wall(*random_box(random.Random(seed + i), 1.5)) for i in range(5)]
        match.run(10)
        ends.append(match.where())
    assert max(math.dist(ends[0], end) for end in ends) < 0.25


def test_a_crowd_that_shares_a_field_gets_the_same_reply_whatever_came_before(prowl):
    rng = random.Random(1)
    level = obstacles(bounds=outline(box(0, 0, 60, 40)), areas=[area("mud", 30, 10, 34, 30, cost=3)],
                      links=[link("up", (20, 2), (40, 2))])
    match = Match(prowl, prowl.store("maps", "level", level))
    kind = prowl.store("monsters", "creep", monster(go(58, 20, arrive=8), radius=0.3))
    for i in range(150):
        match.agent(kind, (1 + i % 10, 5 + 2 * (i // 10)), id=f"a{i}")
    match.snapshot["obstacles"] = [{"position": vector((rng.uniform(15, 45), rng.uniform(4, 40))), "radius": 1}
                                   for _ in range(30)]
    for tick in range(200):
        match.snapshot["obstacles"][0]["radius"] = 1 + tick // 10 % 2
        if tick % 20 == 15:
            twin = prowl.store("maps", f"twin-{tick}", level)
            assert prowl.tick({**match.snapshot, "map": twin})["agents"] == prowl.tick(match.snapshot)["agents"]
        match.apply(prowl.tick(match.snapshot))
    assert min(match.where(name)[0] for name in match.trails) > 40


@pytest.mark.parametrize("seed", range(int(os.environ.get("PROWL_TEST_SEEDS", 6))))
def test_every_walk_on_tiles_takes_about_as_long_as_its_route_costs(prowl, seed):
    """Each area is as slow as it is costly, so a route's cost is its time."""
    rng = random.Random(seed)
    cells = [["."] * 30 for _ in range(20)]
    for letter in "m" * 14 + "b" * 5 + "#" * 12:
        x, y, width, height = rng.randrange(30), rng.randrange(20), rng.randint(1, 5), rng.randint(1, 4)
        for row in cells[y:y + height]:
            row[x:x + width] = letter * len(row[x:x + width])
    legend = {"m": {"cost": 2.5, "speed": 0.4}, "b": {"cost": 5, "speed": 0.2}}
    level = grid(*map("".join, cells), legend=legend)
    match = Match(prowl, prowl.store("maps", "level", level), rng.choice([0.05, 0.3]))
    towers = [(rng.randrange(30), rng.randrange(20)) for _ in range(15)]
    match.snapshot["obstacles"] = [wall(x, y, x + 1, y + 1) for x, y in towers]
    free = [(x + 0.5, y + 0.5) for y in range(20) for x in range(30) if cells[y][x] != "#" and (x, y) not in towers]
    radius, trips = rng.choice([0.1, 0.35, 0.5]), [rng.sample(free, 2) for _ in range(30)]
    routes = prowl.ask("level", "routes", trips, radius=radius, obstacles=match.snapshot["obstacles"])["routes"]
    brain = sequence(go("var.x", "var.y"), emit("arrived"), {"do": "idle"})
    kind = prowl.store("monsters", "walker", monster(brain, radius=radius, movement={"avoid": False}))
    allowed = {}
    for i, ((origin, (x, y)), route) in enumerate(zip(trips, routes)):
        if route["status"] == "complete":
            match.agent(kind, origin, id=f"a{i}", variables=[{"name": "x", "value": x}, {"name": "y", "value": y}])
            allowed[f"a{i}"] = 1.05 * route.get("cost", route["length"]) / 5 + 2 * match.snapshot["dt"] + 0.05
    match.run(max(allowed.values()) + match.snapshot["dt"])
    arrivals = {event["source"]: event["time"] for event in match.happened("custom")}
    assert {name: (arrivals.get(name), most) for name, most in allowed.items() if arrivals.get(name, 1e9) > most} == {}


@pytest.mark.parametrize("brain, at", [({"do": "idle"}, (8, 6)), (go(18, 6, speed=0), (7, 7)), (go(18, 6), (7, 7))])
def test_nobody_holds_up_a_link_for_ever(prowl, brain, at):
    match = start(prowl, room(WALL, links=[link("up", (8, 6), (12, 6))]), errand(18, 6), (2, 6))
    other = match.agent(prowl.store("monsters", "other", monster(brain, radius=0.4)), at, id="held")
    while not match.emitted():
        match.step()
        match.move(other, at)
        if "link" in match.decisions["held"]:
            del other["memory"]
        assert match.time < 15
    assert match.emitted()[0][0] == "arrived"


def test_a_door_over_the_end_of_a_link_is_opened_first(prowl):
    level = room(WALL, links=[link("up", (8, 6), (12, 6))],
                 doors=[{"id": "hatch", "points": outline(box(11, 5, 13, 7))}])
    match = start(prowl, level, errand(18, 6), (2, 6), movement={"opens_doors": True})
    match.snapshot["closed_doors"] = ["hatch"]
    match.run(3)
    assert match.where() == (8, 6) and match.events[-1]["name"] == "hatch"
    match.snapshot["closed_doors"] = []
    assert finish(match) == "arrived"


def test_two_crowds_pass_each_other_at_a_link(prowl):
    match = Match(prowl, prowl.store("maps", "level", room(WALL, links=[link("up", (8, 6), (12, 6))])))
    for side in (-1, 1):
        kind = prowl.store("monsters", f"side{side}", monster(errand(10 + 9 * side, 6, arrive=4), radius=0.4))
        for i in range(22):
            match.agent(kind, (10 - side * (7 + i // 11), 1 + i % 11), id=f"{side} {i}")
    match.until(lambda _: len(match.emitted()) == 44, 40)
    assert {name for name, _ in match.emitted()} == {"arrived"}


def test_a_vehicle_rounds_a_navmesh_corner_though_the_game_rounds_positions(prowl):
    shift = -2e-5, 1e-4
    level = as_navmesh(room([(10, 3), (11, 13), (9, 13)]))
    match = start(prowl, level, errand(12, 11, arrive=1), (10, 3), 0.25, {"forward_only": True, "turn_rate": 180})
    match.me["facing"] = vector((0, -1))
    match.move(match.me, match.beside(shift))
    while not match.emitted():
        match.step()
        match.move(match.me, match.beside(shift))
        assert match.time < 10
