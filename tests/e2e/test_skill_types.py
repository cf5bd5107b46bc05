"""Skills that heal, buff, and land on an area, on any pick."""

import math

import pytest
from match import Match, degrees, effect, grid, gun, idle, melee, monster, node, rules, sequence, stretches, use
from pytest import approx
from service import ground
from side_views import Level, match_on
from walled_field import MOVEMENTS, SORTS, field, fighter

SEES_ALL = {"sight": 40, "through_walls": True}
MEND = {"name": "mend", "type": "direct", "range": 5, "heal": 20, "windup": 0.3, "cooldown": 100}
ZAP = {"name": "zap", "type": "direct", "range": 10, "damage": 7, "windup": 0.6, "cooldown": 100}
BLAST = {"name": "blast", "type": "area", "range": 10, "radius": 2, "damage": 9, "windup": 0.9, "cooldown": 100}
STOMP = {"name": "stomp", "type": "area", "radius": 3, "damage": 4, "cooldown": 100}
SHIELD = effect("shield", 5, damage_taken=0.5)
PATIENT = node("pick", **{"as": "patient", "among": "allies", "within": 40, "where": "it.hp_ratio < 1"})
HEALER = sequence(PATIENT, rules(use("mend", on="patient", hold=True), node("chase", on="patient")))


def caster(match, skill, brain=None, **fields):
    return fighter(match, brain or rules(use(skill["name"]), idle("rest")), **{"skills": [skill], **fields})


def statue(match, at, id="a", **fields):
    return match.agent(match.service.store("monsters", "statue", monster(idle("still"))), at, id, **fields)


def on_pick(among, action):
    return rules(sequence(node("pick", **{"as": "mark", "among": among, "within": 40}), {**action, "on": "mark"}),
                 idle("rest"))


def landed(match, kind="damage"):
    return [(event["target"], event["amount"]) for event in match.happened(kind)]


def reasons(match):
    match.snapshot["explain"] = True
    return [step["detail"] for step in match.step()["trace"]["steps"] if step["step"] == "cannot_start"]


def test_a_direct_skill_lands_once_when_its_windup_ends(prowl, dt):
    match = caster(field(prowl, dt=dt), ZAP)
    match.target((8, 0))
    match.run(2)
    assert landed(match) == [("p", 7)] and match.times_of("damage") == [match.tick_of(0.6)]


@pytest.mark.parametrize("to, fields, hits", [
    ((11, 0), {}, 0), ((8, 4), {}, 0), ((8, 4), {"through_walls": True}, 1), ((8, -2), {}, 1),
    ((8, -2), {"lock": 0.4}, 0), ((9, 0.2), {"lock": 0.4}, 1)])
def test_a_direct_skill_is_escaped_by_range_by_cover_or_by_leaving_a_locked_line(prowl, to, fields, hits):
    match = caster(field(prowl, walls=[(4, 1, 5, 6)]), {**ZAP, **fields}, senses=SEES_ALL)
    match.target((8, 0))
    match.run(0.4)
    match.move(match.player, to)
    match.run(1)
    assert len(match.happened("skill")) == 1 and len(landed(match)) == hits


def test_a_hitscan_shot_waits_for_the_agent_to_turn(prowl, dt):
    match = caster(field(prowl, dt=dt), {**ZAP, "windup": 0}, movement={"turn_rate": 90})
    match.target((-8, 0.1))
    assert abs(degrees(match.until(lambda _: landed(match), 3)["facing"])) > 169


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("movement", [{}, MOVEMENTS["vehicle"], {"mode": "fly"}], ids=str)
def test_a_healer_walks_round_a_wall_to_an_ally_that_it_does_not_see(prowl, dt, sort, movement):
    match = caster(field(prowl, sort, [(2, -3, 3, 3)], dt, 12), MEND, HEALER, senses={"sight": 0}, movement=movement)
    statue(match, (4.5, 0), hp=50)
    match.until(lambda _: match.happened("heal"), 6)
    assert landed(match, "heal") == [("a", 20)] and match.where()[0] > 2


@pytest.mark.parametrize("movement", MOVEMENTS)
def test_a_chase_of_an_ally_stops_where_the_heal_lands(prowl, dt, movement):
    match = fighter(field(prowl, dt=dt), sequence(PATIENT, node("chase", on="patient")), skills=[MEND, melee()],
                    movement=MOVEMENTS[movement])
    statue(match, (12, 0), hp=50)
    match.run(3)
    assert match.where() == approx((8, 0), abs=0.1)


