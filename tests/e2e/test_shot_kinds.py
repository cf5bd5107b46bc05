"""Shots that lead, spread, come in volleys, arc, heal and obey relations."""

import math
import random

import pytest
from levels import block, obj, query
from match import Match, box, degrees, effect, grid, gun, idle, monster, node, obstacles, outline, rules, sequence, use
from navmeshes import navmesh, slab
from pytest import approx
from service import SEEDS, ground, vector

SEES_FAR = {"sight": 50, "through_walls": True}
FIRE = rules(use("gun"), idle("rest"))


def shooter(prowl, dt=0.1, level=None, brain=FIRE, at=(0, 0), movement=None, plane="xy", **skill):
    match = Match(prowl, prowl.store("maps", "range", *level or [obstacles()]), dt, plane)
    document = monster(brain, skills=[gun(**{"cooldown": 99, **skill})], senses=SEES_FAR, movement=movement or {})
    match.agent(prowl.store("monsters", "shooter", document), at)
    return match


def hits(match, kind="damage"):
    return [(hit["target"], hit["amount"]) for hit in match.happened(kind)]


def cross(match, velocity, is_posted, seconds=4.5):
    """The player runs on at that velocity."""
    for _ in range(round(seconds / match.snapshot["dt"])):
        if is_posted:
            match.player["velocity"] = vector(velocity)
        match.step()
        at = ground(match.player["position"])
        match.move(match.player, [a + v * match.snapshot["dt"] for a, v in zip(at, velocity)])


@pytest.mark.parametrize("is_posted", [True, False])
@pytest.mark.parametrize("skill, movement", [
    ({}, {}), ({"muzzle": 2}, {}), ({"lock": 0.3}, {}), ({"lob": True}, {}),
    ({"aim_within": 1}, {"turn_rate": 90}), ({"aim_within": 1}, {"turn_rate": 90, "turret": True})])
def test_a_full_lead_meets_a_runner(prowl, dt, is_posted, skill, movement):
    match = shooter(prowl, dt, lead=1, windup=0.9, movement=movement, **skill)
    match.target((15, 0), radius=0.1)
    cross(match, (-1, 4), is_posted, 3.6)
    assert hits(match) == [("p", 10)]


def test_half_a_lead_aims_half_as_far_ahead(prowl):
    slopes = []
    for lead in (0, 0.5, 1):
        match = shooter(prowl, lead=lead)
        match.target((16, -0.6), velocity={"y": 6})
        match.step()
        velocity = match.reply["projectiles"][0]["velocity"]
        slopes.append(velocity["y"] / velocity["x"])
    assert slopes == approx([0, 0.375, 0.75])


def test_a_target_that_outruns_the_shot_is_still_fired_at(prowl):
    match = shooter(prowl, lead=1)
    match.target((10, 0), velocity={"x": 30})
    match.step()
    assert match.reply["projectiles"][0]["velocity"] == {"x": 10, "y": 0, "z": 0}


def angles(match):
    return [degrees(shot["velocity"]) for shot in match.reply["projectiles"]]


def test_spread_is_seeded_and_fills_its_range(prowl):
    def volleys(seed):
        match = shooter(prowl, spread=10, cooldown=0, life=50, speed=1)
        match.snapshot["seed"] = seed
        match.target((40, 0))
        match.run(4)
        return angles(match)
    first = volleys(1)
    assert first == volleys(1) != volleys(2) and len(set(first)) == 40
    assert -10 <= min(first) < -7 and 7 < max(first) <= 10


@pytest.mark.parametrize("count, expected", [(2, [0, 5]), (3, [-5, 0, 5])])
def test_a_volley_with_no_spread_has_one_shot_on_the_line(prowl, count, expected):
    match = shooter(prowl, count=count)
    match.target((20, 0))
    match.step()
    assert angles(match) == approx(expected, abs=1e-5)
    assert len({event["projectile"] for event in match.happened("fire")}) == count


def test_a_full_spread_makes_an_even_ring(prowl):
    match = shooter(prowl, count=12, spread=180)
    match.target((20, 0))
    match.step()
    ring = sorted(angles(match))
    assert [b - a for a, b in zip(ring, ring[1:])] == approx([30] * 11, abs=1e-4)


@pytest.mark.parametrize("field, value", [("count", 33), ("count", 1.5), ("lead", 2), ("spread", 181), ("lob", 1)])
def test_numbers_out_of_range_are_refused(prowl, field, value):
    [error] = prowl.put("/v1/monsters/wrong", monster(FIRE, skills=[gun(**{field: value})])).errors()
    assert error["pointer"] == f"/skills/0/{field}"


FLOOR = slab(0, 0, 30, 10)
FENCE = {"points": outline(box(9, -1, 10, 11), "xz"), "see_through": True}
LEVELS = {
    "open": [{"plane": "xz", "obstacles": [FENCE]}],
    "grid": [grid(*["." * 30] * 10, plane="xz")],
    "navmesh": [navmesh([FLOOR], obstacles=[FENCE])],
    "raw": [obj([FLOOR, *block(9, 0, 10, 10, 0.6)]), query("level-obj", cell=0.25)],
}


