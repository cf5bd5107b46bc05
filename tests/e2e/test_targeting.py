"""Whom an agent prefers, and what it knows of those round it."""

import math
import random

import pytest
from match import Match, box, emit, idle, melee, monster, node, obstacles, rules, sequence, wait
from pytest import approx


def bearing(start, end):
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def read(prowl, expression, **fields):
    """An agent that emits the expression's value on each tick."""
    return Match.of_brain(prowl, sequence(emit("value", amount=expression), wait(None, 0.1)), **fields)


def value(match):
    match.step()
    return match.happened("custom")[-1]["amount"]


def test_weakest_takes_the_least_hp_that_it_sees_and_keeps_it(prowl):
    match = Match.of_brain(prowl, idle(None), targeting={"prefer": "weakest"})
    for name, at, hp in [("a", (1, 0), None), ("b", (2, 0), 500), ("d", (3, 0), 20), ("c", (9, 0), 20),
                         ("e", (11, 0), 1)]:
        match.target(at, id=name, hp=hp)
    assert match.step()["target"] == "c"
    match.snapshot["targets"][1]["hp"] = 5
    assert match.step()["target"] == "c"
    match.snapshot["targets"][3]["hp"] = 0
    assert match.step()["target"] == "b"


@pytest.mark.parametrize("rival_at, amount, target", [(2, 110, "tank"), (2, 110.1, "mage"), (2.1, 130, "tank"),
                                                      (2.1, 130.1, "mage"), (11, 130, "tank"), (11, 999, "mage")])
def test_threat_switches_past_its_margin(prowl, rival_at, amount, target):
    match = Match.of_brain(prowl, idle(None), targeting={"prefer": "threat"}, skills=[melee()])
    match.me["hp"] = 1e6
    match.target((-5, 0), id="tank")
    match.target((rival_at, 0), id="mage")
    for source, share in [("tank", 60), ("tank", 40), ("mage", amount - 50), ("mage", 50)]:
        match.hurt(match.me, share, source)
        match.step()
    assert match.decisions["m"]["target"] == target


def test_threat_starts_with_the_nearest_and_forgets_the_dead(prowl):
    match = Match.of_brain(prowl, idle(None), targeting={"prefer": "threat"})
    far = match.target((9, 0), id="a")
    match.target((2, 0), id="b")
    assert match.step()["target"] == "b"
    match.hurt(match.me, 1, "a")
    assert match.step()["target"] == "a"
    for hp in (0, 100):
        far["hp"] = hp
        assert match.step()["target"] == "b"


@pytest.mark.parametrize("change, hurt", [({"hp": 99}, 1), ({"hits": [{"amount": 0}]}, 1), ({"hp": 120}, 0), ({}, 0)])
def test_hurt_lasts_until_the_next_think(prowl, change, hurt):
    match = Match.of_brain(prowl, rules(emit("value", amount="self.hurt"), idle(None)), think_interval=0.3)
    match.step()
    match.me.update(change)
    match.step()
    match.me["hp"] = max(match.me["hp"], 100)
    match.run(0.5)
    assert [event["amount"] for event in match.happened("custom")] == [0, hurt, 0]


@pytest.mark.parametrize("fields, hp, ratio", [({"hp": 30, "max_hp": 60}, 30, 0.5), ({"hp": 30}, 30, 0.3),
                                               ({"hp": 300}, 300, 1), ({"max_hp": 7}, 7, 1), ({}, 100, 1)])
def test_a_targets_hp_is_as_last_seen(prowl, fields, hp, ratio):
    match = read(prowl, "target.hp * 10 + target.hp_ratio")
    player = match.target((3, 0), **fields)
    assert value(match) == approx(hp * 10 + ratio)
    player.update(hidden=True, hp=1)
    assert value(match) == approx(hp * 10 + ratio)


