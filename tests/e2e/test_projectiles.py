"""Projectiles and rushes."""

import pytest
from match import Match, box, degrees, gun, idle, node, obstacles, rules, use
from pytest import approx
from service import ground, vector


def shooter(prowl, skill, dt=0.1, *walls, brain=None, **fields):
    return Match.of_brain(prowl, brain or use(skill["name"]), dt, prowl.store("maps", "range", obstacles(*walls)),
                          skills=[{"cooldown": 99, **skill}], senses={"sight": 50, "through_walls": True}, **fields)


def hits(match):
    return [(hit["target"], hit["amount"]) for hit in match.happened("damage")]


def fly(prowl, shot, *targets, level=None, dt=1):
    match = Match(prowl, prowl.store("maps", "range", level or obstacles()), dt,
                  projectiles=[{"id": "s", "position": {}, "velocity": {"x": 100}, "damage": 60, **shot}])
    for name, place, fields in targets:
        match.target(place, id=name, **fields)
    match.apply(prowl.tick(match.snapshot))
    return match


@pytest.mark.parametrize("velocity", [{}, {"z": 5}, {"x": 1e-100, "z": 5}])
def test_a_shot_that_hardly_moves_and_just_touches_bursts_at_once(prowl, velocity):
    match = fly(prowl, {"velocity": velocity}, ("p", (0.5 + 1e-12, 0), {}))
    assert [event["position"] for event in match.happened("impact")] == [{"x": 0, "y": 0, "z": 0}]
    assert hits(match) == [("p", 60)]


def test_a_shot_from_muzzle_to_impact(prowl):
    match = shooter(prowl, gun(muzzle=1, life=3))
    match.target((0, 4))
    match.step()
    shot, = match.reply["projectiles"]
    assert shot.pop("memory") and shot == {
        "id": shot["id"], "source": "m", "team": "monsters", "position": {"x": 0, "y": 1, "z": 0},
        "velocity": {"x": 0, "y": 10, "z": 0}, "damage": 10, "splash": 0, "falloff": "", "life": 3}
    match.snapshot["projectiles"] = prowl.tick({**match.snapshot, "agents": [{**match.me, "memory": ""}],
                                                "projectiles": []})["projectiles"]
    match.run(0.2)
    assert (match.reply["projectiles"][0]["position"]["y"], match.reply["projectiles"][0]["life"]) == (3, 2.8)
    match.run(0.2)
    assert [(event["type"], event["time"], event["name"], event["projectile"], event["position"]["y"])
            for event in match.events[2:]] == [
        ("fire", 0.1, "gun", shot["id"], 1), ("impact", 0.4, "gun", shot["id"], 3.5),
        ("damage", 0.4, "gun", shot["id"], 4)]
    assert match.reply["projectiles"] == []


@pytest.mark.parametrize("see_through, burst, struck", [(False, 30, []), (True, 39.5, [("first", 60)])])
def test_nothing_is_tunnelled_through(prowl, see_through, burst, struck):
    level = obstacles(box(30, -1, 30.001, 1))
    level["obstacles"][0]["see_through"] = see_through
    match = fly(prowl, {}, ("second", (41, 0), {}), ("first", (40, 0), {"hidden": True}), ("dead", (9, 0), {"hp": 0}),
                ("wide of it", (20, 0.51), {}), ("behind", (-0.6, 0), {}), level=level)
    assert ([event["position"]["x"] for event in match.happened("impact")], hits(match)) == ([burst], struck)


@pytest.mark.parametrize("wall, struck", [(box(1, -1, 1.1, 1), []), (box(9, 9, 10, 10), [("p", 10)])])
def test_the_way_to_the_muzzle_is_swept(prowl, wall, struck):
    match = shooter(prowl, gun(muzzle=5, blind=True), 0.1, wall)
    match.target((2, 0))
    match.step()
    assert (len(match.happened("impact")), hits(match), match.reply["projectiles"]) == (1, struck, [])


@pytest.mark.parametrize("falloff, amounts", [("", [60, 60, 60]), ("inverse", [20, 30, 60])])
def test_splash(prowl, falloff, amounts):
    match = fly(prowl, {"splash": 3, "falloff": falloff, "team": "red"}, ("struck", (10.5, 0), {}),
                ("near", (10, 2), {}), ("edge", (10, -3), {}), ("out", (10, 3.01), {}),
                ("own", (9, 0), {"team": "red"}))
    assert hits(match) == list(zip(["edge", "near", "struck"], amounts))


@pytest.mark.parametrize("shot, struck", [({"source": "gunner"}, "foe"), ({}, "gunner"), ({"source": "gone"}, "gunner"),
                                          ({"source": "gunner", "team": "other"}, "friend")])
def test_a_games_shot_is_of_its_sources_team_or_of_none(prowl, shot, struck):
    match = fly(prowl, shot, ("gunner", (0, 0), {}), ("friend", (5, 0), {}), ("foe", (9, 0), {"team": "monsters"}))
    assert hits(match) == [(struck, 60)]


