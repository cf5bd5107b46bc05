"""Random matches whose monsters pick, claim, heal, summon and carry effects, each from a seed."""

import random_worlds
from match import effect, pick, rules, sequence, variables
from random_worlds import amount, place

PICKS = ["self", "target", "clue", "home", "p", "q"]
TAGS = ["x", "y"]
# Conditions and scores, by what they need of the candidate. A pick goes in the braces.
OF_ANY = (["true", "not sees({}, it)", "distance(it, {}) > 2", "it.reachable", "it.visible"],
          ["-it.distance", "-it.route_distance", "random(0, 1)", "angle(self, {}, it)", "1 / 0"])
OF_OBJECTS = (["tagged(it, x)"], ["it.var.a", "off_facing(it, {})"])
OF_BODIES = (["it.hp_ratio < 1", "not has(it, e0)"], ["it.threat"])
AMONG = {"places": [OF_ANY], "objects": [OF_ANY, OF_OBJECTS],
         **dict.fromkeys(["enemies", "allies", "neutrals", "dead"], [OF_ANY, OF_OBJECTS, OF_BODIES])}


def some_effect(rng, number, **fields):
    factors = {name: rng.choice([0, 0.5, 2]) for name in ("speed", "damage_dealt", "damage_taken")
               if rng.random() < 0.4}
    return effect(f"e{number}", rng.choice([0.05, 0.5, 2]), hp_per_second=rng.choice([0, 0, -7, 7]),
                  stun=rng.random() < 0.15, taunt=rng.random() < 0.15, **factors, **fields)


def skill(rng, name, kind, **fields):
    return random_worlds.skill(rng, name, kind, **{
        "damage": rng.choice([0, 9, "random(1, 9)"]), "heal": rng.choice([0, 0, 9]),
        "affects": rng.choice([None, None, "enemies", "allies", "all"]),
        "effects": [some_effect(rng, number) for number in range(rng.randrange(3))], **fields})


def some_pick(rng, name):
    among = rng.choice(list(AMONG))
    where, score = (rng.choice(texts).format(rng.choice(PICKS)) for texts in rng.choice(AMONG[among]))
    return pick(name, among, around=rng.choice(PICKS[:2]), within=rng.uniform(2, 9), where=where, score=score,
                exclusive=rng.random() < 0.3)


def action(rng, on):
    claim = {"claim": {"name": "c", "max": rng.randint(1, 2)}} if rng.random() < 0.3 else {}
    do, fields = rng.choice([
        ("chase", {}), ("move_to", {}), ("face_target", {}), ("flee", {"distance": 6}), ("wander", {"radius": 4}),
        ("keep_distance", {"min": 2, "max": 4}), ("follow", {"ahead": -1, "right": amount(rng, 2)}),
        ("raise_alarm", {"assist": True, "radius": 6}), *[("use_skill", {"skill": name}) for name in "aabbccdd"]])
    return {"do": do, "on": on, "timeout": 1, **fields, **claim}


def monster(rng):
    document = random_worlds.monster(rng)
    branches = [sequence(some_pick(rng, name), action(rng, name), cooldown=rng.choice([0, 0.5])) for name in "pqp"]
    return {**document, "tags": rng.sample(TAGS, rng.randrange(2)),
            "senses": {**document["senses"], "notice_time": rng.choice([0, 0.8])},
            "death": {"respawn_after": 1, "skill": rng.choice([None, "c"])},
            "skills": [skill(rng, "a", "direct"), skill(rng, "c", "area", radius=3),
                       skill(rng, "b", "projectile", speed=8, splash=1, lead=1, spread=9, count=rng.randint(1, 2),
                             lob=rng.random() < 0.5),
                       {"name": "d", "type": "summon", "monster": "grunt", "range": 9, "radius": 2, "limit": 1}],
            "brain": rules(*branches, action(rng, "target"), document["brain"])}


def traits(rng):
    return {"tags": rng.sample(TAGS, rng.randrange(3)), "facing": {"x": rng.uniform(-1, 1), "y": 1},
            "variables": variables(a=rng.randrange(5))}


def match(service, rng):
    played = random_worlds.match(service, rng)
    for kind in range(6):
        service.store("monsters", f"random{kind}", monster(rng))
    for index in range(4):
        played.object(place(rng), f"o{index}", **traits(rng))
    played.relate(*rng.sample(["a", "b", "players"], 2), rng.choice(["ally", "neutral", "enemy"]))
    for agent in played.snapshot["agents"]:
        agent["hp"] = rng.choice([0, 5, 60, 100, 100])
    return played


def meddle(rng, played):
    played.move(played.player, place(rng))
    played.player.update(traits(rng), visibility=rng.choice([0, 0.5, 1]))
    played.snapshot["paused"] = rng.random() < 0.05
    victim = rng.choice(played.snapshot["agents"])
    played.snapshot.setdefault("effects", []).append(
        some_effect(rng, rng.randrange(3), target=victim["id"], source=played.player["id"]))
