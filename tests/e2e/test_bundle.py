"""Exporting and importing all documents as one bundle."""

import difflib
import json
import random

import pytest
import random_worlds
from match import grid, monster, path
from scenes import ENCOUNTERS, fight
from service import Client

KINDS = ["maps", "paths", "monsters", "encounters"]
IDLE = monster({"do": "idle"})
ROOM = "type octile\nheight 3\nwidth 4\nmap\n..@.\n..T.\n....\n"
UPLOADS = {"plain": ROOM.encode(), "windows": ("\ufeff" + ROOM).replace("\n", "\r\n").encode(),
           "latin": ROOM.replace("octile", "carré").encode("latin-1"), "nul": ROOM.replace("octile", "\0").encode(),
           "airy": ROOM.encode() + b"\n" * 1000000}


def bundle(service, query=""):
    return service.get(f"/v1/bundle{query}").expect(200).body


def stock(service):
    for name, file in UPLOADS.items():
        service.store("maps", name, file, "?format=movingai&scale=2.5&plane=xz")
    service.store("monsters", "wolf", monster({"name": "狼\n늑대", "do": "idle"}, max_hp=0.1 + 0.2))
    service.patch("/v1/monsters/grunt", {"movement": {"speed": 7.123456789012345}}).expect(200)
    service.delete("/v1/encounters/villager").expect(204)
    return service


@pytest.mark.parametrize("query", ["", "?exact=true"])
def test_a_bundle_carries_every_document_to_another_store(start_service, query):
    source, copy = stock(start_service()), start_service()
    copy.store("monsters", "stray", IDLE)
    before = copy.revision()
    answer = copy.put("/v1/bundle", bundle(source, query)).expect(200).json
    assert answer["revision"] == before + 1 and {(c["id"], c["change"]) for c in answer["changes"]} == {
        ("stray", "deleted"), ("villager", "deleted"), ("grunt", "updated"), ("wolf", "created"),
        *((name, "created") for name in UPLOADS)}
    copy.restart()
    assert bundle(copy, query) == bundle(source, query)
    assert {name: copy.get(f"/v1/maps/{name}").body for name in UPLOADS} == UPLOADS
    assert copy.get("/v1/monsters/wolf").json == source.get("/v1/monsters/wolf").json
    assert copy.routes("latin", [((1, 1), (9, 1))], plane="xz") == source.routes("plain", [((1, 1), (9, 1))],
                                                                                 plane="xz")


def assert_same_decisions(match, direct, copy, ticks):
    for _ in range(ticks):
        direct()
        reply = match.service.tick(match.snapshot)
        assert {**copy.tick(match.snapshot), "revision": 0} == {**reply, "revision": 0}
        match.apply(reply)


def test_the_copy_makes_the_same_decisions_down_to_memory(start_service):
    source, copy = start_service(), start_service()
    copy.put("/v1/bundle", {"bundle": 1}).expect(200)
    assert [copy.get(f"/v1/{kind}").json["items"] for kind in KINDS] == [[]] * 4
    copy.put("/v1/bundle", bundle(source)).expect(200)
    for preset in ENCOUNTERS:
        assert_same_decisions(*fight(source, preset), copy, 100)
    for seed in range(10):
        rng = random.Random(seed)
        match = random_worlds.match(source, rng)
        assert_same_decisions(match, lambda: (random_worlds.meddle(rng, match), copy.put("/v1/bundle", bundle(source))),
                              copy, 20)


def test_the_same_documents_give_the_same_bytes_and_a_small_edit_a_small_diff(start_service):
    one, other = start_service(), start_service()
    documents = {"b": monster({"do": "idle"}, description="狼", max_hp=100), "a": monster({"do": "chase"})}
    for name in documents:
        one.store("monsters", name, json.dumps(documents[name]).replace("100", "1e2"))
    for name in [*reversed(documents)] * 2:
        other.store("monsters", name, "\ufeff" + json.dumps(documents[name], indent=8, ensure_ascii=False) + "\r\n")
    before = bundle(one)
    assert before == bundle(other) and list(json.loads(before)) == ["bundle", *KINDS]
    one.patch("/v1/monsters/grunt", {"movement": {"speed": 9}}).expect(200)
    assert [line for line in difflib.ndiff(before.decode().splitlines(), bundle(one).decode().splitlines())
            if line[0] in "+-"] == [f'{sign}         "movement": {{"speed": {speed}, "axis": "x", "avoid": false}},'
                                    for sign, speed in ("-8", "+9")]


