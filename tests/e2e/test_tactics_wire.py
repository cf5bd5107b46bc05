"""Objects, relations, tags and effects on the wire: what is refused, what is carried over, and both formats alike."""

import math
import random

import protobuf
import pytest
import random_tactics
from description import SCHEMAS, validator
from match import Match, effect, emit, grid, pick, sequence, variables
from service import SEEDS
from test_protobuf import AGENT, AT, EMPTY, agree

THING = {"id": "o", **AT}
PLAYER = {"id": "p", "position": {"x": 4}}
SLOW = effect("slow", 1, target="p")
SHOT = {"position": {"y": 50}, "velocity": {"x": 1}}
FACTORS = ("speed", "damage_dealt", "damage_taken")


def relations(*rows):
    return {"relations": [{"teams": list(teams), "stance": stance} for teams, stance in rows]}


def numbered(count):
    return [str(index) for index in range(count)]


REFUSED = [
    ({"objects": [AT]}, "required", "/objects/0/id"),
    ({"objects": [{"id": "o"}]}, "required", "/objects/0/position"),
    ({"objects": [THING, {**THING, "id": "a"}, THING]}, "duplicate", "/objects/2/id"),
    ({"objects": [{**THING, "id": id} for id in numbered(10001)]}, "limit", "/objects"),
    ({"objects": [{**THING, "tags": numbered(33)}]}, "limit", "/objects/0/tags"),
    ({"agents": [{**AGENT, "tags": numbered(33)}]}, "limit", "/agents/0/tags"),
    ({"agents": [{**AGENT, "tags": ["a" * 129]}]}, "limit", "/agents/0/tags/0"),
    ({"targets": [{**PLAYER, "variables": [{"name": name} for name in numbered(257)]}]}, "limit",
     "/targets/0/variables"),
    ({"targets": [{**PLAYER, "visibility": -1}]}, "out_of_range", "/targets/0/visibility"),
    (relations(("", "ally")), "required", "/relations/0/teams"),
    (relations(("a", "ally")), "out_of_range", "/relations/0/teams"),
    (relations(("abc", "ally")), "out_of_range", "/relations/0/teams"),
    (relations((["a", ""], "ally")), "required", "/relations/0/teams/1"),
    (relations(("aa", "enemy")), "duplicate", "/relations/0/teams/1"),
    (relations(("ab", "")), "required", "/relations/0/stance"),
    (relations(("ab", "allies")), "unknown_word", "/relations/0/stance"),
    (relations(*[("ab", "ally")] * 10001), "limit", "/relations"),
    *[({"effects": [{**SLOW, name: None}]}, "required", f"/effects/0/{name}") for name in SLOW],
    *[({"effects": [{**SLOW, name: value}]}, "out_of_range", f"/effects/0/{name}")
      for name in FACTORS for value in (-1, 1001)],
    ({"projectiles": [{**SHOT, "affects": "ally"}]}, "unknown_word", "/projectiles/0/affects"),
    ({"projectiles": [{**SHOT, "effects": [effect("a", 1)] * 9}]}, "limit", "/projectiles/0/effects"),
]


@pytest.mark.parametrize("change, code, pointer", REFUSED, ids=[f"{code} {pointer}" for _, code, pointer in REFUSED])
def test_a_mistake_is_refused_with_its_place_on_both_wires(prowl, change, code, pointer):
    snapshot = {**EMPTY, **change}
    error, = prowl.post("/v1/tick", snapshot).errors()
    assert (error["code"], error["pointer"]) == (code, pointer)
    assert protobuf.post(prowl, snapshot).errors() == [error]


def test_what_is_harmless_is_accepted(prowl):
    """An object may share a body's id, a pair of teams may be listed twice, and an effect may outlast its body."""
    reply = agree(prowl, {**EMPTY, "agents": [AGENT], "objects": [{**THING, "id": "m"}], "effects": [SLOW],
                          **relations(("ab", "ally"), ("ba", "enemy"))})
    assert (reply["effects"], reply["problems"]) == ([], [])


