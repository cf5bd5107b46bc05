"""Monsters whose `movement.mode` is `fly`. On the plane xz, a point is (x, z, height)."""

import math
import random

import pytest
from levels import block, obj, query, random_level, real_file
from match import Match, box, grid, gun, melee, monster, node, path, rules, sequence, use, wait
from navmeshes import HOUSE, navmesh, raised, slab, xzy
from service import SEEDS, vector
from solids import Solids, faces_of_obj

BITE = melee("bite", range=1.2, cooldown=1)
HUNT = rules(use("bite"), node("chase", when="target.exists"), node("idle"))
EVERYWHERE = {"sight": 200, "through_walls": True}

LAKE = grid("....................",
            "......~~~~~~~~......",
            "......~~~~~~~~..#...",
            "......~~~~~~~~..#...",
            "......~~~~~~~~..#...",
            "......~~~~~~~~..#...",
            "......~~~~~~~~......", plane="xz")

CHASM = [*block(0, 0, 10, 20, 0, -20), *block(22, 0, 40, 20, 0, -20)]
# A hall 6 high, with a wall across it that has a doorway 2.2 high.
DOORWAY = [slab(0, 0, 30, 20), slab(0, 0, 30, 20, 6)[::-1], *block(14, 0, 15, 9, 6), *block(14, 12, 15, 20, 6),
           *block(14, 9, 15, 12, 6, 2.2)]


def go(x, z, height=0):
    return sequence(node("move_to", position={"x": x, "y": height, "z": z}, arrive=0.2), node("idle", name="there"))


def raw(prowl, faces, **settings):
    return prowl.store("maps", "raw", obj(faces), query("level-obj", cell=0.25, **settings))


class Flight(Match):
    """Keeps each agent's way in 3D."""

    def __init__(self, service, map_id, brain, at, dt=0.1, movement=None, **fields):
        super().__init__(service, map_id, dt, "xz")
        self.ways = {}
        self.bat = service.store("monsters", "flyer", monster(brain, **{
            "radius": 0.4, "height": 0.5, "skills": [BITE], "senses": EVERYWHERE, **fields,
            "movement": {"mode": "fly", "speed": 4, **(movement or {})}}))
        self.agent(self.bat, at)

    def apply_decision(self, agent, decision):
        before, after = xzy({"y": 0, **agent["position"]}), xzy(decision["position"])
        velocity = [(b - a) / self.snapshot["dt"] for a, b in zip(before, after)]
        assert xzy(decision["velocity"]) == pytest.approx(velocity, abs=1e-6)
        self.ways.setdefault(agent["id"], [before]).extend([*map(xzy, decision.get("via", [])), after])
        super().apply_decision(agent, decision)

    @property
    def way(self):
        return self.ways["m"]

    @property
    def height(self):
        return self.me["position"]["y"]

    def until_bite(self, seconds=30):
        self.until(lambda _: self.happened("damage"), seconds)

    def assert_clear_of(self, solids):
        for way in self.ways.values():
            for start, end in zip(way, way[1:]):
                assert not solids.block(start, end) and not solids.block(end, (*end[:2], end[2] + 0.45)), (start, end)


@pytest.fixture
def lake(prowl):
    return prowl.store("maps", "lake", LAKE)


@pytest.mark.parametrize("posted, cruise", [(0, 2), (1.5, 2), (2, 2), (10, 12), (-5, -3)])
def test_it_climbs_to_its_altitude_over_a_flat_maps_floor(prowl, posted, cruise, dt):
    match = Flight(prowl, "open-xz", node("idle"), (0, 0, posted), dt)
    match.run(0.3)
    assert match.height == pytest.approx(min(posted + 1.2, cruise))
    match.run(0.6)
    assert match.way[-1] == (0, 0, cruise) and match.step()["speed"] == 0


def test_it_crosses_a_lake_and_goes_round_a_wall(prowl, lake):
    match = Flight(prowl, lake, go(18.5, 3.5), (2, 3.5))
    match.until_state("there", 5.5)
    assert any(8 < x < 12 and 2 < z < 5 for x, z, _ in match.way)
    assert not any(15.7 < x < 17.3 and 2 < z < 6 for x, z, _ in match.way)


