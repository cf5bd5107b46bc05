"""Summons: their ids, their positions and their limits."""

import math
import random
from itertools import combinations

import pytest
from arenas import SORTS as ARENAS
from match import Match, idle, monster, node, rules, sequence, use
from service import SEEDS, ground
from side_views import Level, match_on
from walled_field import SORTS, field, fighter

CALL = {"name": "call", "type": "summon", "monster": "imp"}
CALLER = rules(use("call"), idle("rest"))


def summoner(match, imp=None, call=None, **fields):
    match.service.store("monsters", "imp", monster(idle("still"), **(imp or {})))
    return fighter(match, **{"brain": CALLER, "skills": [{**CALL, **(call or {})}], **fields})


def ids(match):
    return [event["target"] for event in match.happened("spawn")]


def places(match):
    return [ground(event["position"], match.plane) for event in match.happened("spawn")]


def least_gap(points):
    return min(math.dist(a, b) for a, b in combinations(points, 2))


def problems(match):
    """Takes a step that may have problems."""
    match.apply(match.service.tick(match.snapshot))
    return [problem["code"] for problem in match.reply["problems"]]


def test_a_summon_needs_no_target(prowl, dt):
    match = summoner(field(prowl, dt=dt), call={"count": 3, "windup": 0.6, "cooldown": 9})
    match.run(1.2)
    assert [(e["source"], e["target"], e["name"], e["time"]) for e in match.happened("spawn")] == [
        ("m", f"m~{number}", "imp", 0.6) for number in (1, 2, 3)]
    assert "amount" not in match.happened("spawn")[0]
    assert least_gap([(0, 0), *places(match)]) >= 1 - 1e-6 and max(map(math.hypot, *zip(*places(match)))) < 1.1


def test_ids_go_on_after_a_respawn_and_skip_those_in_use_when_memory_is_lost(prowl):
    match = summoner(field(prowl), call={"cooldown": 9}, death={"respawn_after": 0})
    match.step()
    del match.snapshot["agents"][1:]
    match.me["hp"] = 0
    match.run(0.2)
    assert ids(match) == ["m~1", "m~2"]
    match.target((9, 9), id="m~1")
    del match.me["memory"]
    match.step()
    assert ids(match)[2:] == ["m~3"]


def test_a_slime_with_the_longest_id_splits_for_four_generations(prowl):
    prowl.store("monsters", "slime", monster(idle("still"), skills=[{**CALL, "monster": "slime", "count": 2}],
                                             death={"skill": "call", "despawn_after": 0}))
    match = Match(prowl)
    match.removes_despawned = True
    match.agent("slime", id="é" * 64)
    sizes = []
    while match.snapshot["agents"]:
        sizes.append(len(match.snapshot["agents"]))
        for agent in match.snapshot["agents"]:
            agent["hp"] = 0
        found = problems(match)
    assert sizes == [1, 2, 4, 8, 16] and set(found) == {"summon_limit"} and len(set(ids(match))) == 30
    prowl.delete("/v1/monsters/slime").expect(200, 204)


def test_a_skill_waits_at_its_own_limit(prowl):
    match = summoner(field(prowl), call={"count": 2, "limit": 3})
    match.run(1)
    assert len(ids(match)) == 3 and len(match.happened("skill")) == 2
    match.body("m~2")["hp"] = 0
    match.run(1)
    assert ids(match)[3:] == ["m~4"]


def test_the_default_limit_is_reported(prowl):
    match = summoner(field(prowl), call={"count": 10})
    assert [problems(match) for _ in range(3)] == [[], ["summon_limit"], ["summon_limit"]] and len(ids(match)) == 16


def test_summoners_of_summoners_stop_at_256(prowl):
    prowl.store("monsters", "hydra", monster(CALLER, skills=[{**CALL, "monster": "hydra", "count": 16, "limit": 64,
                                                              "radius": 30}]))
    match = Match(prowl)
    match.agent("hydra")
    found = [problems(match) for _ in range(4)]
    assert len(match.snapshot["agents"]) == 257 and found[0] == [] and set(found[-1]) == {"summon_limit"}


