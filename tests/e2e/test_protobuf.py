"""The protobuf wire gives the decisions and the refusals that JSON does."""

import base64
import math
import random

import protobuf
import pytest
import random_worlds
from description import SCHEMAS, resolve
from match import Match, box, monster, obstacles, outline
from scenes import ENCOUNTERS, fight
from service import SEEDS

AT = {"position": {"x": 1, "y": 2}}
AGENT = {"id": "m", "monster": "grunt", **AT}
EMPTY = {"map": "open-xy", "dt": 0.1}

# A value in every field, no two alike, so that a field which is read into another's place shows.
FULL = {
    "map": "doors", "dt": 0.25, "seed": -7, "paused": False, "explain": True, "closed_doors": ["gate", "no such"],
    "agents": [{"id": "怪物", "position": {"x": 1, "y": 2, "z": 3}, "hp": 40, "max_hp": 80, "team": "red", "hidden": True,
                "velocity": {"x": -1}, "noise": 0.5, "monster": "battle-tank", "memory": "AAAA", "facing": {"y": 1},
                "path": "tank-arena-loop", "target": "p", "height": 3.5,
                "hits": [{"source": "p", "amount": 3, "position": {"x": 6, "y": -2}}],
                "variables": [{"name": "a", "value": 2}], "task_result": "failure", "tags": ["boss", "不死"],
                "visibility": 0.125}],
    "targets": [{"id": "p", "position": {"x": 9}, "hp": 7, "max_hp": 9, "team": "blue", "hidden": True,
                 "velocity": {"y": 4}, "noise": 2, "radius": 0.75, "height": 1.75, "tags": ["tank"], "visibility": 1.5,
                 "facing": {"y": -1}, "variables": [{"name": "mana", "value": 6}]}],
    "objects": [{"id": "lever", "position": {"x": 3}, "facing": {"x": -1}, "tags": ["rusty"],
                 "variables": [{"name": "pulls", "value": 8}]}],
    "relations": [{"teams": ["red", "green"], "stance": "neutral"}],
    "effects": [{"name": "hex", "target": "怪物", "source": "p", "seconds": 2.5, "speed": 0.375, "damage_dealt": 2.25,
                 "damage_taken": 3.25, "hp_per_second": -4.5, "stun": False, "taunt": True}],
    "noises": [{"position": {"x": 2}, "loudness": 3}],
    "alarms": [{"team": "red", "target": "p", "position": {"y": 5}, "radius": 30, "age": 1.5, "memory": "BBBB"}],
    "projectiles": [{"id": "s", "source": "p", "team": "green", "position": {"y": -9}, "velocity": {"x": 2},
                     "damage": 11, "splash": 1.25, "falloff": "inverse", "life": 3, "memory": "CCCC",
                     "through_walls": True, "heal": 12, "affects": "all", "lands_at": {"x": 6, "y": -9},
                     "effects": [{"name": "ice", "seconds": 5.5, "speed": 0.625, "damage_dealt": 4.25,
                                  "damage_taken": 5.25, "hp_per_second": 6.5, "stun": True, "taunt": False}]}],
    "variables": [{"name": "g", "value": -4}], "locked_doors": ["gate"],
    "obstacles": [{"id": "o", "points": outline(box(6, 4, 7, 5)), "one_way": True},
                  {"position": {"x": -5, "y": 8}, "radius": 1.5, "see_through": True}],
}


def agree(service, snapshot):
    reply = service.tick(snapshot)
    assert protobuf.tick(service, snapshot) == protobuf.as_protobuf_has_it(reply)
    return reply


def field(number, content):
    assert number < 16 and len(content) < 128
    return bytes([number << 3 | 2, len(content)]) + content


@pytest.mark.parametrize("name", ["Snapshot", "Reply"])
def test_the_messages_have_the_fields_of_the_json(name):
    def compare(schema, message):
        schema = resolve(schema)
        schema = resolve(schema["anyOf"][0]) if "anyOf" in schema else schema
        if "items" in schema:
            return compare(schema["items"], message)
        assert set(schema["properties"]) == set(message.fields_by_name), message.name
        for part in message.fields:
            if part.message_type:
                compare(schema["properties"][part.name], part.message_type)
    compare(SCHEMAS[name], protobuf.MESSAGES[name].DESCRIPTOR)