def test_putting_back_what_was_got_changes_nothing(fresh):
    stock(fresh).store("paths", "long", json.dumps(path([(1, 2)] * 70000), separators=(",", ":")))
    before = fresh.database.read_bytes()
    for query in ("", "?exact=true"):
        assert fresh.put("/v1/bundle", bundle(fresh, query)).json == {"revision": fresh.revision(), "changes": []}
    assert fresh.database.read_bytes() == before


def test_a_document_that_is_too_large_to_lay_out_still_travels(start_service):
    source, copy = start_service(), start_service()
    body = '{"points":[' + ",".join(['{"x":1e7}'] * 104000) + "]}"
    source.store("paths", "long", body)
    copy.put("/v1/bundle", bundle(source)).expect(200)
    assert copy.get("/v1/paths/long").body == body.encode()


def test_an_earlier_revision_is_read_and_rolled_back_to(fresh):
    rng, was = random.Random(1), {}
    for step in range(30):
        was[fresh.revision()] = bundle(fresh)
        name = rng.choice("abc")
        if rng.random() < 0.3:
            fresh.delete(f"/v1/paths/{name}")
        elif rng.random() < 0.3:
            fresh.put("/v1/bundle", rng.choice(list(was.values()))).expect(200)
        else:
            fresh.store("paths", name, path([(step, 0)]))
    assert {revision: bundle(fresh, f"?revision={revision}") for revision in was} == was
    assert json.loads(bundle(fresh, "?revision=0")) == {"bundle": 1, **{kind: [] for kind in KINDS}}
    assert "the store is at" in fresh.get("/v1/bundle?revision=999").error(404)["detail"]


def test_a_bundles_tag_is_the_stores_revision(fresh):
    got = fresh.get("/v1/bundle")
    condition = got.headers["ETag"]
    assert condition == f'"{fresh.revision()}"'
    fresh.get("/v1/bundle", headers={"If-None-Match": condition}).expect(304)
    fresh.store("monsters", "newer", IDLE)
    fresh.get("/v1/bundle", headers={"If-None-Match": condition}).expect(200)
    fresh.put("/v1/bundle", got.body, headers={"If-Match": condition}).expect(412)
    fresh.post("/v1/bundle", got.body).expect(200)
    fresh.get("/v1/monsters/newer").expect(200)


def item(name, document):
    return {"id": name, "document": document}


@pytest.mark.parametrize("lists, status, pointers", [
    ({"monsters": [item("z", {**IDLE, "radius": -1}), item("ok", IDLE), item("a", {**IDLE, "path": "nowhere"})],
      "maps": [item("wall", grid("#"))], "encounters": [item("e", {"map": "wall", "groups": [{"monster": "z"}]})]},
     422, ["/maps/0/document", "/monsters/0/document/radius", "/monsters/2/document/path"]),
    ({"encounters": [item("e", {"map": "open-xy"})]}, 422, ["/encounters/0/document/map"]),
    ({"monsters": [item("a", IDLE), item("a", IDLE), item("../a", IDLE), {"id": "b"}, 1]}, 422,
     ["/monsters/1/id", "/monsters/2/id", "/monsters/3", "/monsters/4"]),
    ({"monsters": [{"id": "a", "lines": ["{", "}}"]}]}, 422, ["/monsters/0/lines"]),
    ({"monsters": [{"id": "a", "lines": [1]}, {"id": "b", "base64": "!"}, {"id": "c", "format": "movingai"}]}, 422,
     ["/monsters/0/lines/0", "/monsters/1/base64", "/monsters/2/format"]),
    ({"maps": [{**item("a", grid(".")), "format": "movingai"}, {"id": "b", "lines": [""], "parameters": {"a": "1"}}]},
     422, ["/maps/0/format", "/maps/1/parameters"]),
    ({"maps": [{"id": "a", "format": "movingai", "lines": ROOM.split("\n"), "parameters": {"scale": 1}}]}, 422,
     ["/maps/0/lines"]),
    ({"monsters": [item("a", {**IDLE, "description": "x" * (1 << 20)})]}, 413, ["/monsters/0/document"]),
    ({"monsters": [item("a", {}), item("b c", IDLE), item("a", IDLE)]}, 422,
     ["/monsters/1/id", "/monsters/2/id", "/monsters/0/document/brain"]),
    ({"maps": [{**item("open-xy", {"plane": "xy"}), "note": 1}], "encounters": [item("e", {"map": "open-xy"})]}, 422,
     ["/maps/0/note"]),
    ({"paths": [{}] * 100001}, 413, [""]), ({"monster": []}, 422, ["/monster"]),
    ({"bundle": None}, 422, ["/bundle"]), ({"bundle": 2, "sounds": []}, 422, ["/bundle"])])
