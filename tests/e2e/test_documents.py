"""Storing documents, and what is refused."""

import json
import random
import sqlite3
from contextlib import closing

import pytest
from match import Match, box, emit, grid, gun, idle, melee, monster, node, obstacles, outline, path, rules, sequence
from scenes import ENCOUNTERS, PRESETS
from service import Client

IDLE = {"do": "idle"}
ROOM = "type octile\nheight 3\nwidth 4\nmap\n.G@.\nS.T.\n....\n"
DOCUMENTS = {"monsters": monster(IDLE, description="僵尸 좀비"), "paths": path([(1, 2)]), "maps": grid(".."),
             "encounters": {"map": "open-xy", "groups": [{"monster": "grunt"}]}}


def ids(service, kind):
    listed = service.get(f"/v1/{kind}").expect(200).json
    assert listed["next"] == ""
    return [item["id"] for item in listed["items"]]


def test_a_new_database_has_the_presets(fresh):
    assert ids(fresh, "encounters") == sorted(ENCOUNTERS)
    assert ids(fresh, "monsters") == sorted(
        [*PRESETS, "cow", "hound", "pikeman", "raider", "rifleman", "shaman", "thrall", "warden", "warlord"])
    assert fresh.get("/v1/maps/open-xy").json == {"plane": "xy"}
    assert fresh.get("/v1/maps/open-xz").json == {"plane": "xz"}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_put_get_list_delete(prowl, kind):
    url, start = f"/v1/{kind}/Life_1.a-b", prowl.revision()
    body = json.dumps(DOCUMENTS[kind], indent=3, ensure_ascii=False).encode()
    created = prowl.put(url, body).expect(201).json
    assert bool(created.pop("summary", None)) == (kind == "maps")
    assert created == {"id": "Life_1.a-b", "revision": start + 1}
    assert prowl.put(url, b"\xef\xbb\xbf" + body).expect(200).json["revision"] == start + 2
    assert prowl.get(url).body == body
    assert {item["id"]: item["revision"] for item in prowl.get(f"/v1/{kind}").json["items"]}["Life_1.a-b"] == start + 2
    assert prowl.delete(url).expect(204).body == b""
    assert prowl.get(url).error(404) == prowl.delete(url).error(404)
    assert "Life_1.a-b" not in ids(prowl, kind) and prowl.revision() == start + 3


def test_everything_outlives_a_restart_and_presets_do_not_come_back(fresh):
    fresh.store("maps", "room", ROOM, "?format=movingai&plane=xz&scale=0.1")
    fresh.store("monsters", "grunt", monster(IDLE))
    fresh.delete("/v1/encounters/villager").expect(204)
    fresh.delete("/v1/monsters/villager").expect(204)

    def everything():
        return ([fresh.get(url).body for url in ("/v1/maps", "/v1/monsters", "/v1/maps/room", "/v1/monsters/grunt")],
                fresh.revision(), fresh.routes("room", [((0.15, 0.05), (0.35, 0.05))], plane="xz"))
    before = everything()
    fresh.restart()
    assert everything() == before
    assert before[0][2] == ROOM.encode() and before[2][0]["length"] == pytest.approx(0.416227766)
    assert [item["parameters"] for item in json.loads(before[0][0])["items"] if item["id"] == "room"] == [
        {"plane": "xz", "scale": "0.1"}]


def test_the_file_is_marked_and_keeps_every_revision(fresh):
    fresh.store("maps", "room", ROOM, "?format=movingai&scale=2")
    fresh.store("maps", "room", '{"plane": "xy"}')
    fresh.delete("/v1/maps/room").expect(204)
    with closing(sqlite3.connect(fresh.database)) as db:
        assert db.execute("PRAGMA application_id").fetchone()[0].to_bytes(4, "big") == b"PRWL"
        assert db.execute("SELECT length(id), revision FROM store").fetchall() == [(32, fresh.revision())]
        rows = db.execute("SELECT revision, format, parameters FROM revisions WHERE id = 'room' ORDER BY 1").fetchall()
    assert [row[1:] for row in rows] == [("movingai", '{"scale":"2"}'), (None, None), (None, None)]
    assert [fresh.get(f"/v1/maps/room/revisions/{row[0]}").body for row in rows[:2]] == [
        ROOM.encode(), b'{"plane": "xy"}']