@pytest.mark.parametrize("name", LEVELS)
def test_a_lob_arcs_over_bodies_and_bursts_where_it_was_aimed(prowl, dt, name):
    match = shooter(prowl, dt, LEVELS[name], at=(2, 5), plane="xz", lob=True, splash=2, muzzle=0.5)
    match.me["target"] = "p"
    for id, at in (("p", (18, 5)), ("between", (4, 5)), ("beside", (18, 6.5))):
        match.target(at, id)
    heights = []
    while not match.happened("impact"):
        match.step()
        heights += [shot["position"]["y"] for shot in match.reply["projectiles"]]
    impact, = match.happened("impact")
    assert (impact["position"], impact["target"]) == ({"x": 18, "y": 0, "z": 5}, "p")
    assert impact["time"] == match.tick_of(dt + 1.55) and 3.7 < max(heights) < 4.7
    assert hits(match) == [("beside", 10), ("p", 10)]


@pytest.mark.parametrize("name", LEVELS)
def test_a_wall_stops_a_lob(prowl, dt, name):
    match = shooter(prowl, dt, LEVELS[name], at=(2, 5), plane="xz", lob=True, splash=3)
    match.me["target"] = "p"
    match.target((18, 5))
    match.target((15, 5), "in front")
    match.step()
    match.snapshot["obstacles"] = [{"points": outline(box(17, 0, 17.4, 10), "xz")}]
    match.run(2.1)
    impact, = match.happened("impact")
    assert 16 < impact["position"]["x"] < 17.01 and hits(match) == [("in front", 10)]


def test_a_lob_misses_a_target_that_has_left(prowl):
    match = shooter(prowl, lob=True)
    match.target((10, 0))
    match.step()
    match.move(match.player, (10, 2))
    match.run(2)
    assert [(event["position"]["x"], "target" in event) for event in match.happened("impact")] == [(10, False)]
    assert hits(match) == []


def test_a_lob_is_flattened_under_a_ceiling(prowl):
    hall = [obj([FLOOR, slab(0, 0, 30, 10, 3)]), query("level-obj", cell=0.25)]
    match = shooter(prowl, level=hall, at=(2, 5), plane="xz", lob=True)
    match.target((26, 5))
    match.run(3)
    assert hits(match) == [("p", 10)]


def test_a_lob_lands_on_a_slope_ahead_of_a_runner(prowl):
    match = shooter(prowl, level=[navmesh([slab(0, 0, 30, 10, 0, 9)])], at=(2, 5, 0.6), plane="xz", lob=True, lead=1)
    match.target((10, 5, 3), velocity={"x": 5})
    match.step()
    assert match.reply["projectiles"][0]["lands_at"] == approx({"x": 19, "y": 5.7, "z": 5}, abs=1e-3)


def test_a_platformers_lob_arcs_up_the_screen_to_a_higher_ledge(prowl, dt):
    level = [obstacles(box(0, -1, 20, 0), box(11, 2.8, 14, 3))]
    match = shooter(prowl, dt, level, at=(2, 0.5), movement={"mode": "platform"}, lob=True)
    match.target((11.2, 3.5))
    path = []
    for _ in range(round(1.5 / dt)):
        match.step()
        path += [shot["position"] for shot in match.reply["projectiles"]]
    assert hits(match) == [("p", 10)] and max(at["y"] for at in path) > 4 and {at["z"] for at in path} == {0}


@pytest.mark.parametrize("velocity", [{}, {"x": 5}])
def test_a_games_own_lob_gets_an_arc(prowl, velocity):
    match = Match(prowl, dt=1, projectiles=[{"position": {}, "velocity": velocity, "lands_at": {"x": 8}, "life": 2,
                                             "effects": [effect("net", 3, speed=0)]}])
    match.target((8, 0))
    match.apply(prowl.tick(match.snapshot))
    assert match.reply["projectiles"][0]["position"] == {"x": 4, "y": 0, "z": 2}
    match.apply(prowl.tick(match.snapshot))
    assert match.reply["projectiles"] == [] and match.effects_on("p")["net"]["speed"] == 0


@pytest.mark.parametrize("lob", [False, True])
def test_a_shot_may_be_aimed_at_an_object(prowl, lob):
    brain = sequence(node("pick", among="objects", **{"as": "barrel"}), use("gun", on="barrel"))
    match = shooter(prowl, brain=brain, lob=lob)
    match.object((6, 8), "barrel")
    match.step()
    shot, = match.reply["projectiles"]
    assert ground(shot["velocity"]) == approx((6, 8)) and match.happened("fire")[0]["target"] == "barrel"
    assert shot.get("lands_at") == ({"x": 6, "y": 8, "z": 0} if lob else None)


def mixed_line(match):
    match.relate("monsters", "cattle", "neutral")
    match.relate("monsters", "cult", "ally")
    for id, team, x in (("cow", "cattle", 3), ("priest", "cult", 5), ("bull", "cattle", 7), ("p", "players", 9)):
        match.target((x, 0), id, team=team, hp=50, max_hp=100)