def test_it_hovers_over_a_lake(prowl, lake):
    match = Flight(prowl, lake, node("idle"), (10, 4))
    match.run(1)
    assert match.way[-1] == (10, 4, 2)


@pytest.mark.parametrize("skill", [BITE, melee("bite", range=1.5, box={"ahead": 1, "half": 0.5}),
                                   {"name": "bite", "type": "rush", "range": 3, "damage": 5, "speed_factor": 2}],
                         ids=["melee", "box", "rush"])
@pytest.mark.parametrize("kind", ["flat", "navmesh", "raw"])
def test_it_comes_down_to_strike_and_goes_up_again(prowl, kind, skill):
    floor = [slab(-5, -5, 30, 5)]
    map_id = "open-xz" if kind == "flat" else raw(prowl, floor) if kind == "raw" else \
        prowl.store("maps", "floor", navmesh(floor))
    match = Flight(prowl, map_id, HUNT, (0, 0), movement={"altitude": 5}, skills=[skill])
    match.target((20, 0), hp=100)
    match.until_bite(5.5)
    assert max(height for _, _, height in match.way) == 5 and match.height <= 2
    match.snapshot["targets"].clear()
    match.run(7)
    assert match.height == 5


def test_a_chase_ends_only_when_the_bite_is_in_range(prowl, dt):
    brain = rules(sequence(node("chase"), use("bite"), wait("rest", 9), when="target.exists"), node("idle"))
    match = Flight(prowl, "open-xz", brain, (0, 0), dt, movement={"altitude": 6})
    match.run(1.5)
    match.target((0.5, 0), hp=100)
    assert {decision["action"] for decision in match.run(0.6)} == {"chase"}
    match.until_bite(1)


def test_with_no_chase_it_comes_down_to_a_target_under_it(prowl):
    match = Flight(prowl, "open-xz", rules(use("bite"), node("idle")), (0, 0, 2))
    match.target((1, 0), hp=100)
    match.until_bite(1)


def test_a_shooter_keeps_its_altitude(prowl):
    brain = rules(use("gun"), node("keep_distance", min=5, max=8))
    match = Flight(prowl, "open-xz", brain, (0, 0, 2), skills=[gun(range=9, windup=0.3, cooldown=1)])
    match.target((20, 0), hp=100)
    match.run(7)
    assert len(match.happened("damage")) >= 2 and {height for _, _, height in match.way} == {2}


def test_a_shooter_backs_off_over_a_chasm(prowl):
    match = Flight(prowl, raw(prowl, CHASM), node("keep_distance", min=9, max=11), (20, 10, 2))
    match.target((23, 10))
    match.run(3)
    assert math.dist(match.way[-1], (23, 10, 0)) == pytest.approx(9, abs=0.1) and match.where()[1] == 10


def test_it_bites_a_target_that_walks_away(prowl):
    match = Flight(prowl, "open-xz", HUNT, (0, 0, 2), skills=[{**BITE, "range": 1.8, "windup": 0.3}])
    player = match.target((4, 0))
    for tick in range(80):
        match.move(player, (4 + 0.2 * tick, 0))
        match.step()
    begun = [time for time in match.times_of("skill") if time < 7.7]
    assert len(match.happened("damage")) == len(begun) >= 3


def test_a_game_that_drops_the_height_loses_nothing(prowl, lake):
    match = Flight(prowl, lake, HUNT, (2, 3.5))
    match.target((15, 3.5), hp=100)
    while not match.happened("damage"):
        match.step()
        match.me["position"] = {**match.me["position"], "y": 0}
        assert match.time < 3.3


@pytest.mark.parametrize("height, is_hit", [(0, True), (1, False), (4, True)])
def test_a_2d_games_shot_hits_it_at_any_altitude(prowl, lake, height, is_hit):
    match = Flight(prowl, lake, node("idle"), (10, 4), movement={"altitude": 4})
    match.run(1)
    match.snapshot["projectiles"] = [{"id": "arrow", "team": "players", "position": vector((2, 4, height), "xz"),
                                      "velocity": {"x": 10}, "damage": 5}]
    match.run(1)
    assert bool(match.happened("damage")) == is_hit


