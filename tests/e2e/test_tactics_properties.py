"""What holds for any brain that picks, claims, heals, summons and afflicts."""

import json
import random

import pytest
from match import Match, box, emit, grid, idle, monster, node, obstacles, rules, sequence, use, variables
from service import SEEDS, Service, ground, vector

PRESETS = ["rifleman", "raider", "shaman", "warlord", "thrall", "warden", "hound", "cow", "pikeman"]
AMONG = ["enemies", "allies", "neutrals", "dead", "objects", "places"]
FACTS = ["{}.exists", "{}.distance", "{}.angle", "{}.route_distance", "{}.reachable", "{}.x", "{}.y", "{}.visible",
         "{}.speed", "distance({}, a)", "sees({}, b)", "sees(a, {})", "angle({}, self, b)", "off_facing({}, self)",
         "off_facing(a, {})"]
BODY_FACTS = ["{}.alive", "{}.hp", "{}.hp_ratio", "{}.threat", "{}.var.rank", "tagged({}, owner)", "has({}, curse)"]
SKILLS = [
    {"name": "zap", "type": "direct", "range": 9, "damage": "random(1, 4)",
     "effects": [{"name": "curse", "seconds": 1, "speed": 0.5}]},
    {"name": "mend", "type": "area", "range": 9, "radius": 3, "heal": 20, "windup": 0.1},
    {"name": "bash", "type": "area", "range": 6, "radius": 1, "affects": "all", "cooldown": 1,
     "effects": [{"name": "daze", "seconds": 0.2, "stun": True}, {"name": "curse", "seconds": 2, "hp_per_second": -3}]},
    {"name": "lob", "type": "projectile", "range": 12, "speed": 20, "damage": 3, "count": 2, "spread": 9, "lead": 1,
     "lob": True, "splash": 1},
    {"name": "call", "type": "summon", "monster": "cow", "range": 9, "count": 2, "limit": 2, "cooldown": 2}]


def facts_of(name, among=None):
    return [fact.format(name) for fact in FACTS + (BODY_FACTS if among not in ("objects", "places") else [])]


def random_pick(rng, name, sorts=AMONG):
    among = rng.choice(sorts)
    first, second, third = (rng.choice(facts_of("it", among) + ["random(0, 3)"]) for _ in range(3))
    return {"do": "pick", "as": name, "among": among, "within": rng.choice([4, 9, 30] if among != "places" else [3, 6]),
            "around": rng.choice(["self", "self", "home", "a"]), "exclusive": rng.random() < 0.5,
            "where": f"{first} {rng.choice(['< 9', '>= 0', '!= 1'])}",
            "score": f"{second} {rng.choice('+-*/')} {third}"}


def random_action(rng):
    action = rng.choice([node("chase"), node("flee", distance=6), node("keep_distance", min=2, max=5), node("move_to"),
                         node("follow", ahead=-1, right=1), node("wander", radius=3), node("face_target"),
                         *[use(skill["name"]) for skill in SKILLS]])
    claim = {}
    if rng.random() < 0.3:
        claim = {"claim": {"name": rng.choice("xy"), "max": 2, "on": rng.choice(["a", "target"])}}
    return {**action, "on": rng.choice("ab"), **claim}


def random_monster(rng):
    picks = [{**random_pick(rng, name), "cooldown": rng.choice([0, 0.3])} for name in "ab"]
    alarm = node("raise_alarm", on="b", radius=6, assist=True, cooldown=1)
    return monster(rules(*picks, alarm, *[random_action(rng) for _ in range(3)]), skills=SKILLS,
                   senses={"notice_time": rng.choice([0, 0.3]), "sight": "8 + self.hp_ratio"}, tags=["warden"])