def test_a_healer_catches_an_ally_that_walks_away(prowl, dt):
    match = caster(field(prowl, dt=dt), MEND, HEALER)
    match.agent(prowl.store("monsters", "limper", monster(node("move_to", position={"x": 45}, speed=3))), (9, 0), "a",
                hp=50)
    match.until(lambda _: match.happened("heal"), 5)


def test_a_platformer_jumps_up_to_heal_an_ally(prowl, dt):
    healer = monster(HEALER, skills=[{**MEND, "range": 2}], movement={"mode": "platform"})
    match = match_on(prowl, Level("#..........# #..........# #......##### ############"), healer, (1.5, 1.5), dt)
    statue(match, (10, 2.5), hp=50)
    match.until(lambda _: match.happened("heal"), 5)


def test_a_platformer_backs_off_to_the_least_range(prowl, dt):
    sniper = monster(rules(use("zap", hold=True), node("chase")), skills=[{**ZAP, "min_range": 4}],
                     movement={"mode": "platform"})
    match = match_on(prowl, Level("#..........# #..........# ############"), sniper, (8, 1.5), dt)
    match.target((9, 1.5))
    match.until(lambda _: landed(match), 5)
    assert match.distance() >= 4


def test_a_healer_heals_itself_but_no_enemy(prowl):
    match = caster(field(prowl), MEND, rules(use("mend"), HEALER), posted={"max_hp": 2e6})
    match.target((2, 0), hp=1, max_hp=100)
    assert reasons(match) == ["the skill affects only allies"]
    match.run(1)
    assert landed(match, "heal") == [("m", 20)]


def test_a_heal_is_no_way_to_reach_an_enemy(prowl):
    for skill, state in [({**MEND, "range": 30}, "cut off"), ({**ZAP, "range": 30}, "in reach")]:
        match = Match(prowl, prowl.store("maps", "moat", grid("...~...")))
        caster(match, skill, rules(idle("in reach", when="target.reachable"), idle("cut off")), at=(0.5, 0.5),
               radius=0.3)
        match.target((6.5, 0.5))
        assert match.step()["state"] == state


def test_an_npc_heals_and_buffs_but_does_not_attack(prowl):
    ward = {"name": "ward", "type": "direct", "effects": [SHIELD], "cooldown": 100}
    curse = {**ZAP, "name": "curse", "damage": 0, "effects": [effect("slow", 1, speed=0.5)]}
    match = fighter(field(prowl), rules(use("zap"), use("curse"), use("stomp"), use("ward"), HEALER), kind="npc",
                    skills=[ZAP, curse, STOMP, ward, MEND])
    statue(match, (3, 0), hp=50)
    match.target((0, 2))
    match.run(1)
    assert [event["name"] for event in match.happened("skill")] == ["ward", "mend"]
    assert list(match.effects_on("m")) == ["shield"] and landed(match, "heal") == [("a", 20)]


@pytest.mark.parametrize("skill", [melee(range=5), gun("hit"), {**MEND, "name": "hit"},
                                   {"name": "hit", "type": "rush", "range": 5},
                                   melee(range=5, box={"ahead": 3, "half": 4})], ids=lambda skill: skill["type"])
def test_every_type_can_heal_and_buff_an_ally(prowl, skill):
    skill = {**skill, "damage": 0, "heal": 20, "effects": [SHIELD], "cooldown": 100}
    match = caster(field(prowl), skill, rules(sequence(PATIENT, use("hit", on="patient")), idle("rest")))
    statue(match, (4, 0), hp=50)
    match.target((2, 0), hp=1, max_hp=100)
    match.run(1.5)
    assert landed(match, "heal") == [("a", 20)] and not landed(match)
    assert [found["target"] for found in match.snapshot["effects"]] == ["a"]


@pytest.mark.parametrize("sort", SORTS)
def test_an_area_warns_from_its_first_tick_and_is_dodged(prowl, dt, sort):
    match = caster(field(prowl, sort, dt=dt, half=12), BLAST)
    match.target((6, 0))
    match.target((7.9, 0), id="inside")
    match.target((6, 2.1), id="outside")
    statue(match, (7, 1))
    first = match.step()
    match.move(match.player, (6, -3))
    warned = [first] + match.run(0.9 - dt)
    assert {(ground(d["skill_position"], match.plane), d["skill_radius"]) for d in warned} == {((6, 0), 2)}
    assert landed(match) == [("inside", 9)] and "skill_position" not in match.step()


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("through_walls, hit", [(False, ["p"]), (True, ["hidden", "p"])])
def test_a_wall_shields_from_an_area(prowl, sort, through_walls, hit):
    match = caster(field(prowl, sort, [(4, -3, 5, 3)], half=12), {**BLAST, "radius": 5, "through_walls": through_walls})
    match.target((2.5, 0))
    match.target((6.5, 0), id="hidden")
    match.run(1)
    assert [id for id, _ in landed(match)] == hit


