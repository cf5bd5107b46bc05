"""The bodies that a pick may choose from, and targets that a pick sets."""

import copy
import math
import random

import pytest
import random_worlds
from match import Match, emit, idle, monster, node, rules, sequence, stretches
from service import SEEDS, ground, vector
from walled_field import BITE, CHASE, SORTS, bitten, field, fighter, shoot


def pick(among, name="choice", **fields):
    return node("pick", among=among, **{"as": name, "within": 100, **fields})


def candidates(match):
    match.snapshot["explain"] = True
    step = next(step for step in match.step()["trace"]["steps"] if step["step"] == "pick")
    return {found["id"]: ground(found["position"], match.plane) for found in step.get("candidates", [])}


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("among, expected", [
    ("enemies", {"enemy-open"}), ("neutrals", {"cow-open"}), ("dead", {"corpse-open"}),
    ("allies", {"m", "friend-open", "friend-walled", "friend-far", "friend-hidden"})])
def test_only_allies_need_not_be_seen(prowl, sort, among, expected):
    match = fighter(field(prowl, sort, [(-3, -9, -2, 9)]), pick(among))
    match.relate("monsters", "cattle", "neutral")
    match.relate("monsters", "friends", "ally")
    kinds = {"enemy": {}, "cow": {"team": "cattle"}, "friend": {"team": "friends"}, "corpse": {"hp": 0}}
    for y, (kind, fields) in enumerate(kinds.items()):
        for place, x in {"open": 5, "walled": -5, "far": 20, "hidden": 4}.items():
            match.target((x, y), f"{kind}-{place}", hidden=place == "hidden", **fields)
    assert set(candidates(match)) == expected


def test_an_unnoticed_enemy_is_no_candidate(prowl):
    match = Match.of_brain(prowl, pick("enemies"), senses={"notice_time": 0.3})
    match.target((10, 0))
    assert [candidates(match) for _ in range(3)] == [{}, {}, {"p": (10, 0)}]


def test_an_enemy_with_threat_is_a_candidate_where_it_was_last_known(prowl):
    match = Match.of_brain(prowl, pick("enemies"))
    match.target((2, 0), "near")
    archer = match.target((30, 0), "archer")
    match.step()
    shoot(match, archer, 50)
    assert candidates(match) == {"near": (2, 0), "archer": (30, 0)}
    for at, known in [((0, 30), (30, 0)), ((0, 8), (0, 8)), ((0, -30), (0, 8))]:
        match.move(archer, at)
        match.run(6)
        assert candidates(match)["archer"] == known
    assert len(match.happened("spotted")) == 1, "threat must not change a preference for the nearest"


def test_a_provoked_neutral_is_among_enemies(prowl):
    for among, expected in [("enemies", {"hunter"}), ("neutrals", {"other"})]:
        match = Match.of_brain(prowl, pick(among))
        match.relate("monsters", "players", "neutral")
        match.target((2, 0), "other")
        shoot(match, match.target((5, 0), "hunter"))
        assert set(candidates(match)) == expected


def test_a_full_threat_table_fits_in_memory(prowl):
    match = Match.of_brain(prowl, pick("enemies", within=1e5))
    match.relate("monsters", "players", "neutral")
    match.me["hp"] = 1e9
    for index in range(150):
        match.target((1000.1234 + index, 2000.4321), f"p{index}", team="players" if index % 4 == 0 else "orcs")
    for player in match.snapshot["targets"]:
        shoot(match, player, 12.5)
    assert len(match.run(0.3)) == 3 and candidates(match)


def hunter(prowl, dt, among, **fields):
    choose = pick(among, "target", cooldown=1000, **fields)
    match = fighter(field(prowl, dt=dt), rules(choose, BITE, CHASE))
    match.relate("monsters", "cattle", "neutral")
    return match


def test_a_picked_enemy_is_kept_against_a_nearer_attacker(prowl, dt):
    match = hunter(prowl, dt, "enemies", score="it.distance")
    match.target((9, 0), "far")
    near = match.target((-1, 0), "near")
    match.step()
    shoot(match, near)
    assert stretches(match.run(3), "target") == ["far"] and bitten(match) == {"far"}


def test_a_truce_ends_a_fight_with_a_picked_enemy(prowl):
    match = hunter(prowl, 0.1, "enemies")
    match.target((9, 0))
    assert match.step()["target"] == "p"
    match.relate("monsters", "players", "neutral")
    assert not match.step()["target"]


def test_a_picked_neutral_is_kept_until_an_enemy_attacks(prowl, dt):
    match = hunter(prowl, dt, "neutrals")
    match.target((6, 0), "cow", team="cattle")
    farmer = match.target((3, 3), "farmer")
    assert stretches(match.run(2.4), "target") == ["cow"] and bitten(match) == {"cow"}
    shoot(match, farmer)
    assert stretches(match.run(1.2), "target") == ["farmer"]


def test_a_picked_ally_is_followed_out_of_sight(prowl):
    match = hunter(prowl, 0.3, "allies", where="not it.is_self")
    friend = match.target((40, 0), team="monsters", hidden=True)
    match.run(6)
    match.move(friend, (20, 20))
    match.run(6)
    assert math.dist(match.where(), (20, 20)) < 1.6 and not match.happened("lost") and not bitten(match)