def test_every_field_is_read_as_in_json(prowl):
    prowl.store("maps", "doors", obstacles(doors=[{"id": "gate", "points": outline(box(4, -1, 5, 3))}]))
    reply = agree(prowl, FULL)
    assert [problem["code"] for problem in reply["problems"]] == ["damaged_memory", "unknown_door"]
    agree(prowl, {**FULL, "paused": True, "agents": [{**FULL["agents"][0], "monster": "no such"}]})


@pytest.mark.parametrize("preset", ENCOUNTERS)
def test_a_fight_is_the_same_on_both_wires(prowl, preset):
    match, direct = fight(prowl, preset)
    for _ in range(120):
        direct()
        match.apply(agree(prowl, match.snapshot))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_world_is_the_same_on_both_wires(prowl, seed):
    rng = random.Random(seed)
    match = random_worlds.match(prowl, rng)
    for _ in range(15):
        random_worlds.meddle(rng, match)
        match.snapshot["explain"] = rng.random() < 0.2
        match.apply(agree(prowl, match.snapshot))


def test_a_zero_is_not_left_out_where_that_matters(prowl):
    def action(**fields):
        return agree(prowl, {**EMPTY, "agents": [{**AGENT, **fields}]})["agents"][0]["action"]
    assert (action(hp=0), action() != "dead") == ("dead", True)

    def shots(**fields):
        return len(agree(prowl, {**EMPTY, "projectiles": [{**AT, **fields}]})["projectiles"])
    assert (shots(life=0), shots()) == (0, 1)

    prowl.store("monsters", "listener", monster({"do": "idle", "when": "clue.exists", "name": "heard"},
                                                senses={"hearing": 9}))

    def state(**fields):
        snapshot = {**EMPTY, "agents": [{**AGENT, "monster": "listener"}], "noises": [{"position": {}, **fields}]}
        return agree(prowl, snapshot)["agents"][0]["state"]
    assert (state(loudness=0), state()) == ("", "heard")


def test_an_events_amount_of_zero_is_there(prowl):
    match = Match.of_brain(prowl, {"do": "emit", "event": "e", "amount": 0})
    assert protobuf.tick(prowl, match.snapshot)["events"][0]["amount"] == 0


def test_a_seed_past_what_json_holds_decides_as_in_json(prowl):
    match = Match.of_brain(prowl, {"do": "wander", "radius": 9})
    agree(prowl, {**match.snapshot, "seed": 2 ** 62 + 1})


@pytest.mark.parametrize("change", [
    {"map": ""}, {"map": "no such"}, {"dt": None}, {"dt": 11}, {"dt": -1}, {"closed_doors": ["a" * 129]},
    {"agents": [{}]}, {"agents": [AGENT, AGENT]}, {"agents": [{**AGENT, "id": "a" * 129}]},
    {"agents": [{**AGENT, "height": 2e7}]}, {"agents": [{**AGENT, "task_result": "Success"}]},
    {"agents": [{**AGENT, "variables": [{"value": 1}]}]}, {"targets": [{"id": "p", **AT, "radius": -1}]},
    {"noises": [{}]}, {"alarms": [{**AT, "age": -1}]}, {"projectiles": [{**AT, "falloff": "linear"}]},
], ids=str)
def test_a_wrong_snapshot_is_refused_in_the_same_words(prowl, change):
    snapshot = {**EMPTY, **change}
    assert protobuf.post(prowl, snapshot).errors() == prowl.post("/v1/tick", snapshot).errors()


@pytest.mark.parametrize("number", [math.nan, math.inf, -math.inf])
@pytest.mark.parametrize("pointer, change", [
    ("/dt", lambda number: {"dt": number}),
    ("/agents/0/hp", lambda number: {"agents": [{**AGENT, "hp": number}]}),
    ("/agents/0/height", lambda number: {"agents": [{**AGENT, "height": number}]}),
    ("/variables/0/value", lambda number: {"variables": [{"name": "a", "value": number}]})])
def test_a_number_that_json_cannot_write_is_refused(prowl, number, pointer, change):
    error = protobuf.post(prowl, {**EMPTY, **change(number)}).error()
    assert (error["pointer"], "finite" in error["detail"]) == (pointer, True)