def test_a_walker_sees_it_over_a_lake_and_waits_on_the_shore(prowl, lake):
    match = Flight(prowl, lake, node("idle"), (10, 4, 2), senses={"sight": 20})
    match.agent(prowl.store("monsters", "guard", monster(HUNT, skills=[BITE], senses={"sight": 20})), (2, 4), "guard",
                team="guards")
    match.run(8)
    assert (match.decisions["m"]["target"], match.decisions["guard"]["target"]) == ("guard", "m")
    assert match.decisions["guard"]["speed"] == 0 and math.dist(match.where("guard"), (10, 4)) < 4.6
    assert {height for _, _, height in match.ways["guard"]} == {0}


def test_it_passes_over_a_walker(prowl):
    match = Flight(prowl, "open-xz", go(10, 0), (0, 0, 2))
    match.agent(prowl.store("monsters", "post", monster(node("idle"))), (5, 0), "post")
    match.until_state("there", 2.8)
    assert {z for _, z, _ in match.way} == {0}


def test_it_patrols_and_is_at_home_although_it_is_above_them(prowl):
    prowl.store("maps", "house", navmesh(HOUSE))
    prowl.store("paths", "round", path([(2, 8, 4), (8, 2, 0)], "xz", mode="once"))
    brain = sequence(node("patrol"), node("return_home", arrive=0.3),
                     node("idle", name="home", when="self.home_distance < 0.5"))
    match = Flight(prowl, "house", brain, (2, 2, 0), path="round", movement={"altitude": 3})
    match.until_state("home", 30)
    assert any(math.dist(point, (2, 8, 7)) < 0.6 for point in match.way)
    assert math.dist(match.way[-1], (2, 2, 2.8)) < 0.4
    match.assert_clear_of(Solids(HOUSE))


def test_it_stays_on_its_own_floor_under_a_bridge(prowl, dt):
    faces = [slab(0, 0, 30, 10), slab(12, -5, 16, 15, 2.4)]
    prowl.store("maps", "bridge", navmesh(faces))
    match = Flight(prowl, "bridge", go(14, 5), (2, 5), dt, movement={"altitude": 4})
    match.until_state("there", 4)
    match.run(1)
    assert max(height for _, _, height in match.way) == 4 and 1 < match.height < 1.9
    match.assert_clear_of(Solids(faces))


@pytest.mark.parametrize("start, goal", [((2, 5, 0), (18, 5, 5)), ((18, 5, 5), (2, 5, 0))])
def test_it_crosses_a_navmeshs_ledge(prowl, start, goal, dt):
    prowl.store("maps", "cliff", navmesh([slab(0, 0, 9.5, 10), slab(10.5, 0, 20, 10, 5)]))
    match = Flight(prowl, "cliff", go(*goal), start, dt)
    match.until_state("there", 6)
    match.run(1.5)
    assert math.dist(match.way[-1], (*goal[:2], goal[2] + 2)) < 0.3
    match.assert_clear_of(Solids(block(10, 0, 20, 10, 5)))


def test_a_navmeshs_other_gaps_are_walls(prowl):
    prowl.store("maps", "rooms", navmesh([slab(0, 0, 9.5, 10), slab(10.5, 0, 20, 10), slab(30, 0, 40, 10, 5)]))
    match = Flight(prowl, "rooms", go(18, 5), (2, 5))
    match.run(4)
    assert match.where() == pytest.approx((9.5, 5))


def test_it_flies_straight_over_a_chasm(prowl, dt):
    match = Flight(prowl, raw(prowl, CHASM), go(35, 16), (3, 4, 2), dt)
    decisions = match.run(7.8)
    assert {round(decision["speed"], 6) for decision in decisions} == {4} and not any("link" in d for d in decisions)
    assert all(height == 2 and (z - 4) * 32 == pytest.approx((x - 3) * 12, abs=1e-5) for x, z, height in match.way)
    match.until_state("there", 1.5)