def test_a_tick_has_at_most_1024_spawns_whatever_the_order_of_agents(prowl):
    match = summoner(field(prowl, half=200), call={"count": 4, "radius": 8})
    for number in range(1, 2100):
        match.agent("fighter", (number % 50 * 3, number // 50 * 3), f"m{number}")
    first = prowl.tick(match.snapshot)
    random.Random(1).shuffle(match.snapshot["agents"])
    assert set(problems(match)) == {"summon_limit"} and match.reply["events"] == first["events"]
    assert len(ids(match)) == 1024 and least_gap(places(match)) >= 1 - 1e-6


@pytest.mark.parametrize("radius", [0, 6])
@pytest.mark.parametrize("sort", SORTS)
def test_summons_stay_on_their_side_of_a_wall(prowl, sort, radius):
    match = summoner(field(prowl, sort, [(1, -12, 2, 12)], half=12), call={"count": 16, "radius": radius})
    match.target((-1.5, 0))
    match.step()
    assert len(ids(match)) == 16 and all(x <= 1 and math.hypot(x, y) <= 6 for x, y in places(match))
    assert least_gap([(0, 0), (-1.5, 0), *places(match)]) >= 1 - 1e-6


def test_summons_that_find_no_room_are_reported(prowl):
    match = summoner(field(prowl, half=1.6), call={"count": 16})
    assert problems(match) == ["summon_limit"] and 0 < len(ids(match)) <= 8
    assert least_gap([(0, 0), *places(match)]) >= 1 - 1e-6


def test_a_packed_crowd_of_summoners_stays_within_the_work_limit(prowl):
    match = summoner(field(prowl))
    for number in range(1, 6400):
        match.agent("fighter", (number % 80 - 40, number // 80 - 40.5 + (number // 80 >= 40) * 2), f"m{number}")
    assert set(problems(match)) == {"summon_limit"} and 0 < len(ids(match)) < 1024


def test_a_summon_keeps_clear_of_where_agents_have_moved(prowl):
    match = summoner(field(prowl, dt=1), call={"count": 6})
    match.agent(prowl.store("monsters", "runner", monster(node("move_to", position={"x": 1.2}, arrive=0))), (5, 0), "r")
    match.step()
    assert least_gap([match.where("r"), *places(match)]) >= 1 - 1e-6


@pytest.mark.parametrize("seed", SEEDS[:2])
@pytest.mark.parametrize("sort", ARENAS)
def test_a_summon_can_walk_to_its_summoner_on_any_map(prowl, sort, seed):
    rng = random.Random(seed)
    arena = sort(rng).store(prowl)
    placed = 0
    for radius in (0, 5) * 3:
        match = summoner(Match(prowl, arena.id, plane="xz", closed_doors=list(arena.closed_doors)),
                         {"radius": 0.3}, {"count": 5, "radius": radius}, radius=0.3)
        match.me["position"] = home = arena.world(arena.post(rng, 0.3))
        problems(match)
        queries = [{"from": event["position"], "to": home} for event in match.happened("spawn")]
        placed += len(queries)
        routes = prowl.post(f"/v1/maps/{arena.id}/routes", {
            "radius": 0.3, "closed_doors": list(arena.closed_doors), "queries": queries}).expect(200).json["routes"]
        assert all(route["status"] == "complete" for route in routes)
        assert "no_room" not in problems(match)
    assert placed > 20


@pytest.mark.parametrize("radius", [0, 5])
def test_side_scrollers_and_platformers_appear_on_their_ground(prowl, radius):
    call = {"count": 4, "radius": radius}
    match = summoner(field(prowl), {"movement": {"axis": "x"}}, call, at=(0, 2))
    match.step()
    assert [y for _, y in places(match)] == [2] * 4
    prowl.store("monsters", "imp", monster(idle("still"), movement={"mode": "platform"}))
    witch = monster(CALLER, skills=[{**CALL, **call}], movement={"mode": "platform"})
    match = match_on(prowl, Level("#............# #............# ##############"), witch, (7, 1.5))
    match.step()
    assert [y for _, y in places(match)] == pytest.approx([1.5] * 4, abs=0.01)


@pytest.mark.parametrize("sort", SORTS)
def test_a_flyers_summons_start_on_the_floor(prowl, sort):
    match = summoner(field(prowl, sort, half=12), call={"windup": 1, "cooldown": 9}, movement={"mode": "fly"},
                     brain=sequence(node("wait", seconds=1), CALLER))
    match.run(2.5)
    up = "z" if match.plane == "xy" else "y"
    assert match.me["position"][up] > 1.5 and [abs(e["position"][up]) < 0.5 for e in match.happened("spawn")] == [True]


def test_a_summon_with_a_range_appears_round_its_pick_and_lands_its_payload_there(prowl):
    match = summoner(field(prowl), call={"range": 10, "radius": 2, "damage": 5, "count": "1 + 1.6"},
                     brain=use("call", on="target"))
    match.target((8, 0))
    match.step()
    assert [1 <= math.dist(place, (8, 0)) <= 2 for place in places(match)] == [True] * 3
    assert [(event["target"], event["amount"]) for event in match.happened("damage")] == [("p", 5)]


def test_a_summoned_monster_must_exist(prowl):
    def caller(kind):
        return monster(CALLER, skills=[{**CALL, "monster": kind}])

    error = prowl.put("/v1/monsters/hen", caller("egg")).error()
    assert error["pointer"] == "/skills/0/monster" and "egg" in error["detail"]
    pair = [{"id": "hen", "document": caller("egg")}, {"id": "egg", "document": caller("hen")}]
    prowl.post("/v1/bundle", {"bundle": 1, "monsters": pair}).expect(200)
    assert prowl.delete("/v1/monsters/egg").error(409)["code"] == "in_use"


@pytest.mark.parametrize("fields, pointer", [
    ({"monster": None}, "monster"), ({"count": 17}, "count"), ({"count": 1.5}, "count"), ({"count": 0}, "count"),
    ({"limit": 65}, "limit"), ({"damage": 1}, "radius"), ({"lob": True}, "lob")])
def test_mistakes_are_refused(prowl, fields, pointer):
    [error] = prowl.put("/v1/monsters/wrong", monster(CALLER, skills=[{**CALL, **fields}])).errors()
    assert error["pointer"] == f"/skills/0/{pointer}"