@pytest.mark.parametrize("factor", FACTORS)
def test_a_factor_of_zero_is_carried_and_one_that_is_left_out_is_one(prowl, factor):
    snapshot = {**EMPTY, "targets": [PLAYER], "effects": [{**SLOW, factor: 0}],
                "projectiles": [{**SHOT, "effects": [effect("slow", 1, **{factor: 0})]}]}
    for reply in agree(prowl, snapshot), protobuf.tick(prowl, snapshot):
        for carried in reply["effects"][0], reply["projectiles"][0]["effects"][0]:
            assert {name: carried[name] for name in FACTORS} == {**dict.fromkeys(FACTORS, 1), factor: 0}


def test_a_visibility_of_zero_is_not_left_out(prowl):
    def target(**fields):
        return agree(prowl, {**EMPTY, "agents": [AGENT], "targets": [{**PLAYER, **fields}]})["agents"][0]["target"]
    assert (target(visibility=0), target()) == ("", "p")


@pytest.mark.parametrize("posted, carried", [
    ({}, {}), ({"damage": 1, "affects": "enemies"}, {}), ({"affects": "all"}, {"affects": "all"}),
    ({"heal": 2}, {"heal": 2, "affects": "allies"}), ({"heal": 2, "damage": 1}, {"heal": 2, "affects": "enemies"}),
    ({"heal": 2, "affects": "enemies"}, {"heal": 2, "affects": "enemies"}),
    ({"lands_at": {}}, {"lands_at": dict.fromkeys("xyz", 0)})], ids=str)
def test_a_shot_keeps_its_meaning_from_tick_to_tick(prowl, posted, carried):
    shots = [{**SHOT, **posted}]
    for _ in range(2):
        shots = agree(prowl, {**EMPTY, "projectiles": shots})["projectiles"]
        assert {name: value for name, value in shots[0].items()
                if name in ("heal", "affects", "effects", "lands_at")} == carried


@pytest.mark.parametrize("among", ["objects", "enemies"])
def test_a_brain_reads_posted_tags_variables_and_facing_on_both_wires(prowl, among):
    match = Match.of_brain(prowl, sequence(pick("thing", among, where="tagged(it, b)"),
                                           emit("read", amount="thing.var.v + off_facing(thing, self)")))
    add = match.object if among == "objects" else match.target
    add((1, 0), "decoy", tags=["a"])
    add((2, 0), "wanted", tags=["a", "b"], variables=variables(u=1, v=7), facing={"y": 1})
    events = agree(prowl, match.snapshot)["events"]
    assert [event["amount"] for event in events if event["type"] == "custom"] == [pytest.approx(97)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_match_is_the_same_on_both_wires_and_as_described(prowl, seed):
    rng = random.Random(seed)
    match = random_tactics.match(prowl, rng)
    for tick in range(12):
        random_tactics.meddle(rng, match)
        match.snapshot["explain"] = tick % 6 == 1
        reply = agree(prowl, match.snapshot)
        assert "damaged_memory" not in [problem["code"] for problem in reply["problems"]]
        if match.snapshot["explain"]:
            validator(SCHEMAS["Reply"]).validate({**reply, "agents": reply["agents"][:3]})
            plain = prowl.tick({**match.snapshot, "explain": False})
            assert plain["agents"] == [{name: value for name, value in decision.items() if name != "trace"}
                                       for decision in reply["agents"]]
        match.apply(reply)


@pytest.mark.parametrize("dt", [5e-324, 1e-300])
def test_a_platformer_that_is_put_on_the_floor_in_no_time_has_a_finite_velocity(prowl, dt):
    room = prowl.store("maps", "room", grid("....", "...."))
    match = Match.of_brain(prowl, {"do": "chase"}, dt, room, movement={"mode": "platform"})
    match.target((3, 1))
    assert 0 < agree(prowl, match.snapshot)["agents"][0]["speed"] < math.inf