def test_ticks_go_on_while_an_edit_waits_for_the_database(start_service):
    service = start_service(("--listen", "127.0.0.1:0", "--threads", "1"))
    editor = Client(service.port)
    with closing(sqlite3.connect(service.database)) as db:
        before = service.revision()
        db.execute("BEGIN EXCLUSIVE")
        editor.connection.request("PUT", "/v1/monsters/slow", json.dumps(monster(IDLE)))
        assert {service.revision() for _ in range(200)} == {before}
    assert editor.connection.getresponse().status == 201
    assert service.revision() == before + 1


def test_a_path_in_use_cannot_be_deleted(prowl):
    prowl.store("monsters", "walker", monster({"do": "patrol"}, path=prowl.store("paths", "used", path([(9, 0)]))))
    assert '"walker"' in prowl.delete("/v1/paths/used").error(409)["detail"]
    match = Match(prowl)
    match.agent("walker")
    assert match.step()["speed"] == 5
    prowl.delete("/v1/monsters/walker").expect(204)
    prowl.delete("/v1/paths/used").expect(204)


def nested(depth):
    return sequence(nested(depth - 1)) if depth > 1 else IDLE


def when(expression):
    return monster({**IDLE, "when": expression}, params={"reach": 1}, skills=[melee()])


@pytest.mark.parametrize("kind, document, pointer, words", [
    ("monsters", {}, "/brain", "required"),
    ("monsters", monster(IDLE, movement={"sped": 1}), "/movement/sped", 'did you mean "speed"'),
    ("monsters", monster(IDLE, senses={"fov": 400}), "/senses/fov", "at most 360"),
    ("monsters", monster(IDLE, kind="NPC"), "/kind", 'did you mean "npc"'),
    ("monsters", monster(IDLE, path="nowhere"), "/path", "unknown path"),
    ("monsters", monster(IDLE, params={"not": 1}), "/params/not", "cannot name a param"),
    ("monsters", monster(IDLE, death={"respawn_after": 1, "despawn_after": 1}), "/death", "not both"),
    ("monsters", monster(IDLE, skills=[melee(), melee()]), "/skills/1/name", "already"),
    ("monsters", monster(IDLE, skills=[melee(lock=1)]), "/skills/0/lock", "windup"),
    ("monsters", monster(IDLE, skills=[melee(type="projectile")]), "/skills/0/speed", "more than 0"),
    ("monsters", monster(IDLE, skills=[melee(splash=2)]), "/skills/0/splash", 'of type "projectile"'),
    ("monsters", monster(IDLE, skills=[gun(box={"half": 1})]), "/skills/0/box", 'of type "melee"'),
    ("monsters", monster(IDLE, skills=[gun(falloff="linear")]), "/skills/0/falloff", "unknown word"),
    ("monsters", monster(IDLE, targeting={"prefer": "Threat"}), "/targeting/prefer", 'did you mean "threat"'),
    ("monsters", monster(rules(IDLE, {"do": "chace"})), "/brain/children/1/do", 'did you mean "chase"'),
    ("monsters", monster({"when": "true", "type": "idle"}), "/brain/type", 'did you mean "do"'),
    ("monsters", monster({"Do": "idle"}), "/brain/Do", 'did you mean "do"'),
    ("monsters", monster({"do": "chase", "stopAt": 1}), "/brain/stopAt", 'did you mean "stop_at"'),
    ("monsters", monster({"do": "chase", "speed": -1}), "/brain/speed", "at least 0"),
    ("monsters", monster({"do": "use_skill", "skill": "hti"}, skills=[melee()]), "/brain/skill", 'did you mean "hit"'),
    ("monsters", monster({"do": "rules"}), "/brain/children", "required"),
    ("monsters", monster(sequence({**IDLE, "hold": True})), "/brain/children/0/hold", "rules"),
    ("monsters", monster(rules({**IDLE, "score": 1})), "/brain/children/0/score", '"utility"'),
    ("monsters", monster(node("utility", {**IDLE, "weight": 1})), "/brain/children/0/weight", '"random"'),
    ("monsters", monster({**IDLE, "transitions": [{"to": "a"}]}), "/brain/transitions", '"states"'),
    ("monsters", monster(sequence({**IDLE, "interrupts": ["a"]})), "/brain/children/0/interrupts", '"rules"'),
    ("monsters", monster(rules(idle("walk"), idle("b", interrupts=["wlak"]))), "/brain/children/1/interrupts/0",
     'did you mean "walk"'),
    ("monsters", monster(node("states", idle("a"), idle("a"))), "/brain/children/1/name", 'already a state "a"'),
    ("monsters", monster(node("states", idle("walk"), any_state=[{"to": "Walk"}])), "/brain/any_state/0/to",
     'unknown state "Walk"; did you mean "walk"'),
    ("monsters", monster(node("states", idle("a", transitions=[{"name": "t", "to": "b"}] * 2), idle("b"))),
     "/brain/children/0/transitions/1/name", 'already a transition "t"'),
    ("monsters", monster(node("states", idle("a", transitions=[{"when": "state.tme > 1", "to": "a"}]))),
     "/brain/children/0/transitions/0/when", 'column 1: unknown name "state.tme"; did you mean "state.time"'),
    ("monsters", monster(node("invert", IDLE, IDLE)), "/brain/children", "one child"),
    ("monsters", monster(sequence(IDLE, abort="lower")), "/brain/abort", "unknown word"),
    ("monsters", monster({**IDLE, "timeout": -1}), "/brain/timeout", "at least 0"),
    ("monsters", monster({**IDLE, "cooldown": "2 *"}), "/brain/cooldown", "column 4"),
    ("monsters", monster(node("set", variable="rage", value=1)), "/brain/variable", '"var.NAME" or "global.NAME"'),
    ("monsters", monster(node("set", variable="self.hp", value=1)), "/brain/variable", '"var.NAME"'),
    ("monsters", monster(node("set", variable="var.a")), "/brain/value", "required"),
    ("monsters", monster(node("move_to", position={"x": "var.a +"})), "/brain/position/x", "column 8"),
    ("monsters", monster(node("move_to", position={"w": 1})), "/brain/position/w", "unknown field"),
    ("monsters", monster(node("keep_distance", min=5, max=3)), "/brain/max", 'less than "min"'),
    ("monsters", monster(emit(7)), "/brain/event", "must be text"),
    ("monsters", monster(node("perform")), "/brain/task", "required"),
    ("monsters", monster(nested(33)), "/brain" + "/children/0" * 32, "32"),
    ("monsters", monster(rules(*[IDLE] * 1024)), "/brain/children/1023", "1,024"),
    ("monsters", when("1 < target.distnace"), "/brain/when", 'column 5: unknown name "target.distnace"; did you mean '
                                                             '"target.distance"'),
    ("monsters", when("Reach > 1"), "/brain/when", 'did you mean "reach"'),
    ("monsters", when("ready(hitt)"), "/brain/when", 'column 7: unknown skill "hitt"; did you mean "hit"'),
    ("monsters", when("true && true"), "/brain/when", 'column 6: unexpected "&"; did you mean "and"'),
    ("monsters", when("reach = 1"), "/brain/when", 'did you mean "=="'),
    ("monsters", when("(1 + 2"), "/brain/when", 'column 7: expected ")"'),
    ("monsters", when("1 < 2 < 3"), "/brain/when", "column 7: comparisons do not chain"),
    ("monsters", when("1 2"), "/brain/when", "column 3: expected an operator"),
    ("monsters", when("1 + state.time"), "/brain/when", 'column 5: "state.time" works only in'),
    ("monsters", when("hp < 3"), "/brain/when", 'did you mean "self.hp"'),
    ("monsters", when("Distance < 3"), "/brain/when", 'did you mean "target.distance"'),
    ("monsters", when("vars.rage"), "/brain/when", 'did you mean "var.rage"'),
    ("monsters", when("Global.night"), "/brain/when", 'did you mean "global.night"'),
    ("monsters", when("ally.cont"), "/brain/when", 'did you mean "ally.count"'),
    ("monsters", when("var. > 1"), "/brain/when", "name"),
    ("encounters", {"groups": []}, "/map", "required"),
    ("encounters", {"map": "open-yx"}, "/map", "unknown map"),
    ("encounters", {"map": "open-xy", "groups": [{"monster": "grnt"}]}, "/groups/0/monster", 'did you mean "grunt"'),
    ("encounters", {"map": "open-xy", "groups": [{"monster": "grunt", "path": "x"}]}, "/groups/0/path", "unknown path"),
    ("encounters", {"map": "open-xy", "groups": [{"monster": "grunt", "count": 1.5}]}, "/groups/0/count", "whole"),
    ("encounters", {"map": "open-xy", "groups": [{"monster": "grunt", "count": 6e4}] * 2}, "/groups/1/count",
     "100,000"),
    ("encounters", {"map": "open-xy", "targets": [{"id": "p", "position": {}}] * 2}, "/targets/1/id", "already"),
    ("monsters", when("1" + " " * 1024), "/brain/when", "1024"),
    ("paths", {"points": []}, "/points", "required"),
    ("paths", path([(0, 0)], mode="pingpong"), "/mode", 'did you mean "ping_pong"'),
    ("paths", {"points": [{"x": 1, "wiat": 1}]}, "/points/0/wiat", 'did you mean "wait"'),
    ("paths", {"points": [[1, 2]]}, "/points/0", "must be an object"),
    ("maps", {}, "/plane", "required"),
    ("maps", grid("..", "."), "/grid/rows/1", "has 1 cells"),
    ("maps", grid("..", ".墙"), "/grid/rows/1", 'column 2: unknown cell "墙"'),
    ("maps", grid("##"), "", "no floor"),
    ("maps", grid("." * 4097), "/grid/rows", "4,096"),
    ("maps", grid("..", cell=1e7), "/grid", "1e7"),
    ("maps", {**grid("."), "bounds": outline(box(0, 0, 1, 1))}, "/grid", "at most one"),
    ("maps", {"plane": "xz", "bounds": outline(box(0, 0, 1, 1))}, "/bounds", "no area on x and z"),
    ("maps", obstacles(box(0, 0, 1, 1), [(0, 0), (1, 1)]), "/obstacles/1/points", "at least 3"),
    ("maps", obstacles(box(0, 0, 1, 1), [(0, 0), (1, 1), (2, 2)]), "/obstacles/1/points", "no area"),
    ("maps", {"plane": "xy", "doors": [{"id": "gate"}]}, "/doors/0/points", "required")])
