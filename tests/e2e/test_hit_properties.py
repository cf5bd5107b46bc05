"""Seeded fights on random maps of each sort, against plain geometry. PROWL_TEST_SEEDS runs more of them."""

import json
import math
import random

import levels
import pytest
from arenas import SORTS, Arena, between, lifted
from geometry import line
from match import Match, gun, melee, monster, node, rules, use
from navmeshes import xzy
from scenes import PRESETS
from service import SEEDS

FEW_SEEDS = SEEDS[:max(len(SEEDS) // 6, 1)]
ALERT = {"sight": 60, "forget_after": 60}
# A creep and a hopper need their own maps, and a bat leaves the floor that these tests measure from.
SMALL_PRESETS = [name for name in PRESETS if name not in ("sentry-tank", "creep", "hopper", "bat")]
FIGHT = rules(use("a", hold=True), node("chase"))


@pytest.fixture(params=FEW_SEEDS)
def rng(request):
    return random.Random(request.param)


@pytest.fixture(params=SORTS, ids=lambda sort: sort.__name__)
def arena(request, prowl, rng):
    return request.param(rng).store(prowl)


def match_in(prowl, arena, dt):
    return Match(prowl, arena.id, dt, "xz", closed_doors=list(arena.closed_doors))


def random_skill(rng, **fields):
    windup = rng.choice([0, 0.25, 0.6])
    return {"name": "a", "damage": 1, "windup": windup, "lock": windup * rng.choice([0, 0, 0.5, 1]), **fields,
            **rng.choice([
                {"type": "melee", "range": rng.uniform(1, 4), "arc": rng.choice([20, 180, 360])},
                {"type": "melee", "range": 5, "box": {"ahead": rng.uniform(0, 2), "half": rng.uniform(0.5, 2)}},
                {"type": "rush", "range": rng.uniform(3, 9), "speed_factor": 3, "distance": rng.uniform(3, 12)},
                *[{"type": "projectile", "range": rng.uniform(4, 25), "speed": rng.choice([9, 25, 400]),
                   "muzzle": rng.choice([0, 0.7, 2]), "splash": rng.choice([0, 0, 3])}] * 3])}


def random_monster(rng, **skill):
    return monster(FIGHT, radius=rng.choice([0.2, 0.45, 0.5]), skills=[random_skill(rng, **skill)],
                   senses={**ALERT, "through_walls": rng.random() < 0.5},
                   movement={"turn_rate": rng.choice([0, 0, 120]), "turn_ease": rng.choice([0, 0, 4]),
                             "forward_only": rng.random() < 0.2, "turret": rng.random() < 0.3,
                             "axis": rng.choice([None] * 7 + ["x"])})


def posting_height(rng, arena):
    """A body is posted either by its feet or by its middle."""
    return 0 if arena.by_feet else rng.choice([0, 0, 0.9])


def velocity(before, after, dt):
    return {axis: (after[axis] - before[axis]) / dt for axis in "xyz"}


def ways(places, steps=8):
    return [between(a, b, step / steps) for a, b in zip(places, places[1:]) for step in range(steps + 1)]


def test_no_damage_crosses_a_wall_a_door_or_a_floor(prowl, arena, rng):
    dt = rng.choice([0.05, 0.1, 0.3])
    match = match_in(prowl, arena, dt)
    for number in range(14):
        kind = rng.choice(SMALL_PRESETS) if number < 4 else prowl.store(
            "monsters", f"fighter{number}", random_monster(rng, cooldown=0.3, blind=rng.random() < 0.5))
        match.agent(kind, xzy(arena.world(arena.post(rng, 0.5))), id=f"m{number}", team=rng.choice("aaab"), hp=1e6)
    players = [(match.target((0, 0), id=f"p{number}", radius=radius, noise=1), arena.stroll(rng, radius, 4, dt),
                posting_height(rng, arena)) for number, radius in enumerate([0.2, 0.2, 0.3, 0.4, 0.4, 0.45])]
    feet = {player["id"]: [next(stroll)] * 3 for player, stroll, _ in players}
    lifts = {player["id"]: up for player, _, up in players}
    for _ in range(70):
        for number, (player, stroll, up) in enumerate(players):
            last, now, soon = *feet[player["id"]][1:3], next(stroll)
            # With no `velocity`, a player is taken to go on as it was going.
            feet[player["id"]] = [last, now, soon, *([] if number % 2 else [now, between(last, now, 2)])]
            player["position"] = arena.world(lifted(now, up))
            if number % 2:
                player["velocity"] = velocity(arena.world(now), arena.world(soon), dt)
        before = {agent["id"]: {"y": 0, **agent["position"]} for agent in match.snapshot["agents"]}
        match.apply(prowl.tick(match.snapshot))
        for decision in match.reply["agents"]:
            feet[decision["id"]] = [arena.local(position) for position in
                                    [before[decision["id"]], *decision.get("via", []), decision["position"]]]
        bursts = {event["projectile"]: arena.local(event["position"])
                  for event in match.reply["events"] if event["type"] == "impact"}
        for blow in (event for event in match.reply["events"] if event["type"] == "damage"):
            # Nothing tells a player who is posted by its middle from one who has jumped.
            tall = 2 + lifts.get(blow["target"], 0)
            victim, origin = ways(feet[blow["target"]]), arena.local(blow["origin"])
            if burst := bursts.get(blow.get("projectile")):
                size = 0.01 if arena.by_feet else 2
                is_fair = not arena.is_cut(origin, burst, 2, size) and not all(
                    arena.is_cut(burst, place, size, tall) for place in victim)
                is_fair = is_fair or not all(arena.is_cut(origin, place, 2, tall) for place in victim)
            else:
                is_fair = not all(arena.is_cut(start, place, 2, tall)
                                  for start in ways(feet[blow["source"]]) for place in victim)
            assert is_fair, (blow, origin, burst, feet[blow["target"]])
    assert match.happened("damage")


def duel(match, document, seconds=3):
    """Whether a skill started. If so it must land."""
    skill, dt = document["skills"][0], match.snapshot["dt"]
    while not match.happened("skill") and match.time < min(seconds, 40 * dt):
        match.step()
        match.me.pop("facing", None)
    if not match.happened("skill"):
        return False
    start = json.dumps([skill, document.get("movement"), match.happened("skill"), match.player, dt])
    deadline = match.time + skill.get("windup", 0) + skill["range"] / skill.get("speed", 15) + 0.5 + 2 * dt
    while not match.happened("damage") and match.time < deadline:
        match.step()
    assert match.happened("damage"), f"{start} {match.events[-1]}"
    return True


def fight_still_targets(prowl, arena, rng, count):
    started = 0
    for _ in range(count):
        document = random_monster(rng, cooldown=1000)
        match = match_in(prowl, arena, rng.choice([0.01, 0.1, 0.1, 0.25, 0.25, 1, 10]))
        at, radius = arena.post(rng, document["radius"]), rng.choice([0.1, 0.3, 0.45])
        match.agent(prowl.store("monsters", "duellist", document), xzy(arena.world(at)),
                    facing={"x": rng.uniform(-1, 1), "z": rng.uniform(-1, 1)})
        match.target(xzy(arena.world(lifted(arena.stand(rng, radius, at), posting_height(rng, arena)))), radius=radius)
        started += duel(match, document)
    assert started > count / 10


def test_a_skill_that_starts_lands_on_a_still_target(prowl, arena, rng):
    fight_still_targets(prowl, arena, rng, 40)


class Real(Arena):
    """An arena whose places come from the map's mesh."""

    def __init__(self, prowl, name, file_format):
        self.id = prowl.store("maps", "arena", levels.real_file(name).read_bytes(), levels.query(file_format))
        self.by_feet = file_format == "level-obj"
        floor = prowl.get("/v1/maps/arena/mesh").json["floor"]
        points = [xzy(floor["vertices"][index]) for index in floor["indices"]]
        self.triangles = [points[i:i + 3] for i in range(0, len(points), 3)]

    def post(self, rng, radius):
        a, b, c = rng.sample(rng.choice(self.triangles), 3)
        return between(between(a, b, rng.choice([0, rng.random()])), c, rng.choice([0, rng.random()]))

    def stand(self, rng, radius, near):
        x, z, height = min((self.post(rng, 0) for _ in range(20)), key=lambda place: math.dist(place, near))
        return x + rng.uniform(-0.3, 0.3), z + rng.uniform(-0.3, 0.3), height


@pytest.mark.parametrize("name, file_format", [
    ("navmesh/unity_needle.obj", "navmesh-obj"), ("navmesh/godot4_tower_defense.tres", "godot"),
    ("levels/dungeon.obj", "level-obj"), ("levels/nav_test.obj", "level-obj")])
def test_a_skill_that_starts_lands_on_real_maps(prowl, name, file_format):
    arena = Real(prowl, name, file_format)
    for seed in FEW_SEEDS:
        fight_still_targets(prowl, arena, random.Random(seed), 30)


def test_a_player_in_plain_view_is_seen_and_shot(prowl, arena, rng):
    document = monster(use("a"), senses=ALERT, skills=[gun("a", speed=30, cooldown=1000)])
    prowl.store("monsters", "sniper", document)
    tried = 0
    while tried < 60:
        radius = rng.choice([0.1, 0.2, 0.45])
        at = arena.post(rng, 0.5)
        place = arena.stand(rng, radius, at)
        if at[:2] == place[:2] or not arena.is_clear(at, place):
            continue
        tried += 1
        match = match_in(prowl, arena, rng.choice([0.05, 0.3]))
        match.agent("sniper", xzy(arena.world(at)))
        up = posting_height(rng, arena)
        match.target(xzy(arena.world(lifted(place, up))), radius=radius)
        assert duel(match, document, 0.01), (at, place, up)


def test_a_player_on_the_same_floor_is_bitten_wherever_it_hides(prowl, arena, rng):
    document = monster(FIGHT, radius=0.2, senses={**ALERT, "through_walls": True}, movement={"speed": 20},
                       skills=[melee("a", range=1.8, windup=0, cooldown=1000)])
    prowl.store("monsters", "biter", document)
    for _ in range(30):
        place, at = arena.stand(rng, 0.25), arena.post(rng, 0.2)
        if place[2] < 0.9 and at[2] == 0 and arena.joins(at, place):
            match = match_in(prowl, arena, 0.25)
            match.agent("biter", xzy(arena.world(at)))
            match.target(xzy(arena.world(place)), radius=0.25)
            assert duel(match, document, 6), (at, place)


WALKER = monster({"do": "move_to", "position": {"x": "var.x", "y": "var.y", "z": "var.z"}, "speed": "var.speed"})
SECONDS, DTS = 2, (0.04, 0.1, 0.25, 0.5)


def is_hit(prowl, arena, dt, mover, radius, start, end, shot):
    """A body goes from `start` to `end` at a steady pace, while a shot flies."""
    match = match_in(prowl, arena, dt)
    start, end = arena.world(start), arena.world(end)
    if mover == "agent":
        body = match.agent(f"walker{radius}", xzy(start), team="players")
        match.set(**end, speed=math.dist(xzy(start)[:2], xzy(end)[:2]) / SECONDS)
    else:
        body = match.target(xzy(start), radius=radius)
    match.snapshot["projectiles"] = [shot]
    while match.snapshot["projectiles"]:
        if mover != "agent":
            match.move(body, between(xzy(start), xzy(end), match.time / SECONDS))
        if mover == "posted":
            body["velocity"] = velocity(start, end, SECONDS)
        match.apply(prowl.tick(match.snapshot))
    return bool(match.happened("damage"))


@pytest.mark.parametrize("mover", ["agent", "posted", "unposted"])
def test_a_hit_does_not_depend_on_dt(prowl, arena, rng, mover):
    for radius in (0.3, 0.4, 0.5):
        prowl.store("monsters", f"walker{radius}", {**WALKER, "radius": radius, "movement": {"speed": 1}})
    outcomes = []
    while len(outcomes) < 5:
        start, end, origin = (arena.post(rng, 0.5) for _ in range(3))
        meeting = rng.uniform(0.8, 1.6)
        mark = between(start, end, meeting / SECONDS)
        mark = mark[0] + rng.gauss(0, 0.4), mark[1] + rng.gauss(0, 0.4), mark[2]
        # On its first tick a shot knows no velocity that is not posted, so that tick must decide nothing.
        first = between(origin, mark, max(DTS) / meeting)
        if not arena.is_walk(start, end) or mover == "unposted" and (
                line([origin[:2], first[:2]]).distance(line([start[:2], end[:2]])) < 1
                or not arena.is_clear(origin, first)):
            continue
        origin, mark = arena.world(lifted(origin, 1)), arena.world(lifted(mark, 1))
        shot = {"id": "s", "team": "monsters", "position": origin, "velocity": velocity(origin, mark, meeting),
                "damage": 1, "life": 1.9, "splash": rng.choice([0, 0, 2])}
        if arena.swell:
            shot["velocity"]["y"] = 0

        def hit(dt, radius=0.4, more=1):
            return is_hit(prowl, arena, dt, mover, radius, start, end, {**shot, "splash": shot["splash"] * more})
        if hit(0.1, 0.3, 0.9) == hit(0.1, 0.5, 1.1):
            found = {dt: hit(dt) for dt in DTS}
            assert len(set(found.values())) == 1, f"{found} {start} {end} {arena.local(origin)} {shot}"
            outcomes.append(found[0.1])


def extreme(rng, most=1e7):
    return rng.choice([0, 1e-100, 1e-9, 1e-4, 1, 3, most])


def extreme_vector(rng, near=None):
    return {axis: near[axis] if near and rng.random() < 0.8 else rng.choice([-1, 1]) * extreme(rng) for axis in "xyz"}


def extreme_monster(rng):
    skill = random_skill(rng, through_walls=rng.random() < 0.3, blind=rng.random() < 0.3)
    lengths = {"melee": [], "rush": ["distance"], "projectile": ["speed", "muzzle", "splash", "life"]}[skill["type"]]
    skill.update({field: extreme(rng, 1e6) or 1e-100 for field in ["range", *lengths] if rng.random() < 0.5})
    return monster(FIGHT, skills=[skill], radius=rng.choice([0, 0.4, 1e3]), height=extreme(rng, 1e6) or 2,
                   senses={"sight": 1e6, "through_walls": True, "eye_height": extreme(rng, 1e6)},
                   movement={"turn_rate": rng.choice([0, 1e-100, 90])})


def test_extreme_numbers_leave_a_reply_that_can_be_posted_back(prowl, arena, rng):
    for _ in range(5):
        match = match_in(prowl, arena, 1)
        spot = rng.choice([arena.world(arena.post(rng, 0.5))] * 3 + [extreme_vector(rng)])
        for number in range(5):
            kind = prowl.store("monsters", f"extreme{number}", extreme_monster(rng))
            match.agent(kind, xzy(extreme_vector(rng, spot)), id=f"m{number}", team=rng.choice("ab"), hp=1e9)
            match.target((0, 0), id=f"p{number}", radius=extreme(rng, 1e6), height=extreme(rng, 1e6) or 2,
                         **({"velocity": extreme_vector(rng)} if number % 2 else {}))
        for _ in range(6):
            match.snapshot["dt"] = extreme(rng, 10) or 0.1
            for player in match.snapshot["targets"]:
                player["position"] = extreme_vector(rng, spot)
            flying = match.snapshot.get("projectiles", [])
            match.snapshot["projectiles"] = flying + [
                {"source": "p0", "position": extreme_vector(rng, spot), "life": extreme(rng, 1e6) or 5, "damage": 1,
                 "velocity": extreme_vector(rng, dict.fromkeys("xyz", 0)), "splash": extreme(rng, 1e6),
                 "falloff": "inverse", "through_walls": rng.random() < 0.3,
                 "memory": rng.choice(["", "AAAA", *(shot["memory"] for shot in flying)])}
                for _ in range(8)]
            match.apply(reply := prowl.tick(match.snapshot))
            for item in reply["agents"] + reply["events"] + reply["projectiles"]:
                assert all(abs(value) <= 1e7 for field in ("position", "origin")
                           for value in item.get(field, {}).values()), item
            assert {problem["code"] for problem in reply["problems"]} <= {"no_room"}