@pytest.mark.parametrize("start, goal_height", [((3, 4), 0), ((3, 4), 2), ((16, 4, 2), 0)])
def test_it_hovers_over_a_chasm_and_comes_back(prowl, start, goal_height):
    brain = sequence(node("move_to", position={"x": 16, "y": goal_height, "z": 10}), wait("hover", 2), go(3, 4))
    match = Flight(prowl, raw(prowl, CHASM), brain, start)
    match.until_state("hover", 5)
    assert {decision["speed"] for decision in match.run(1.5)} == {0}
    assert math.dist(match.way[-1], (16, 10, 2)) < 0.6
    match.until_state("there", 5)


@pytest.mark.parametrize("wall, is_crossed", [(1, True), (1.8, True), (4, False)])
def test_it_clears_a_low_wall(prowl, wall, is_crossed):
    faces = [slab(0, 0, 30, 10), *block(14, -1, 14.4, 11, wall)]
    match = Flight(prowl, raw(prowl, faces), go(25, 5), (3, 5), movement={"altitude": 1})
    match.run(7)
    assert (match.where()[0] > 24) == is_crossed
    match.assert_clear_of(Solids(faces))


@pytest.mark.parametrize("start", [(3, 3), (13, 10.5, 4)])
def test_it_ducks_through_a_doorway(prowl, start, dt):
    match = Flight(prowl, raw(prowl, DOORWAY), go(27, 18), start, dt, movement={"altitude": 4})
    match.until_state("there", 8.2)
    assert match.height == 4
    match.assert_clear_of(Solids(DOORWAY))


def test_it_bites_a_player_on_a_pillar(prowl):
    faces = [slab(0, 0, 30, 20), *block(20, 10, 20.8, 10.8, 6)]
    match = Flight(prowl, raw(prowl, faces), rules(use("bite"), node("chase", when="target.reachable")), (3, 3))
    match.target((20.4, 10.4, 6), hp=100)
    match.until_bite(7)
    match.assert_clear_of(Solids(faces))


@pytest.mark.parametrize("movement", [{"axis": "x"}, {"forward_only": True, "turn_rate": 180}])
def test_a_side_scroller_and_a_vehicle_fly_too(prowl, lake, movement):
    for map_id in (lake, raw(prowl, CHASM)):
        goal = 15 if map_id == lake else 30
        match = Flight(prowl, map_id, go(goal, 4), (3, 4), movement=movement)
        match.me["facing"] = {"x": -1}
        match.until_state("there", 9)
        assert math.dist(match.way[-1], (goal, 4, 2)) < 0.3


def test_it_leaves_a_solid_that_it_is_posted_in(prowl):
    match = Flight(prowl, raw(prowl, [slab(0, 0, 30, 20), *block(10, 5, 11, 15, 8)]), node("idle"), (10.3, 10, 2))
    match.run(1)
    assert match.where()[0] < 10 and match.height == 2


def test_it_finds_the_way_round_a_corner_and_over_a_chasm(prowl, dt):
    faces = [*CHASM, *block(5, 0, 6, 15, 9), *block(27, 5, 28, 20, 9)]
    match = Flight(prowl, raw(prowl, faces), go(35, 18), (2, 2), dt)
    decisions = match.run(16.5)
    assert decisions[-1]["state"] == "there" and not any("link" in decision for decision in decisions)
    match.assert_clear_of(Solids(faces))


def test_a_closed_door_or_an_obstacle_stops_it_on_a_raw_level(prowl):
    corners = [point for face in DOORWAY for i in range(2, len(face)) for point in (face[0], face[i], face[i - 1])]
    outline = raised(box(14, 9, 15, 12), 0)
    prowl.store("maps", "shut", {"plane": "xz", "doors": [{"id": "door", "points": outline}], "level": {
        "vertices": [vector(point, "xz") for point in corners], "indices": list(range(len(corners))), "cell": 0.25}})
    for barrier in ({"closed_doors": ["door"]}, {"obstacles": [{"points": outline}]}):
        match = Flight(prowl, "shut", go(20, 9.4), (9, 9.4), movement={"altitude": 1})
        match.snapshot.update(barrier)
        match.run(3)
        assert match.where()[0] < 14