@pytest.mark.parametrize("aimed, skill, expected", [
    ("p", {}, ["p"]), ("p", {"splash": 20}, ["p"]), ("bull", {}, ["bull"]), ("bull", {"splash": 20}, ["bull", "p"]),
    ("p", {"affects": "all"}, ["cow"]), ("p", {"affects": "all", "splash": 20}, ["bull", "cow", "p", "priest"])])
def test_shots_pass_allies_and_all_neutrals_but_the_one_aimed_at(prowl, aimed, skill, expected):
    match = shooter(prowl, **skill)
    mixed_line(match)
    match.me["target"] = aimed
    match.run(2)
    assert [id for id, _ in hits(match)] == expected


def test_a_healing_bolt_passes_others_on_its_way_to_its_patient(prowl):
    match = shooter(prowl, damage=0, heal=80, effects=[effect("ward", 5, damage_taken=0.5)])
    mixed_line(match)
    match.target((12, 0), "patient", team="monsters", hp=50, max_hp=100)
    match.me["target"] = "patient"
    match.run(2)
    assert hits(match, "heal") == [("patient", 50)] and hits(match) == []
    assert match.effects_on("patient")["ward"]["source"] == "m" and match.happened("heal")[0]["projectile"]


@pytest.mark.parametrize("lob", [False, True])
def test_a_healing_shot_may_be_used_on_self(prowl, lob):
    match = shooter(prowl, brain=use("gun", on="self"), damage=0, heal=20, lob=lob)
    match.me["hp"] = 50
    match.run(0.5)
    assert hits(match, "heal") == [("m", 20)]


def test_a_games_own_healing_shot_is_for_its_team(prowl):
    match = Match(prowl, dt=1, projectiles=[{"position": {}, "velocity": {"x": 20}, "team": "players", "heal": 30,
                                             "splash": 5, "falloff": "inverse"}])
    mixed_line(match)
    match.target((8.5, 3), "friend", hp=1, max_hp=100)
    match.apply(prowl.tick(match.snapshot))
    assert hits(match, "heal") == [("friend", 10), ("p", 30)]
    assert math.isclose(match.happened("impact")[0]["position"]["x"], 8.5)


@pytest.mark.parametrize("seed", SEEDS)
def test_extreme_shots_and_effects_can_be_posted_back_and_ignore_the_order_of_bodies(prowl, seed):
    chance = random.Random(seed)

    def extreme(most):
        return chance.choice([1e-9, 0.3, 1, min(7, most), most])

    def some_effects():
        return [effect(name, extreme(1e9), speed=chance.choice([0, 1e-300, 0.5, 1000]),
                       damage_taken=extreme(1000), damage_dealt=extreme(1000), stun=chance.random() < 0.1,
                       hp_per_second=chance.choice([-1, 1]) * extreme(1e15)) for name in chance.sample("abc", 2)]
    match = Match(prowl, prowl.store("maps", "range", *chance.choice(list(LEVELS.values()))), extreme(2), "xz")
    for i in range(6):
        skill = gun(lob=chance.random() < 0.7, lead=extreme(1), spread=extreme(180), count=chance.choice([1, 3]),
                    speed=extreme(1e7), muzzle=extreme(1e7), life=extreme(1e9), splash=extreme(1e7), heal=extreme(1e15),
                    blind=chance.random() < 0.5, through_walls=chance.random() < 0.3, effects=some_effects(),
                    affects=chance.choice(["enemies", "allies", "all"]))
        document = monster(node("parallel", use("gun"), node("chase")), skills=[skill], senses=SEES_FAR,
                           movement={"mode": chance.choice(["walk", "fly", "platform"]), "speed": "self.hp / 9"})
        match.agent(prowl.store("monsters", f"wild-{i}", document), (2 + 4 * i, 5), f"m{i}", team="ab"[i % 2])
    match.target((2, 5), velocity={"x": extreme(1e7)})
    for _ in range(12):
        reply = prowl.tick(match.snapshot)
        match.snapshot["agents"].reverse()
        other = prowl.tick(match.snapshot)
        assert (reply["events"], reply["effects"]) == (other["events"], other["effects"])
        assert "out_of_world" not in [problem["code"] for problem in reply["problems"]]
        match.apply(reply)
        for agent in match.snapshot["agents"]:
            agent["hp"] = 50
    assert match.happened("fire")


def test_volleys_stop_before_the_reply_is_too_long_to_post_back(prowl):
    volley = gun(count=32, spread=180, speed=1, cooldown=0, effects=[effect(f"e{i}", 1) for i in range(8)])
    match = Match(prowl)
    prowl.store("monsters", "fountain", monster(use("gun"), skills=[volley], senses={"sight": 50}))
    for i in range(200):
        match.agent("fountain", (i % 20 * 2, i // 20 * 2), f"m{i}")
    match.target((20, 30))
    for _ in range(4):
        match.apply(prowl.tick(match.snapshot))
    shots = match.reply["projectiles"]
    assert len(shots) == (90000 - 201) // 9
    assert {shot["id"] for shot in shots} == {event["projectile"] for event in match.happened("fire")}
    assert [problem["code"] for problem in match.reply["problems"]] == ["projectile_limit"] * 200