def test_a_picked_corpse_is_kept_until_it_leaves(prowl):
    match = hunter(prowl, 0.3, "dead")
    match.target((6, 0), hp=0)
    assert stretches(match.run(9), "target") == ["p"]
    match.snapshot["targets"].clear()
    assert not match.step()["target"]


def test_picking_a_lost_enemy_for_its_threat_does_not_last_for_ever(prowl):
    match = fighter(field(prowl, dt=0.3), rules(pick("enemies", "target"), CHASE))
    shoot(match, match.target((20, 0), hidden=True))
    match.run(30)
    assert len(match.happened("spotted")) == len(match.happened("lost")) == 1


def test_picking_a_target_respects_the_leash(prowl):
    home = node("return_home", when="self.leash_distance > 8")
    brain = rules(home, pick("enemies", "target"), CHASE)
    match = fighter(field(prowl), brain, senses={"sight": 30}, targeting={"automatic": False})
    match.target((20, 0))
    match.run(9)
    assert len(match.happened("spotted")) == 1 and match.where()[0] < 1.1


def prying_monster(rng):
    """Reports all that it can learn of other bodies."""
    facts = ["enemy.count", "enemy.distance", "enemy.heard", "ally.count", "clue.distance", "self.suspicion",
             "target.distance", "target.hp", "target.speed", "target.route_distance"]
    reports = [emit("fact", amount=fact) for fact in facts]
    for among in ("enemies", "neutrals", "dead"):
        reports.append(node("succeed", pick(among, among, score=rng.choice(["it.hp", "it.threat", "it.x"]))))
        reports += [emit("fact", amount=f"{among}.{fact}") for fact in ("x", "y", "hp", "visible", "speed")]
    if rng.random() < 0.5:
        reports.append(node("succeed", pick("enemies", "target", score="it.threat")))
    reports.append(node("succeed", node("raise_alarm", assist=True)))
    senses = {"sight": rng.uniform(3, 8), "lose_sight": 8, "hearing": rng.choice([0, 3]), "fov": rng.choice([120, 360]),
              "notice_time": rng.choice([0, 1])}
    return monster(node("parallel", node("repeat", sequence(*reports, node("wait", seconds=0))),
                        rules(CHASE, node("investigate"), idle("rest"))),
                   senses=senses, targeting={"prefer": rng.choice(["nearest", "weakest", "threat"])})


def disguise(rng, body):
    body.update(position=vector(random_worlds.place(rng)), visibility=rng.choice([0, 0.3, 1, 1.5]),
                hidden=rng.random() < 0.1, noise=rng.randint(0, 1), velocity=vector((rng.random(), 0)),
                hp=rng.randint(1, 99) if body["hp"] else 0)


def unsensed(match, map_id, bodies):
    """By plain geometry: those that are out of earshot, and hidden, out of range or behind a wall."""
    places = [ground(body["position"]) for body in bodies]
    lines = match.service.sight(map_id, [(match.where(), at) for at in places])
    # A body that is posted inside a wall may show at the wall's face.
    *on_floor, stands = match.service.sight(map_id, [(at, at) for at in [*places, match.where()]])
    lines = [is_open or not (is_free and stands) for is_open, is_free in zip(lines, on_floor)]
    return [math.dist(match.where(), at) > 3 * body["noise"] and
            (body["hidden"] or math.dist(match.where(), at) > 8 * body["visibility"] or not is_open)
            for body, at, is_open in zip(bodies, places, lines)]


@pytest.mark.parametrize("seed", SEEDS)
def test_changing_a_body_that_it_has_not_sensed_changes_nothing(prowl, seed):
    rng = random.Random(seed)
    map_id = prowl.store("maps", "random", random_worlds.level(rng))
    match = Match(prowl, map_id, rng.choice([0.02, 0.1, 0.3]), explain=True)
    match.relate("monsters", "cattle", "neutral")
    match.agent(prowl.store("monsters", "prying", prying_monster(rng)), random_worlds.place(rng), hp=1e6)
    bodies = [match.target((0, 0), f"p{index}", team=rng.choice(["players", "cattle"]), hp=index % 4)
              for index in range(12)]
    for body in bodies:
        disguise(rng, body)
    changed = 0
    for _ in range(40):
        disguise(rng, rng.choice(bodies))
        if rng.random() < 0.3:
            match.hurt(match.me, rng.randint(1, 9), rng.choice(bodies)["id"], vector(random_worlds.place(rng)))
        others = copy.deepcopy(bodies)
        for body in others:
            disguise(rng, body)
        swaps = [one and other for one, other in zip(unsensed(match, map_id, bodies), unsensed(match, map_id, others))]
        changed += sum(swaps)
        altered = prowl.tick({**match.snapshot, "targets": [pair[swap] for *pair, swap in zip(bodies, others, swaps)]})
        reply = prowl.tick(match.snapshot)
        assert altered == reply
        match.apply(reply)
    assert changed > 40