@pytest.mark.parametrize("tail, status, pointer, cause", [
    (field(5, field(1, b"m\0n")), 400, "/agents/0/id", "\\u0000"),
    (field(8, b"\xff"), 400, "/closed_doors/0", "not UTF-8"),
    (field(5, b"") + field(5, field(2, b"\x09\0\0")), 400, "/agents/1/position", "cut short"),
    (field(6, field(2, b"\x0d\0\0\0\0")), 400, "/targets/0/position/x", "wire type 5, not 1"),
    (field(5, protobuf.encode(AGENT, "Agent"))[:-3], 400, "", "cut short"),
    (b"\xf8\x07\x01", 422, "", "no field number 127"),
    (field(7, field(1, b"\x20\x01")), 422, "/noises/0/position", "prowl.v1.Vector has no field number 4"),
])
def test_bad_bytes_are_refused_with_their_place(prowl, tail, status, pointer, cause):
    error = protobuf.post(prowl, protobuf.encode(EMPTY) + tail).error(status)
    assert error["pointer"] == pointer and cause in error["detail"]


def test_the_wrong_content_type_is_named(prowl):
    assert "the body is JSON" in protobuf.post(prowl, b'{"map": "open-xy", "dt": 1}').error(400)["detail"]
    assert "application/x-protobuf" in prowl.post("/v1/tick", protobuf.encode(EMPTY)).error(400)["detail"]


def test_the_content_type_may_have_any_case_and_parameters(prowl):
    answer = prowl.post("/v1/tick", protobuf.encode(EMPTY),
                        headers={"Content-Type": "Application/X-Protobuf; messageType=prowl.v1.Snapshot"}).expect(200)
    assert answer.headers["Content-Type"] == "application/x-protobuf"
    assert protobuf.decode(answer.body) == {"revision": prowl.revision()}


@pytest.mark.parametrize("count, status", [(100_000, 200), (100_001, 413), (15_000_000, 413)])
def test_the_limit_on_elements_holds(prowl, count, status):
    protobuf.post(prowl, protobuf.encode(EMPTY) + field(7, field(1, b"")) * min(count, 200_000)
                  + field(5, b"") * max(count - 200_000, 0)).expect(status)


def test_the_largest_snapshot_unpacks(prowl):
    agent = {**FULL["agents"][0], "hits": [], "variables": [], "tags": [], "monster": "no such",
             "memory": "A" * 200}
    body = protobuf.encode({**EMPTY, "agents": [{**agent, "id": f"m{number}"} for number in range(100_000)]})
    protobuf.post(prowl, body).expect(200)


@pytest.mark.parametrize("size, status", [(4096, 200), (4097, 422)])
def test_the_limit_on_memory_is_in_bytes(prowl, size, status):
    memory = base64.urlsafe_b64encode(bytes(size)).decode()
    protobuf.post(prowl, {**EMPTY, "agents": [{**AGENT, "memory": memory}]}).expect(status)


def test_a_name_that_is_cut_short_in_a_problem_stays_utf8(prowl):
    reply = protobuf.tick(prowl, {**EMPTY, "agents": [{**AGENT, "monster": "怪" * 50}]})
    assert "\ufffd" in reply["problems"][0]["detail"]


@pytest.mark.parametrize("seed", SEEDS)
def test_damaged_bytes_get_an_answer_that_can_be_read(prowl, seed):
    rng, whole = random.Random(seed), protobuf.encode({**FULL, "map": "open-xy"})
    for _ in range(100):
        body = bytearray(whole)
        for _ in range(rng.randint(1, 3)):
            place = rng.randrange(len(body))
            body[place:place + rng.randint(0, 2)] = rng.randbytes(rng.randint(0, 2))
        answer = protobuf.post(prowl, bytes(body)).expect(200, 400, 422)
        assert protobuf.decode(answer.body) if answer.status == 200 else answer.error(answer.status)["detail"]


def test_an_agent_is_told_its_full_hp_on_both_wires(prowl):
    prowl.store("monsters", "giant", monster({"do": "idle"}, max_hp=250))
    agents = [{}, {"max_hp": 40}, {"hp": 9}, {"hp": 0}, {"monster": "no-such"}]
    snapshot = {"map": "open-xy", "dt": 0.1,
                "agents": [{"id": str(i), "monster": "giant", **AT, **fields} for i, fields in enumerate(agents)]}
    for reply in prowl.tick(snapshot), protobuf.tick(prowl, snapshot):
        assert [decision.get("max_hp") for decision in reply["agents"]] == [250, 40, 250, 250, None]
