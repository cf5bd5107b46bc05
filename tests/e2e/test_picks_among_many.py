"""A pick among many bodies or objects searches a tree. A trace still weighs every candidate."""

import math
import random

import pytest
from match import Match, box, idle, monster, node, obstacles, pick, variables
from service import vector

SCORES = ["-it.distance", "it.distance", "it.var.gold - it.distance", "it.var.gold", "-it.angle", "it.x - it.y * 2",
          "0",
          "-distance(home, it) + 9 * tagged(it, rare)", "random(0, 1)", "off_facing(it, self)", "-it.route_distance",
          "angle(it, self, target)", "it.z"]
WHERES = ["true", "tagged(it, rare)", "it.var.gold == 3", "it.distance > 9", "it.visible", "chance(0.3)",
          "it.var.gold != 3",
          "it.distance < 4 or not sees(self, it)"]
BODY_SCORES = ["-it.hp_ratio", "it.hp", "it.threat - it.distance", "it.speed"]
BODY_WHERES = ["not it.is_self", "it.hp_ratio < 0.3", "has(it, hex)"]


def trappings(rng):
    return {"tags": ["rare"] * (rng.random() < 0.1), "variables": variables(gold=rng.randint(0, 9)),
            "facing": vector((rng.uniform(-1, 1), 1), "xy")}


@pytest.mark.parametrize("seed", range(30))
def test_the_search_finds_the_best_of_all_candidates(prowl, seed):
    rng = random.Random(seed)
    among = ["allies", "enemies", "objects", "neutrals", "dead"][seed % 5]
    scores, wheres = (SCORES, WHERES) if among == "objects" else (SCORES + BODY_SCORES, WHERES + BODY_WHERES)
    spots = [{"x": rng.uniform(-30, 30), "y": rng.uniform(-30, 30), "z": rng.choice([0, 0, 3])}
             for _ in range(rng.choice([4, 400]))]
    markers = [{"id": f"o{3 * i}", "position": rng.choice(spots), **trappings(rng)} for i in range(100)]
    match = Match(prowl, prowl.store("maps", "field", obstacles(box(5, -10, 5.01, 10), markers=markers)), explain=True)
    picks = [pick("it_is", among, within=rng.choice([12, 30, 1000]), around=rng.choice(["self", "self", "target"]),
                  where=rng.choice(wheres), score=rng.choice(scores), exclusive=rng.random() < 0.2) for _ in range(12)]
    brain = node("parallel", idle("on"), node("set", variable="var.gold", value="random(0, 12)"), *picks)
    prowl.store("monsters", "picker", monster(brain, senses={"sight": 40, "fov": rng.choice([360, 200])},
                                              movement={"mode": rng.choice(["walk", "fly"])}))
    match.relate("red", "grey", "neutral")
    for i in range(4):
        match.agent("picker", id=f"m{i}", team="red", position=rng.choice(spots))
    for i in range(400):
        body = match.target((0, 0), f"t{i}", team=rng.choice(["red", "blue", "grey"]), position=rng.choice(spots),
                            hp=rng.choice([0, 100, 100, rng.randint(1, 99)]), hidden=rng.random() < 0.05,
                            **trappings(rng))
        if i % 40 == 0:
            match.afflict(body, "hex", 9)
            match.hurt(match.me, 1, body["id"])
        if i % 3 == 0:
            match.object((0, 0), f"o{i // 2}", position=rng.choice(spots), **trappings(rng))
    weighed = 0
    for _ in range(2):
        match.apply(prowl.tick(match.snapshot))
        for step in (step for decision in match.reply["agents"] for step in decision["trace"]["steps"]
                     if "candidates" in step):
            fit = [(-float(found["score"]), found["id"]) for found in step["candidates"]
                   if found.get("passed_over", "score") == "score"]
            assert not fit or ("passed_over" not in step["candidates"][0] and fit[0] == min(fit)), step
            weighed = max(weighed, step["candidate_count"])
    assert weighed > 20


@pytest.mark.parametrize("side", [0, 100], ids=["one spot", "spread"])
def test_a_horde_can_pick_from_the_whole_map_within_the_work_limit(prowl, side):
    brain = node("parallel", idle("on"), pick("mate", "allies", within=1000, where="not it.is_self"),
                 pick("patient", "allies", within=1000, where="it.hp_ratio < 0.6", score="-it.hp_ratio"),
                 pick("foe", "enemies"), pick("loot", "objects", within=1000, where="tagged(it, rare)"))
    prowl.store("monsters", "picker", monster(brain, senses={"sight": 1000}))
    match = Match(prowl)
    for i in range(6000):
        at = (side * math.sin(i), side * math.sin(i * i))
        match.agent("picker", at, f"m{i}", team="ab"[i % 2], hp=100 - i % 97)
        match.object(at, f"o{i}", tags=["rare"] * (i % 50 == 0))
    assert len(prowl.post("/v1/tick", match.snapshot).expect(200).json["agents"]) == 6000


def test_many_teams_can_hold_one_object_within_the_work_limit(prowl):
    prowl.store("monsters", "picker",
                monster(node("parallel", idle("on"), pick("flag", "objects", within=999, exclusive=True))))
    match = Match(prowl)
    match.object((0, 0))
    for i in range(16000):
        match.agent("picker", (i % 128 * 2, i // 128 * 2), f"m{i}", team=f"t{i}")
    for _ in range(2):
        match.apply(prowl.post("/v1/tick", match.snapshot).expect(200).json)
    assert len(match.decisions) == 16000