@pytest.mark.parametrize("seconds", [0, 1])
def test_it_lands_to_take_a_designers_link(prowl, seconds, dt):
    link = {"id": "pipe", "kind": "pipe", "from": vector((8, 5, 0), "xz"), "to": vector((32, 5, 1), "xz"),
            "seconds": seconds}
    prowl.store("maps", "piped", navmesh([slab(0, 0, 10, 10), slab(30, 0, 50, 10, 1)], links=[link]))
    match = Flight(prowl, "piped", go(45, 5, 1), (2, 5, 2), dt)
    assert {decision["link"]["id"] for decision in match.run(6.3) if "link" in decision} == {"pipe"}
    assert all(height == pytest.approx((x - 8) / 24, abs=0.002) for x, _, height in match.way if 8 <= x <= 32)
    assert match.way[-1] == pytest.approx((44.8, 5, 3), abs=0.01)


def test_routes_for_a_flyer_cross_a_chasm_and_name_no_link(prowl):
    map_id, pair = raw(prowl, CHASM), ((3, 10), (35, 10))
    assert prowl.routes(map_id, [pair], plane="xz")[0]["status"] == "partial"
    route = prowl.ask(map_id, "routes", [pair], "xz", mode="fly")["routes"][0]
    assert route["status"] == "complete" and route["length"] < 35 and "links" not in route


def test_it_keeps_out_of_an_area_that_it_forbids(prowl):
    smoke = {"kind": "smoke", "points": raised(box(12, 0, 16, 15), 0)}
    prowl.store("maps", "smoky", navmesh([slab(0, 0, 20, 20), slab(21, 0, 30, 20, 1)], areas=[smoke]))
    match = Flight(prowl, "smoky", go(25, 5, 1), (3, 5), movement={"forbid": ["smoke"]})
    match.until_state("there", 10)
    assert not any(12.01 < x < 15.99 and z < 14.99 for x, z, _ in match.way)


def test_a_swarm_spreads_out_round_a_player_past_a_chasm(prowl):
    match = Flight(prowl, raw(prowl, CHASM), HUNT, (2, 2))
    for i in range(1, 6):
        match.agent(match.bat, (2, 2 + 3 * i), f"m{i}")
    match.target((30, 10))
    match.run(12)
    assert {event["source"] for event in match.happened("damage")} == set(match.ways)
    assert min(math.dist(match.where(a), match.where(b)) for a in match.ways for b in match.ways if a < b) > 0.6


def floor_points(prowl, map_id, chance, count):
    floor = prowl.get(f"/v1/maps/{map_id}/mesh").json
    largest = max(set(floor["islands"]), key=floor["islands"].count)
    triangles = [floor["floor"]["indices"][3 * i:3 * i + 3] for i, island in enumerate(floor["islands"])
                 if island == largest or chance.random() < 0.5]
    vertices = floor["floor"]["vertices"]
    return [over_centre_of([xzy(vertices[i]) for i in chance.choice(triangles)]) for _ in range(count)]


def over_centre_of(points):
    """A baked floor may be a little under the real one."""
    return tuple(sum(point[axis] for point in points) / len(points) + 0.5 * (axis == 2) for axis in range(3))


def hunt_across(prowl, map_id, faces, chance, seconds):
    """Bats chase a player who is moved now and then. Each that has a route to its last place must bite it there."""
    places = floor_points(prowl, map_id, chance, 11)
    match = Flight(prowl, map_id, HUNT, places[0], chance.choice([0.1, 0.25, 0.5]), skills=[{**BITE, "range": 2}],
                   movement={"altitude": chance.choice([1, 2, 4]), "speed": 8, "avoid": False})
    for i in range(1, 8):
        match.agent(match.bat, places[i], f"m{i}")
    player = match.target(places[8])
    for place, time in ((places[9], 2), (places[10], 2)):
        match.run(time)
        match.move(player, place)
    match.events.clear()
    match.run(seconds)
    match.assert_clear_of(Solids(faces))
    routes = prowl.ask(map_id, "routes", [(place, places[10]) for place in places[:8]], "xz", mode="fly")["routes"]
    hunters = {id for id, route in zip(match.ways, routes) if route["status"] == "complete"}
    assert hunters <= {event["source"] for event in match.happened("damage")}