def melee_of_teams(service, seed, count):
    """Bodies of four teams among pillars, at about the same density for any count."""
    rng = random.Random(seed)
    side = round(3.5 * count ** 0.5)
    rows = ["".join("#" if x % 7 == 3 and y % 7 in (2, 3) else "." for x in range(side)) for y in range(side)]
    match = Match(service, service.store("maps", "pillars", grid(*rows)), rng.choice([0.1, 0.3]), seed=seed)
    kinds = PRESETS + [service.store("monsters", f"random{i}", random_monster(rng)) for i in range(4)]
    cells = rng.sample([(x + 0.5, y + 0.5) for x in range(1, side - 1) for y in range(1, side - 1)
                        if x % 7 in (0, 1, 5, 6)], count + count // 5)
    for i, cell in enumerate(cells):
        marks = {"tags": [rng.choice(["owner", "leader", "grenade", "hiding"])], "variables": variables(rank=i % 3)}
        if i < count:
            match.agent(rng.choice(kinds), cell, f"a{i}", team=rng.choice("abcd"),
                        hp=rng.choice([0, 20, 60, 60, 80]), **marks)
        elif i % 2:
            match.target(cell, f"p{i}", team=rng.choice("ab"), hp=90, facing=vector((0, 1)), **marks)
        else:
            match.object(cell, f"o{i}", **marks)
    match.relate("a", "c", "ally")
    match.relate("a", "d", "neutral")
    return match, rng


def outcome(reply):
    """All of a reply that does not follow the order of the request."""
    return {"agents": sorted(reply["agents"], key=lambda decision: decision["id"]), "events": reply["events"],
            "alarms": reply["alarms"],
            **{key: sorted(map(json.dumps, reply[key])) for key in ("effects", "projectiles")}}


def shuffled(snapshot, rng):
    return {key: rng.sample(value, len(value)) if key in ("agents", "targets", "objects") else value
            for key, value in snapshot.items()}


@pytest.mark.parametrize("seed", SEEDS[:8])
def test_neither_the_order_of_agents_nor_a_trace_changes_anything(prowl, seed):
    match, rng = melee_of_teams(prowl, seed, 40)
    for tick in range(20):
        reply = prowl.tick(match.snapshot)
        other = prowl.tick({**shuffled(match.snapshot, rng), "explain": tick % 5 == 0})
        for decision in other["agents"]:
            decision.pop("trace", None)
        assert outcome(other) == outcome(reply)
        match.apply(reply)
    assert {"damage", "skill", "spotted"} <= {event["type"] for event in match.events}


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_the_number_of_threads_changes_nothing(tmp_path, seed):
    one, four = (Service(tmp_path / threads, ("--listen", "127.0.0.1:0", "--threads", threads)) for threads in "14")
    try:
        melee_of_teams(four, seed, 2100)
        match, rng = melee_of_teams(one, seed, 2100)
        for _ in range(5):
            request = json.dumps(match.snapshot)
            answer = one.post("/v1/tick", request).expect(200)
            assert four.post("/v1/tick", request).body == answer.body
            match.apply(answer.json)
        assert outcome(four.tick(shuffled(match.snapshot, rng))) == outcome(one.tick(match.snapshot))
        assert match.happened("heal") and match.snapshot["effects"]
    finally:
        one.stop()
        four.stop()


def disguise(rng, body, behind):
    """Puts the body anywhere behind the wall, or in the open, in any state."""
    body.update(position=vector((rng.uniform(7, 12) if behind else rng.uniform(-4, 4), rng.uniform(-6, 6))),
                hp=rng.choice([0, 10, 70, 100]), max_hp=rng.choice([100, 200]), tags=rng.choice([[], ["owner"]]),
                facing=vector((rng.uniform(-1, 1), 1)), velocity=vector((rng.random(), 0)),
                variables=variables(rank=rng.randrange(3)))


@pytest.mark.parametrize("seed", SEEDS[:16])
def test_no_pick_reveals_what_the_agent_has_not_sensed(prowl, seed):
    """Two matches differ only in what is behind a wall. The attacker never dies, since its threat would end."""
    rng = random.Random(seed)
    picks = [{**random_pick(rng, name, ["enemies", "enemies", "neutrals", "dead"]), "cooldown": rng.choice([0, 0.4, 9])}
             for name in "ab"]
    reports = [emit(text, amount=text) for name in "ab" for text in facts_of(name) if "threat" not in text]
    brain = node("parallel", idle("on"), *[node("succeed", pick) for pick in picks], sequence(*reports))
    match = Match.of_brain(prowl, brain, map_id=prowl.store("maps", "wall", obstacles(box(5, -99, 6, 99))),
                           senses={"sight": 20}, targeting={"automatic": False})
    match.relate("monsters", "cattle", "neutral")
    bodies = [match.target((0, 0), f"p{i}", team=rng.choice(["players", "players", "cattle"])) for i in range(5)]
    attacker = bodies[0]
    for _ in range(25):
        for body in bodies:
            disguise(rng, body, rng.random() < 0.5)
        attacker["hp"] = attacker["hp"] or 1
        if rng.random() < 0.2:
            match.hurt(match.me, 0.1, attacker["id"], vector((8, 8)))
        other = json.loads(json.dumps({**match.snapshot, "explain": True}))
        for body in other["targets"]:
            if ground(body["position"])[0] > 6:
                disguise(rng, body, True)
                other["effects"] = [*other.get("effects", []), {"name": "curse", "target": body["id"], "seconds": 0.05}]
        other["targets"][0]["hp"] = other["targets"][0]["hp"] or 1
        reply, disguised = prowl.tick({**match.snapshot, "explain": True}), prowl.tick(other)
        assert (disguised["agents"], disguised["events"]) == (reply["agents"], reply["events"])
        match.apply(reply)
