"""Matches that every copy of the game's loop must play alike: the clients, the studio, `simulate` and `Match`.

Each is a first snapshot that then plays by itself, but for a task, which the game finishes after a second.
"""

import copy

from match import (Match, box, check, effect, emit, gun, idle, melee, monster, node, obstacles, outline, pick, rules,
                   sequence, use, variables, wait)
from pytest import approx
from service import vector

SECONDS, TASK_SECONDS = 4, 1
NEARSIGHTED = {"sight": 8}
MONSTERS = {
    "loop-biter": monster(rules(use("hit"), node("chase", stop_at=1), idle("rest")), senses=NEARSIGHTED,
                          skills=[melee(damage=30, cooldown=0.5)]),
    "loop-phoenix": monster(idle("rest"), max_hp=40, senses={"sight": 0.1}, death={"respawn_after": 1.6}),
    "loop-mayfly": monster(idle("rest"), max_hp=40, senses={"sight": 0.1}, death={"despawn_after": 0.3}),
    "loop-sniper": monster(rules(use("gun"), idle("rest")), senses={"sight": 30}, skills=[gun(cooldown=9)]),
    "loop-sleuth": monster(sequence(node("investigate"), emit("searched"), idle("rest")),
                           senses={"sight": 0.1, "hearing": 10}, movement={"speed": 8, "turn_rate": 360}),
    "loop-counter": monster(sequence(node("set", variable="global.count", value="global.count + var.step"),
                                     node("set", variable="var.step", value="var.step + 1"),
                                     emit("counted", amount="global.count"), wait("pause", 0.6))),
    "loop-crier": monster(sequence(check("alarm.active"), emit("alarmed"), idle("done")), senses={"sight": 0.1}),
    "loop-porter": monster(sequence(node("perform", task="lift"), emit("lifted"), idle("done"))),
    "loop-jailer": monster(rules(use("hit"), node("chase", stop_at=1), idle("rest")), movement={"opens_doors": True},
                           senses={**NEARSIGHTED, "through_walls": True}, skills=[melee(damage=30, cooldown=0.5)]),
    "loop-medic": monster(rules(sequence(pick("patient", "allies", where="it.hp_ratio < 1 and not it.is_self"),
                                         use("mend", on="patient")), idle("rest")), senses=NEARSIGHTED,
                          skills=[{"name": "mend", "type": "direct", "range": 8, "heal": 25, "cooldown": 0.7}]),
    "loop-witch": monster(rules(use("hex"), idle("rest")), senses=NEARSIGHTED, skills=[
        gun("hex", cooldown=9, effects=[effect("venom", 1.5, hp_per_second=-8, damage_taken=2, speed=0)])]),
    "loop-drone": monster(rules(use("hit"), node("chase", stop_at=1), idle("rest")), senses=NEARSIGHTED, max_hp=30,
                          skills=[melee(damage=5, cooldown=0.5)]),
    "loop-queen": monster(rules(use("brood"), idle("rest")), senses={"sight": 0.1}, skills=[
        {"name": "brood", "type": "summon", "monster": "loop-drone", "count": 2, "radius": 2, "cooldown": 9}]),
    # It reports what the game posts about the body or object that it picks, once a second.
    **{f"loop-{name}": monster(sequence(pick("thing", among, where="tagged(it, odd)"),
                                        emit("found", amount="thing.var.worth + off_facing(thing, self)"),
                                        wait("pause", 1)), senses=NEARSIGHTED)
       for name, among in [("spy", "enemies"), ("magpie", "objects"), ("gossip", "allies")]},
    "loop-referee": monster(sequence(wait("play", SECONDS - 0.2), node("set", variable="global.over", value=1),
                                     idle("done")), senses={"sight": 0.1}),
}
# A long wall along y, with a door and a link.
WALLED = obstacles(box(2, -50, 3, -1), box(2, 1, 3, 50), doors=[{"id": "gate", "points": outline(box(2, -1, 3, 1))}],
                   links=[{"id": "vault", "kind": "jump", "from": vector((1, 3)), "to": vector((4, 3)),
                           "seconds": 0.5}])


def agent(id, kind, at, **fields):
    return {"id": id, "monster": f"loop-{kind}", "position": vector(at), **fields}


def target(id, at, **fields):
    return {"id": id, "position": vector(at), **fields}


def scenario(agents, targets, **lists):
    """The far player and referee keep the studio's game going, and the referee tells the C client when to stop."""
    return {"map": "open-xy", "seed": 5, "agents": [*agents, agent("referee", "referee", (-200, 0))],
            "targets": [target("player", (-300, 0), hp=100), *targets], **lists}