@pytest.mark.parametrize("shot, flies, struck", [({"life": 0.4}, False, []), ({"life": 0.6}, False, [("p", 60)]),
                                                 ({"velocity": {"y": 1e7}, "position": {"y": 1}}, False, []),
                                                 ({"velocity": {"y": 1}}, True, [])])
def test_a_shot_ends_with_its_life_or_the_world(prowl, shot, flies, struck):
    match = fly(prowl, shot, ("p", (50, 0), {}))
    assert (bool(match.reply["projectiles"]), hits(match)) == (flies, struck)
    assert len(match.happened("impact")) == len(struck)


def test_a_shot_hangs_while_paused(prowl):
    match = fly(prowl, {})
    carried, match.snapshot["paused"] = match.reply["projectiles"], True
    assert prowl.tick(match.snapshot)["projectiles"] == carried and carried[0]["life"] == 4


@pytest.mark.parametrize("name", ["m", "é" * 64])
def test_ids_in_flight_are_unique_even_if_memory_is_lost(prowl, name):
    match = shooter(prowl, gun(cooldown=0, speed=1))
    match.me["id"], match.trails[name] = name, []
    match.target((40, 0))
    for tick in range(9):
        match.step()
        if tick % 3 == 0:
            del match.me["memory"]
    assert len({shot["id"] for shot in match.reply["projectiles"]}) == 9


@pytest.mark.parametrize("moving, turret, speed, facing", [(False, False, 0, 90), (True, False, 5, 90),
                                                           (True, True, 5, 0)])
def test_a_moving_skill_turns_the_agent_or_its_turret(prowl, moving, turret, speed, facing):
    match = shooter(prowl, gun(windup=0.2, moving=moving), movement={"turret": turret},
                    brain=node("parallel", node("move_to", position={"x": 50}), use("gun")))
    match.target((speed * 0.2, 20))
    last = match.run(0.2)[-1]
    assert (last["action"], last["speed"], degrees(last["facing"])) == ("use_skill", speed, approx(facing))
    assert ground(match.reply["projectiles"][0]["velocity"]) == approx((0, 10)) and ("aim" in last) == turret


def test_a_locked_turret_holds_its_aim(prowl):
    match = shooter(prowl, gun(windup=0.4, lock=0.2), movement={"turret": True})
    match.target((0, 9))
    match.run(0.2)
    match.move(match.player, (-9, 0))
    match.run(0.2)
    assert ground(match.reply["projectiles"][0]["velocity"]) == approx((0, 10), abs=1e-5)


def rush(**fields):
    return {"name": "rush", "type": "rush", "range": 50, "damage": 7, "speed_factor": 2, "distance": 9, **fields}


def test_a_rush_hurts_each_enemy_that_it_touches_once(prowl, dt):
    match = shooter(prowl, rush(windup=0.3, recover=0.3), dt)
    places = {"first": (2, 0), "grazed": (5, 1), "missed": (5, -1.01), "last": (10, 0), "beyond": (10.1, 0)}
    for name, place in places.items():
        match.target(place, id=name)
    match.agent("villager", (3, 0), id="friend")
    decisions = match.run(2.1)
    assert match.where() == (9, 0) and sorted(hits(match)) == [("first", 7), ("grazed", 7), ("last", 7)]
    assert sum("skill" in decision for decision in decisions) * dt == approx(1.5)


def test_a_rush_ends_at_a_wall(prowl, dt):
    match = shooter(prowl, rush(blind=True), dt, box(4, -5, 4.01, 5), brain=rules(use("rush"), idle("done")))
    match.target((5.1, 0))
    match.until_state("done")
    assert (match.where(), hits(match)) == ((3.5, 0), []) and match.time <= 0.35 + 2 * dt + 1e-9


def test_a_rush_through_more_than_it_can_remember_hurts_each_once(prowl):
    match = shooter(prowl, rush(), 0.05)
    for number in range(400):
        match.target((1 + number % 8, 0), id=f"p{number}")
    match.run(1)
    assert sorted(hits(match)) == sorted((f"p{number}", 7) for number in range(400))


@pytest.mark.parametrize("before, after", [(2, 0), (0, 2)])
def test_an_edit_of_its_windup_does_not_change_a_rushs_pace(prowl, before, after):
    match = shooter(prowl, rush(windup=before))
    match.target((10, 0))
    match.run(0.5)
    shooter(prowl, rush(windup=after))
    assert [decision["speed"] for decision in match.run(0.3)] == [10] * 3


def test_a_rush_that_is_cut_short_stops(prowl):
    match = shooter(prowl, rush(), brain=rules(idle("cut", when="var.cut"), use("rush")))
    match.me["facing"] = vector((1, 0))
    match.target((6, 0))
    match.run(0.2)
    match.set(cut=1)
    match.run(1)
    assert (match.where(), hits(match)) == ((2, 0), [])