@pytest.mark.parametrize("seed", SEEDS[:len(SEEDS) // 2])
def test_no_step_passes_through_a_level(prowl, seed):
    chance = random.Random(seed)
    faces = random_level(chance)
    hunt_across(prowl, raw(prowl, faces, drop_height=3 * (seed % 2)), faces, chance, 14)


@pytest.mark.parametrize("seed", SEEDS[:len(SEEDS) // 4])
def test_no_step_passes_through_a_navmeshs_floor(prowl, seed):
    chance = random.Random(seed)
    floor = prowl.get(f"/v1/maps/{raw(prowl, random_level(chance))}/mesh").json["floor"]
    corners = [xzy(floor["vertices"][i]) for i in floor["indices"]]
    faces = [corners[i:i + 3] for i in range(0, len(corners), 3)]
    hunt_across(prowl, prowl.store("maps", "baked", navmesh(faces)), faces, chance, 14)


@pytest.mark.parametrize("name", ["nav_test", "dungeon"])
@pytest.mark.parametrize("seed", SEEDS[:max(len(SEEDS) // 6, 1)])
def test_no_step_passes_through_a_real_level(prowl, name, seed):
    text = real_file(f"levels/{name}.obj").read_text()
    map_id = prowl.store("maps", "real", text, query("level-obj"))
    hunt_across(prowl, map_id, faces_of_obj(text), random.Random(seed), 30)


@pytest.mark.parametrize("faces, goal", [(DOORWAY, (27, 18, 0)), (CHASM + block(30, 0, 40, 20, 7), (35, 10, 7))])
def test_pace_does_not_depend_on_dt(prowl, faces, goal):
    map_id, places = raw(prowl, faces), []
    for dt in (0.02, 0.1, 0.25, 1):
        match = Flight(prowl, map_id, go(*goal), (3, 3), dt, movement={"altitude": 3})
        places.append([xzy(match.run(1)[-1]["position"]) for _ in range(9)])
    for others in places[1:]:
        assert max(map(math.dist, places[0], others)) < 0.5


def test_the_order_of_agents_changes_nothing(prowl):
    chance = random.Random(1)
    map_id = raw(prowl, random_level(chance))
    places = floor_points(prowl, map_id, chance, 13)
    match = Flight(prowl, map_id, HUNT, places[0])
    for i in range(1, 12):
        match.agent(match.bat, places[i], f"m{i}")
    match.target(places[12])
    for _ in range(60):
        shuffled = prowl.tick({**match.snapshot, "agents": chance.sample(match.snapshot["agents"], 12)})
        match.step()
        assert {decision["id"]: decision for decision in shuffled["agents"]} == match.decisions


@pytest.mark.parametrize("seed", SEEDS)
def test_extreme_flyers_get_positions_that_can_be_posted(prowl, seed):
    chance = random.Random(seed)
    prowl.store("maps", "house", navmesh(HOUSE))
    for map_id in ("open-xz", "house", raw(prowl, CHASM + DOORWAY[1:])):
        movement = {"speed": chance.choice([0, 0.001, 5, 1e6]), "altitude": chance.choice([0, 0.01, 3, 1e7]),
                    **chance.choice([{}, {}, {"axis": "x"}, {"forward_only": True}])}
        start = (chance.uniform(-5, 30), chance.uniform(-5, 20), chance.choice([0, 2, -50, 1e7, -1e7]))
        match = Match(prowl, map_id, chance.choice([0.001, 0.1, 10]), "xz")
        brain = chance.choice([HUNT, node("wander", radius=20), node("flee", distance=30)])
        odd = monster(brain, radius=chance.choice([0, 0.4, 30]), skills=[BITE], senses=EVERYWHERE,
                      movement={"mode": "fly", **movement})
        match.agent(prowl.store("monsters", "odd", odd), start)
        match.target((chance.uniform(0, 30), chance.uniform(0, 20), chance.choice([0, 4, 100])))
        for _ in range(10):
            assert all(abs(value) <= 1e7 for value in match.step()["position"].values())


def test_it_does_not_rise_in_no_time(prowl):
    decision = Flight(prowl, "open-xz", node("idle"), (0, 0), dt=5e-324).step()
    assert decision["position"]["y"] == decision["velocity"]["y"] == 0