def test_a_bundle_with_mistakes_lists_them_and_changes_nothing(prowl, lists, status, pointers):
    before = prowl.revision()
    assert [error["pointer"] for error in prowl.put("/v1/bundle", {"bundle": 1, **lists}).errors(status)] == pointers
    assert prowl.revision() == before


def test_a_new_store_is_whole_at_its_first_revision(fresh):
    assert fresh.revision() == 1 and bundle(fresh, "?revision=1") == bundle(fresh)


@pytest.mark.parametrize("theirs, mine, merged", [
    ("old", "old", "old"), ("old", "mine", "mine"), ("old", None, None), ("theirs", "old", "theirs"),
    ("theirs", "theirs", "theirs"), (None, "old", None), (None, None, None),
    ("theirs", "mine", 409), ("theirs", None, 409), (None, "mine", 409)])
def test_since_merges_a_bundle_with_the_edits_after_it(fresh, theirs, mine, merged):
    url = "/v1/paths/shared"
    since = fresh.put(url, path([(0, 0)], description="old")).json["revision"]
    sent = json.loads(bundle(fresh))
    sent["paths"] = [entry for entry in sent["paths"] if entry["id"] != "shared"]
    sent["paths"] += [item("shared", path([(0, 0)], description=mine))] * bool(mine)
    if theirs != "old":
        fresh.request("PATCH" if theirs else "DELETE", url, {"description": theirs}).expect(200, 204)
    answer = fresh.put(f"/v1/bundle?since={since}", sent).expect(409 if merged == 409 else 200)
    assert fresh.get(url).json.get("description") == (theirs if merged == 409 else merged)
    assert merged != 409 or 'the path "shared" has been' in answer.error(409)["detail"]
    assert len(fresh.get("/v1/paths").json["items"]) == len(sent["paths"]) - bool(mine) + (fresh.get(url).status == 200)


def test_fields_in_another_order_are_no_clash(fresh):
    resorted = json.dumps(json.loads(bundle(fresh)), sort_keys=True)
    fresh.patch("/v1/monsters/grunt", {"max_hp": 7}).expect(200)
    fresh.put("/v1/bundle?since=1", resorted).expect(200)
    assert fresh.get("/v1/monsters/grunt").json["max_hp"] == 7


def test_an_edit_that_comes_after_a_slow_bundle_lands_after_it(start_service):
    prowl = start_service(("--listen", "127.0.0.1:0", "--threads", "1"))
    rng, uploader = random.Random(1), Client(prowl.port)
    slow = grid(*["".join(rng.choices("...#", k=300)) for _ in range(300)])
    uploader.connection.request("POST", "/v1/bundle", json.dumps(
        {"bundle": 1, "maps": [item("slow", slow)], "monsters": [item("raced", IDLE)]}))
    for _ in range(50):  # the service's only thread reads some of the upload at each of these requests
        prowl.get("/v1/maps").expect(200)
    prowl.patch("/v1/monsters/raced", {"max_hp": 2}).expect(200)
    assert uploader.connection.getresponse().status == 200
    assert prowl.get("/v1/monsters/raced").json["max_hp"] == 2