@pytest.mark.parametrize("fields, hit", [
    ({}, ["p"]), ({"affects": "allies"}, ["a", "m"]), ({"affects": "all"}, ["a", "cow", "m", "p"]),
    ({"damage": 0, "effects": [SHIELD]}, ["a", "m"])])
def test_an_area_with_no_range_lands_round_its_user_on_those_that_it_affects(prowl, fields, hit):
    match = caster(field(prowl), {**STOMP, "effects": [effect("mark", 5)], **fields}, senses={"sight": 0})
    match.target((2, 0))
    match.target((0, 2), id="cow", team="cattle")
    match.relate("monsters", "cattle", "neutral")
    statue(match, (-2, 0))
    match.step()
    assert sorted(found["target"] for found in match.snapshot["effects"]) == hit


@pytest.mark.parametrize("among, mark", [("objects", "o"), ("dead", "a")])
def test_skills_start_on_an_object_and_on_a_corpse(prowl, among, mark):
    for skill, hit in [(BLAST, [("p", 9)]), (ZAP, [])]:
        match = caster(field(prowl), skill, on_pick(among, use(skill["name"])))
        match.object((0, 6))
        statue(match, (0, 6), hp=0)
        match.target((1, 7))
        match.run(1)
        assert [event["target"] for event in match.happened("skill")] == [mark] and landed(match) == hit


def test_a_skill_does_not_start_on_a_body_that_died_after_it_was_picked(prowl):
    match = caster(field(prowl), MEND, rules(sequence(PATIENT, node("wait", seconds=0.3), use("mend", on="patient")),
                                             idle("rest")))
    patient = statue(match, (3, 0), hp=50)
    match.step()
    patient["hp"] = 0
    match.run(1)
    assert not match.happened("skill")


def test_a_skill_lands_on_a_place(prowl):
    match = caster(field(prowl), BLAST, rules(use("blast", on="home"), idle("rest")), senses={"sight": 0})
    match.target((1, 1))
    match.run(1)
    assert landed(match) == [("p", 9)]


@pytest.mark.parametrize("movement", [*MOVEMENTS.values(), {"mode": "fly"}], ids=str)
def test_a_chase_backs_off_to_the_least_range(prowl, dt, movement):
    match = caster(field(prowl, dt=dt), {**ZAP, "min_range": 4}, rules(use("zap", hold=True), node("chase")),
                   movement=movement)
    match.target((1, 0))
    assert reasons(match) == ["the target is nearer than the skill's min_range"]
    match.until(lambda _: landed(match), 4)
    match.run(3)
    assert 4 <= math.dist(match.me["position"].values(), (1, 0, 0)) < 6


def test_a_chase_with_its_back_to_a_wall_finds_the_least_range_elsewhere(prowl, dt):
    match = caster(field(prowl, walls=[(-2, -9, -1, 9)], dt=dt), {**ZAP, "min_range": 4},
                   rules(use("zap", hold=True), node("chase")))
    match.target((1, 0))
    match.until(lambda _: landed(match), 5)
    assert match.distance() >= 4


def test_a_death_skill_lands_once_with_what_the_agent_knew(prowl, dt):
    match = caster(field(prowl, dt=dt), {**STOMP, "damage": "var.fuel", "windup": 5}, idle("rest"),
                   death={"skill": "stomp"})
    match.target((2, 0))
    match.set(fuel=30)
    match.step()
    match.me["hp"] = 0
    match.snapshot["paused"] = True
    match.step()
    assert not landed(match)
    match.snapshot["paused"] = False
    match.run(1)
    assert [event["type"] for event in match.events if event["type"] not in ("spotted", "lost")] == [
        "skill", "damage", "died"]
    assert landed(match) == [("p", 30)]


def test_the_last_body_alive_may_explode(prowl):
    match = caster(field(prowl), STOMP, idle("rest"), death={"skill": "stomp"})
    match.me["hp"] = 0
    match.step()
    assert [event["type"] for event in match.events] == ["skill", "died"]