SCENARIOS = {
    # Overkill, HP from the monster, a hit from before that HP was known, no HP at all, respawn and despawn.
    "damage": scenario(
        [*(agent(f"biter-{i}", "biter", (0, 20 * i)) for i in range(4)),
         agent("phoenix", "phoenix", (1.5, 0), team="birds"), agent("mayfly", "mayfly", (3, 20), team="birds", hp=50),
         agent("bruised", "phoenix", (0, 90), hits=[{"source": "player", "amount": 15}])],
        [target("frail", (1.5, 40), hp=45), target("immortal", (1.5, 60))]),
    # What is posted once, and what is carried over: hits, noises, facing, variables, task results, shots and alarms.
    "messages": scenario(
        [agent("sniper", "sniper", (0, 0)), agent("victim", "sleuth", (9, 0), team="birds"),
         agent("listener", "sleuth", (0, 60), facing={"x": -1}), agent("porter", "porter", (0, 200)),
         agent("counter", "counter", (0, 100), variables=[{"name": "step", "value": 2}]),
         agent("crier", "crier", (0, 140), team="guards")],
        [target("dummy", (0, -60), hp=20)],
        noises=[{"position": vector((4, 60))}], variables=[{"name": "count", "value": 10}],
        alarms=[{"position": vector((0, 141)), "team": "guards", "radius": 5}],
        projectiles=[{"id": "slow", "position": vector((10, -60)), "velocity": {"x": -4}, "damage": 7}]),
    # What stays from tick to tick: obstacles, and closed and locked doors. No game need answer `open_door` here.
    "world": scenario(
        [agent("jailer", "jailer", (0, 0)), agent("wader", "biter", (20, 0)), agent("blind", "biter", (20, 30))],
        [target("inmate", (5, 0), hp=200), target("angler", (26, 0), hp=200), target("hider", (26, 30), hp=200)],
        map="loop-walled", closed_doors=["gate"], locked_doors=["gate"],
        obstacles=[{"id": "pond", "position": vector((23, 0.5)), "radius": 2, "see_through": True},
                   {"id": "crate", "points": outline(box(22, 29, 24, 31))}]),
    # Heals of an agent and of a target, each up to full HP, and a summon on a team of its own.
    "support": scenario(
        [agent("medic", "medic", (0, 0)), agent("patient", "phoenix", (3, 0), hp=5),
         agent("chaplain", "medic", (0, 30), team="players"), agent("queen", "queen", (0, 60), team="bees"),
         agent("intruder", "mayfly", (4, 60))],
        [target("veteran", (3, 30), hp=10, max_hp=70)],
        projectiles=[{"id": "dart", "source": "medic", "position": vector((3, -2)), "velocity": {"y": 4}, "heal": 3}]),
    # Effects from a skill, from a lob and from the game, with factors of 0.
    "effects": scenario(
        [agent("witch", "witch", (0, 0)), agent("dazed", "biter", (0, 30)), agent("rooted", "biter", (0, 60)),
         agent("feeble", "biter", (0, 90))],
        [target("cursed", (5, 0), hp=100), target("waiting", (1.5, 30), hp=200), target("aloof", (6, 60), hp=200),
         target("warded", (1.5, 90), hp=200), target("sheltered", (0, 120), hp=100)],
        effects=[effect("daze", 2.05, target="dazed", stun=True), effect("root", 2.05, target="rooted", speed=0),
                 effect("curse", 3.05, target="feeble", source="warded", damage_dealt=0.5),
                 effect("ward", 1.05, target="warded", damage_taken=0), effect("stray", 9, target="no one")],
        projectiles=[{"id": "flask", "position": vector((4, 120)), "velocity": {"x": -4}, "life": 1, "splash": 1,
                      "lands_at": vector((0, 120)), "effects": [effect("burn", 1, hp_per_second=-10, speed=0)]}]),
    # What only a brain reads: objects, tags, a target's facing and variables, visibility and relations.
    "traits": scenario(
        [agent("spy", "spy", (0, 0)), agent("magpie", "magpie", (0, 30)), agent("gossip", "gossip", (0, 60)),
         agent("oddball", "phoenix", (3, 60), tags=["odd"]), agent("wolf", "biter", (0, 90), team="wolves"),
         agent("dim", "biter", (0, 120)), agent("ghost", "phoenix", (0, 123), team="birds", visibility=0)],
        [target("plain", (2, 0)), target("herder", (2, 90), hp=100), target("shade", (5, 120), hp=100, visibility=0),
         target("suspect", (4, 0), tags=["odd"], facing={"y": 1}, variables=variables(worth=3))],
        objects=[{"id": "pebble", "position": vector((1, 30))},
                 {"id": "ring", "position": vector((4, 30)), "facing": {"x": 1}, "tags": ["odd"],
                  "variables": variables(worth=7)}],
        relations=[{"teams": ["wolves", "players"], "stance": "neutral"}]),
}


def store_monsters(service):
    """And the map that a scenario needs."""
    service.store("maps", "loop-walled", WALLED)
    for name, document in MONSTERS.items():
        service.store("monsters", name, document)


def hp_of(bodies):
    return {body["id"]: body.get("hp") for body in bodies}


def play_scenario(service, name, dt):
    """Plays it with `Match`, which is the reference for the other loops."""
    match = Match(service)
    match.snapshot, match.removes_despawned = {**copy.deepcopy(SCENARIOS[name]), "dt": dt}, True
    match.run(TASK_SECONDS)
    for body in match.snapshot["agents"]:
        if match.decisions[body["id"]].get("task"):
            body["task_result"] = "success"
    match.run(SECONDS - TASK_SECONDS)
    return match


def final_hp(match):
    return hp_of(match.snapshot["agents"] + match.snapshot["targets"])


def as_logged(events):
    """The events with every field present. They equal a client's, but for the rounding of an engine's numbers."""
    return [{**{name: event.get(name, "") for name in ("type", "source", "target", "name", "projectile")},
             "amount": approx(event.get("amount", 0), abs=1e-3), "position": approx(event["position"], abs=1e-3),
             "origin": approx(event.get("origin", dict.fromkeys("xyz", 0)), abs=1e-3)}
            for event in events]


def replied_events(match):
    return [{name: value for name, value in event.items() if name != "time"} for event in match.events]