@pytest.mark.parametrize("place, length", [((5, 0), 1 + 2 * math.hypot(2, 4)), ((1.9, 0), 1.9), ((21, 0), 1e30)])
def test_route_distance_and_reachable(prowl, place, length):
    level = obstacles(box(2, -4, 3, 4), box(20, -1, 22, 1))
    match = read(prowl, "max(target.route_distance, 0) + 1000 * target.reachable", radius=0,
                 map_id=prowl.store("maps", "wall", level))
    match.me["target"] = match.target(place)["id"]
    assert value(match) == approx(length + 1000 * (length < 1e30), abs=1e-3)


@pytest.mark.parametrize("seed, fov, piled", [(0, 360, False), (1, 360, True), (2, 100, False), (3, 250, True)])
def test_counts_and_choices_in_a_crowd_agree_with_sight_queries(prowl, seed, fov, piled):
    rng = random.Random(seed)
    prowl.store("maps", "screens", obstacles(box(8, 0, 8.5, 14), box(12, 6, 20, 6.5)))
    facts = ["enemy.count", "ally.count", "ally.distance", "target.hp"]
    prowl.store("monsters", "counter", monster(sequence(*[emit(fact, amount=fact) for fact in facts], idle(None)),
                                               targeting={"prefer": "weakest"}, senses={"fov": fov}))
    match = Match(prowl, "screens")
    spots = [(rng.uniform(0, 20), rng.uniform(0, 20)) for _ in range(12 if piled else 9999)]
    for number in range(400):
        match.agent("counter", rng.choice(spots), id=f"m{number}", team=rng.choice("aaaabbbbcd"),
                    hp=rng.choice([0, rng.randint(1, 99), rng.randint(1, 99)]), hidden=rng.random() < 0.1)
    living = [agent for agent in match.snapshot["agents"] if agent["hp"]]
    places = {agent["id"]: match.where(agent["id"]) for agent in living}
    match.step()
    for agent in living:
        near = [other for other in living
                if other is not agent and math.dist(places[agent["id"]], places[other["id"]]) <= 10]
        allies = [math.dist(places[agent["id"]], places[other["id"]])
                  for other in near if other["team"] == agent["team"]]
        enemies = [other for other in near if other["team"] != agent["team"] and not other["hidden"] and
                   abs(bearing(places[agent["id"]], places[other["id"]])) <= fov / 2]
        visible = prowl.sight("screens", [(places[agent["id"]], places[other["id"]]) for other in enemies])
        seen = [other["hp"] for other, is_seen in zip(enemies, visible) if is_seen]
        assert [event["amount"] for event in match.happened("custom") if event["source"] == agent["id"]] == approx(
            [len(seen), len(allies), min(allies, default=1e30), min(seen, default=0)])


def test_agents_of_two_teams_fight_to_the_end(prowl):
    match = Match(prowl)
    prowl.store("monsters", "duellist", monster(rules(node("use_skill", skill="hit"), node("chase")),
                                                skills=[melee(windup=0.3, damage=30)], death={"despawn_after": 0}))
    match.agent("duellist", (0, 0), id="red", team="red")
    match.agent("duellist", (8, 0), id="blue", team="blue", hp=90)
    match.run(3)
    assert [(event["type"], event["source"]) for event in match.events if event["type"] in ("died", "despawn")] == [
        ("died", "blue"), ("despawn", "blue")]
    assert match.me["hp"] == 10


def test_threat_counts_in_a_raid(prowl):
    match = Match.of_brain(prowl, idle(None), targeting={"prefer": "threat"})
    for number in range(100):
        match.me.setdefault("hits", []).append({"source": match.target((5, 0), id=f"p{number}")["id"], "amount": 100})
    for name in "xy":
        match.target((6, 0), id=name)
    for _ in range(8):
        match.step()
        match.me["hits"] = [{"source": "x", "amount": 20}, {"source": "y", "amount": 10}]
    assert match.decisions["m"]["target"] == "x"