def test_a_wrong_document_is_refused_and_nothing_is_stored(prowl, kind, document, pointer, words):
    prowl.store(kind, "kept", DOCUMENTS[kind])
    before = prowl.revision()
    error = prowl.put(f"/v1/{kind}/kept", document).error(422)
    assert error["pointer"] == pointer and words in error["detail"]
    assert prowl.get(f"/v1/{kind}/kept").json == DOCUMENTS[kind] and prowl.revision() == before


def test_documents_at_their_limits_are_stored(prowl):
    for document in (monster(nested(32)), monster(rules(*[IDLE] * 1023)), when("(" * 511 + "1" + ")" * 511)):
        match = Match(prowl)
        match.agent(prowl.store("monsters", "large", document))
        assert match.step()["action"] == "idle"
    assert "2,000,000" in prowl.put("/v1/maps/large", {"plane": "xy", "bounds": [{}] * 2000001}).error(413)["detail"]
    assert "1 MiB" in prowl.put("/v1/paths/large", b" " * ((1 << 20) + 1)).error(413)["detail"]


FLAT = outline([(0, 0), (1, 1), (2, 2)])


@pytest.mark.parametrize("url, document, pointers", [
    ("monsters/bad", monster(rules({"do": "x"}, {**IDLE, "when": "y"}), radius=-1, path="nowhere"),
     ["/radius", "/brain/children/0/do", "/brain/children/1/when", "/path"]),
    ("monsters/bad", monster(node("rulez", idle("a", hold=True, when="y"), idle("a", interrupts=["b"]), timeout=-1)),
     ["/brain/do", "/brain/timeout", "/brain/children/0/when", "/brain/children/1/interrupts/0"]),
    ("monsters/bad",
     monster(node("states", {"name": "a", "do": "x", "speed": 1}, any_state=[{"to": "a"}, {"to": "b"}])),
     ["/brain/children/0/do", "/brain/any_state/1/to"]),
    ("monsters/bad", monster(node("use_skill", skill="hit"), skills=[melee(damage=-1, lock=1, splash=1)]),
     ["/skills/0/damage", "/skills/0/lock", "/skills/0/splash"]),
    ("monsters/bad", monster(IDLE, skills=[gun(type="gnu", windup=-1, lock=1)]),
     ["/skills/0/type", "/skills/0/windup"]),
    ("monsters/bad", when("self.hpp < 1 or ready(x) and state.time > (2"), ["/brain/when"] * 4),
    ("monsters/bad", when("redy(hit) or y"), ["/brain/when"]),
    ("encounters/bad", {"map": "x", "groups": [{"monster": "y", "count": -1, "path": "z"}, 1], "targets": [{}]},
     ["/targets/0/id", "/targets/0/position", "/groups/0/count", "/groups/1", "/map", "/groups/0/monster",
      "/groups/0/path"]),
    ("maps/bad", {"plane": "xy", "obstacles": [{"points": FLAT}] * 2, "doors": [{"id": "a", "points": FLAT}]},
     ["/obstacles/0/points", "/obstacles/1/points", "/doors/0/points"]),
    ("maps/bad", {**grid("..", ".", "x."), "obstacles": [{"points": FLAT}, {"points": [{}, {"X": 1}, {}]}]},
     ["/grid/rows/1", "/grid/rows/2", "/obstacles/1/points/1/X", "/obstacles/0/points"]),
    ("maps/bad?format=movingai&scale=0", ROOM.replace("G", "x").replace("....", "..."), ["", "", ""])])