def test_a_dying_heal_reaches_only_the_living(prowl):
    match = caster(field(prowl), {**STOMP, "damage": 0, "heal": 15}, idle("rest"), death={"skill": "stomp"})
    statue(match, (2, 0), hp=50)
    statue(match, (-2, 0), "b", hp=0)
    match.me["hp"] = 0
    match.run(0.3)
    assert landed(match, "heal") == [("a", 15)]


GRENADES = [(0, 0), (0.2, 0), (-0.2, 0)]


@pytest.mark.parametrize("movement", [*MOVEMENTS.values(), {"mode": "fly"}], ids=str)
@pytest.mark.parametrize("grenade", GRENADES)
def test_an_agent_in_a_dead_end_flees_a_grenade_at_its_feet(prowl, dt, movement, grenade):
    match = field(prowl, walls=[(1, -2, 2, 2), (-8, 1.5, 1, 2), (-8, -2, 1, -1.5)], dt=dt)
    fighter(match, on_pick("objects", node("flee", distance=5)), movement=movement)
    match.object(grenade)
    match.run(2.4)
    assert math.dist(match.me["position"].values(), (*grenade, 0)) >= 5


@pytest.mark.parametrize("grenade", GRENADES)
def test_a_platformer_flees_a_grenade_at_its_feet(prowl, dt, grenade):
    hopper = monster(on_pick("objects", node("flee", distance=5)), movement={"mode": "platform"})
    match = match_on(prowl, Level("#.........# #.........# ###########"), hopper, (8.5, 1.5), dt)
    match.object((8.5 + grenade[0], 1.2))
    match.run(2.4)
    assert match.where()[0] < 3.8


def test_an_agent_keeps_its_distance_from_an_object(prowl, dt):
    for start in (1, 12):
        match = fighter(field(prowl, dt=dt), on_pick("objects", node("keep_distance", min=4, max=6)), at=(start, 0))
        match.object((0, 0))
        assert stretches(match.run(2.4), "action") == ["keep_distance"] and 4 <= match.where()[0] <= 6


def test_a_chase_of_an_object_ignores_the_ranges_of_skills(prowl):
    match = caster(field(prowl), {**ZAP, "min_range": 4}, on_pick("objects", node("chase")))
    match.object((6, 0))
    match.run(2)
    assert match.where() == approx((5.5, 0), abs=0.01)


@pytest.mark.parametrize("turret, part", [(False, "facing"), (True, "aim")])
def test_an_agent_faces_a_pick_rather_than_its_target(prowl, turret, part):
    match = fighter(field(prowl), on_pick("objects", node("face_target")), movement={"turret": turret})
    match.object((0, 6))
    match.target((5, 0))
    assert degrees(match.run(0.3)[-1][part]) == approx(90)


@pytest.mark.parametrize("skill, fields, pointer, words", [
    ({**BLAST, "radius": 0}, {}, "/skills/0/radius", 'an area needs a "radius"'),
    ({**ZAP, "radius": 2}, {}, "/skills/0/radius", 'of type "area" or "summon"'),
    ({**ZAP, "range": None}, {}, "/skills/0/range", 'needs a "range"'),
    ({**melee(), "range": None}, {}, "/skills/0/range", "is required"),
    ({**ZAP, "min_range": 10}, {}, "/skills/0/min_range", 'less than "range"'),
    ({**ZAP, "affects": "alies"}, {}, "/skills/0/affects", "allies"),
    ({**ZAP, "effects": [{"name": "slow"}]}, {}, "/skills/0/effects/0/seconds", "is required"),
    ({**ZAP, "effects": [SHIELD, SHIELD]}, {}, "/skills/0/effects/1/name", "already"),
    ({**ZAP, "effects": [effect(f"e{i}", 1) for i in range(9)]}, {}, "/skills/0/effects", "at most 8"),
    (ZAP, {"death": {"skill": "zap"}}, "/death/skill", '"area" or "summon"'),
    (STOMP, {"death": {"skill": "stomb"}}, "/death/skill", "stomp"),
    (STOMP, {"death": {"skill": "stomp"}, "kind": "npc"}, "/death/skill", "npc"),
    (STOMP, {"brain": use("stomp", on="target")}, "/brain/on", 'only on "self"')])
def test_mistakes_are_refused(prowl, skill, fields, pointer, words):
    [error] = prowl.put("/v1/monsters/wrong", {"brain": idle("rest"), "skills": [skill], **fields}).errors()
    assert error["pointer"] == pointer and words in error["detail"]