def test_all_of_a_documents_mistakes_come_in_one_answer_and_none_that_follow_from_them(prowl, url, document, pointers):
    assert [error["pointer"] for error in prowl.put(f"/v1/{url}", document).errors()] == pointers


@pytest.mark.parametrize("saved", [
    "\ufeff" + ROOM, ROOM.replace("\n", "\r\n"), ROOM.replace("\n", "\r"), ROOM.rstrip(), "\n" + ROOM + "\n \n",
    ROOM.replace("\n", " \n\n"), ROOM.upper(), ROOM.lower(), ROOM.replace("height 3\nwidth 4", "width\t4\nheight  3")])
def test_a_moving_ai_file_reads_the_same_however_it_was_saved(prowl, saved):
    prowl.store("maps", "saved", saved, "?format=movingai")
    assert prowl.route("saved", (1.5, 0.5), (3.5, 0.5))["length"] == pytest.approx(4.16227766)


@pytest.mark.parametrize("body, query, status, words", [
    (ROOM, "", 400, "?format=movingai"),
    (ROOM.replace("S.T.", "S.T"), "?format=movingai", 422, "line 6, column 1: this row has 3 cells"),
    (ROOM.replace("S.T.", "S.x."), "?format=movingai", 422, 'line 6, column 3: unknown cell "x"'),
    (ROOM[:-5], "?format=movingai", 422, "ends after 2 rows"),
    (ROOM + "....", "?format=movingai", 422, "line 8, column 1: there are more rows"),
    (ROOM.replace("3", "99999999999999999999"), "?format=movingai", 422, "4,096"),
    (ROOM.replace("3", "-3"), "?format=movingai", 400, "line 2"),
    ("", "?format=movingai", 400, "ends before"),
    (ROOM.encode("utf-16"), "?format=movingai", 400, "UTF-16"),
    (ROOM, "?format=moving-ai", 422, 'did you mean "movingai"'),
    (ROOM, "?format=movingai&walls=a", 422, "not for the format"),
    (ROOM, "?formt=movingai", 422, 'unknown query parameter "formt"'),
    (ROOM.replace("\n", ""), "?format=movingai", 400, "--data-binary"),
    (ROOM, "?format=movingai&plane=zx", 422, 'did you mean "xz"'),
    (ROOM, "?format=movingai&plane=%ff", 422, "UTF-8"),
    (ROOM, "?format=movingai&scale=0", 422, 'query parameter "scale"'),
    (ROOM, "?format=movingai&scale=1,5", 422, "must be a number"),
    (ROOM, "?format=movingai&scale=1&scale=2", 422, "twice"),
    (grid("."), "?plane=xz", 422, 'with "format"'),
    (grid("."), "?dryrun=true", 422, 'did you mean "dry_run"')])
def test_a_wrong_upload_is_refused(prowl, body, query, status, words):
    assert words in prowl.put(f"/v1/maps/refused{query}", body).error(status)["detail"]
    prowl.get("/v1/maps/refused").expect(404)


def test_a_slow_upload_never_lands_on_top_of_a_later_edit(start_service):
    prowl = start_service(("--listen", "127.0.0.1:0", "--threads", "1"))
    rng, uploader = random.Random(1), Client(prowl.port)
    slow = grid(*["".join(rng.choices("...#", k=400)) for _ in range(400)])
    uploader.connection.request("PUT", "/v1/maps/raced", json.dumps(slow))
    for _ in range(50):  # the service's only thread reads some of the upload at each of these requests
        prowl.get("/v1/maps").expect(200)
    prowl.store("maps", "raced", {"plane": "xz"})
    assert uploader.connection.getresponse().status == 201
    assert prowl.get("/v1/maps/raced").json == {"plane": "xz"}
