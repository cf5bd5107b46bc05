"""Edits that run beside other edits and beside ticks: conditions, patches, dry runs, pages and history."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from itertools import count
from threading import Barrier

import pytest
from match import grid, idle, monster, path
from service import Client

IDLE = monster({"do": "idle"})
ROOM = "type octile\nheight 1\nwidth 3\nmap\n..@\n"
NAMES = (f"edited-{number}" for number in count())


@pytest.fixture
def url():
    return f"/v1/monsters/{next(NAMES)}"


def tag(response):
    return response.headers["ETag"]


def test_an_etag_is_the_revision(prowl, url):
    put = prowl.put(url, IDLE)
    assert tag(put) == tag(prowl.get(url)) == tag(prowl.request("HEAD", url)) == f'"{put.json["revision"]}"'
    assert tag(prowl.patch(url, {"max_hp": 1})) == f'"{put.json["revision"] + 1}"' == tag(prowl.get(url))


@pytest.mark.parametrize("header, value, holds", [
    ("If-Match", '"{}"', True), ("If-Match", "{}", True), ("If-Match", '"1", "{}"', True), ("If-Match", "*", True),
    ("If-Match", '"1"', False), ("If-Match", 'W/"{}"', False), ("If-Match", '"{}0"', False), ("If-Match", "", False),
    ("If-Match", '"', False), ("if-none-match", "*", False), ("If-None-Match", '"1",W/"{}"', False),
    ("If-None-Match", '"1"', True), ("If-None-Match", "W/", True)])
@pytest.mark.parametrize("method", ["GET", "PUT", "PATCH", "DELETE"])
def test_conditions(prowl, url, method, header, value, holds):
    revision = prowl.put(url, IDLE).json["revision"]
    answer = prowl.request(method, url, IDLE if method[0] == "P" else None, {header: value.format(revision)})
    if holds:
        answer.expect(204 if method == "DELETE" else 200)
        return
    if method == "GET" and header != "If-Match":
        assert answer.expect(304).body == b""
    else:
        assert f"is at revision {revision}" in answer.error(412)["detail"]
    assert tag(answer) == f'"{revision}"' and prowl.revision() == revision


def test_conditions_on_what_does_not_exist(prowl, url):
    assert "does not exist" in prowl.put(url, IDLE, headers={"If-Match": "*"}).error(412)["detail"]
    prowl.patch(url, IDLE).expect(404)
    first = prowl.put(url, IDLE, headers={"If-None-Match": "*"}).expect(201)
    prowl.delete(url).expect(204)
    prowl.put(url, IDLE, headers={"If-Match": tag(first)}).expect(412)
    prowl.put(url, IDLE, headers={"If-None-Match": "*"}).expect(201)
    prowl.put(url, IDLE, headers={"If-Match": tag(first)}).expect(412)


def race(service, *requests):
    gate = Barrier(len(requests))

    def send(request):
        client = Client(service.port)
        client.connection.connect()
        gate.wait()
        return client.request(*request)
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(send, requests))


@pytest.mark.parametrize("kind, document", [("monsters", IDLE), ("maps", grid(*["." * 40] * 40))])
def test_of_racing_edits_with_one_tag_exactly_one_wins(prowl, kind, document):
    url = f"/v1/{kind}/contested"
    for _ in range(20):
        condition = {"If-Match": tag(prowl.put(url, document))}
        answers = race(prowl, *[(method, url, {**document, "description": f"{method} {n}"}, condition)
                                for method in ("PUT", "PATCH") for n in range(2)])
        assert sorted(answer.status for answer in answers) == [200, 412, 412, 412]
        winner = [answer.status for answer in answers].index(200)
        assert prowl.get(url).json["description"] == ["PUT 0", "PUT 1", "PATCH 0", "PATCH 1"][winner]


def test_of_racing_creators_exactly_one_wins(prowl, url):
    answers = race(prowl, *[("PUT", url, IDLE, {"If-None-Match": "*"})] * 4)
    assert sorted(answer.status for answer in answers) == [201, 412, 412, 412]


def test_a_bundle_that_races_an_edit_either_loses_or_comes_first(prowl, url):
    """The edits run on different threads."""
    name = url.split("/")[-1]
    for _ in range(30):
        condition = {"If-Match": tag(prowl.put(url, IDLE))}
        bundle = {"bundle": 1, "monsters": [{"id": name, "document": {**IDLE, "radius": 2}}]}
        answers = race(prowl, ("POST", "/v1/bundle", bundle, condition), ("PATCH", url, {"max_hp": 5}, condition))
        assert sorted(answer.status for answer in answers) == [200, 412]
        prowl.put(url, IDLE)
        bundled, patched = race(prowl, ("POST", "/v1/bundle", bundle), ("PATCH", url, {"max_hp": 5}))
        kept = {"max_hp": 5} if patched.json["revision"] > bundled.json["revision"] else {}
        assert prowl.get(url).json == {**IDLE, "radius": 2, **kept}


def test_racing_patches_all_land(prowl, url):
    prowl.put(url, IDLE)
    race(prowl, *[("PATCH", url, {"params": {f"p{n}": n}}) for n in range(8)])
    assert prowl.get(url).json["params"] == {f"p{n}": n for n in range(8)}


def test_each_tick_in_a_stream_of_edits_sees_one_revision(fresh):
    """Every edit renames the state of all its monsters, and a tick shows each agent's."""
    def edit(editor, number):
        items = [{"id": name, "document": monster(idle(f"edit {number}"))} for name in "abc"]
        answer = editor.post("/v1/bundle", {"bundle": 1, "monsters": items}).expect(200)
        assert editor.revision() == answer.json["revision"]
        return answer.json["revision"]
    first, editor = edit(fresh, 0), Client(fresh.port)
    snapshot = {"map": "open-xy", "dt": 0.1,
                "agents": [{"id": str(n), "monster": "abc"[n % 3], "position": {"x": 9 * n}} for n in range(90)]}
    seen = [first]
    with ThreadPoolExecutor(1) as pool:
        edits = pool.submit(lambda: [edit(editor, number) for number in range(1, 150)])
        while not edits.done():
            reply = fresh.tick(snapshot)
            assert {decision["state"] for decision in reply["agents"]} == {f"edit {reply['revision'] - first}"}
            seen.append(reply["revision"])
    assert edits.result() == list(range(first + 1, first + 150)) and seen == sorted(seen) and len(set(seen)) > 2


def merged(target, patch):
    if not isinstance(patch, dict):
        return patch
    target = target if isinstance(target, dict) else {}
    return {key: merged(target.get(key), patch[key]) if key in patch else target[key]
            for key in {**target, **patch} if patch.get(key, True) is not None}


@pytest.mark.parametrize("seed", range(5))
def test_a_patch_merges_and_keeps_every_digit(prowl, url, seed):
    rng, expected = random.Random(seed), IDLE

    def some(**fields):
        return {key: None if rng.random() < 0.3 else value for key, value in fields.items() if rng.random() < 0.6}
    prowl.put(url, IDLE)
    for _ in range(20):
        patch = some(description=rng.choice(['狼 "늑대"\n', "\\"]), max_hp=rng.choice([0.1, 1e-7, 1e15, rng.random()]),
                     movement=some(speed=rng.random(), avoid=False), params=some(a=-1e300, b=5e-324, c=1 / 3),
                     skills=[{"name": "a", "type": "melee", "range": 1, "damage": 1, "box": None}])
        prowl.patch(url, patch).expect(200)
        expected = merged(expected, patch)
        assert list(prowl.get(url).json.items()) == list(expected.items())


def test_a_patched_document_reads_well(prowl, url):
    prowl.put(url, '{"max_hp": 100, "brain": {"do": "rules", "children": [{"name": "狼", "do": "idle"}]}}')
    prowl.patch(url, {"movement": {"speed": 0.1}})
    assert prowl.get(url).body.decode() == """{
  "max_hp": 100,
  "brain": {
    "do": "rules",
    "children": [
      {"name": "狼", "do": "idle"}
    ]
  },
  "movement": {"speed": 0.1}
}
"""


@pytest.mark.parametrize("patch, status, pointer, words", [
    ({"movement": {"sped": 1}}, 422, "/movement/sped", '"speed"'), ({"brain": None}, 422, "/brain", "required"),
    ({"movement": {"turn_rat": None}}, 422, "/movement/turn_rat", '"turn_rate"'),
    ({"path": "nowhere"}, 422, "/path", "unknown path"), ([{"op": "add"}], 422, "", "merge patch"),
    ("null", 422, "", "merge patch"), ("{", 400, "", "line 1"), ({"description": "x" * 1048550}, 413, "", "1 MiB")])
def test_a_wrong_patch_changes_nothing(prowl, url, patch, status, pointer, words):
    revision = prowl.put(url, IDLE).json["revision"]
    error = prowl.patch(url, patch).error(status)
    assert error["pointer"] == pointer and words in error["detail"] and prowl.revision() == revision


def test_a_document_near_its_limit_can_be_patched_and_an_upload_cannot(prowl):
    prowl.store("paths", "long", json.dumps(path([(1, 2)] * 70000), separators=(",", ":")))
    prowl.patch("/v1/paths/long", {"mode": "once"}).expect(200)
    assert prowl.get("/v1/paths/long").json == path([(1, 2)] * 70000, mode="once")
    prowl.delete("/v1/paths/long")
    prowl.store("maps", "file", ROOM, "?format=movingai")
    assert prowl.patch("/v1/maps/file", {"plane": "xz"}).error()["code"] == "not_json"


@pytest.mark.parametrize("method, target, body, status", [
    ("PUT", "monsters/never", IDLE, 201), ("PUT", "monsters/grunt", IDLE, 200), ("PUT", "monsters/grunt", {}, 422),
    ("PATCH", "monsters/grunt", {"max_hp": 1}, 200), ("DELETE", "encounters/grunt", None, 204),
    ("DELETE", "monsters/grunt", None, 409), ("DELETE", "monsters/never", None, 404),
    ("PUT", "maps/never?format=movingai", ROOM, 201), ("PUT", "maps/never", grid("#"), 422),
    ("POST", "monsters/grunt/revisions/{}/restore", None, 200), ("PUT", "bundle", {"bundle": 1}, 200)])
def test_a_dry_run_answers_as_the_edit_would_and_stores_nothing(fresh, method, target, body, status):
    url = "/v1/" + target.format(tag(fresh.get("/v1/monsters/grunt")).strip('"'))
    before = fresh.database.read_bytes(), fresh.revision()
    dry = fresh.request(method, url + "?&"["?" in url] + "dry_run=true", body).expect(status)
    assert (fresh.database.read_bytes(), fresh.revision()) == before and "ETag" not in dry.headers
    real = fresh.request(method, url + "?&"["?" in url] + "dry_run=false", body).expect(status)
    if status in (200, 201):
        assert {**dry.json, "revision": before[1] + 1} == {**real.json, "dry_run": True}
    else:
        assert dry.body == real.body


@pytest.mark.parametrize("query", ["dry_run=1", "dry_run=True", "dry_run=", "dry-run=true", "dryRun=true"])
def test_a_mistyped_dry_run_is_never_a_real_edit(prowl, url, query):
    assert "dry_run" in prowl.put(f"{url}?{query}", IDLE).error()["detail"]
    prowl.put(f"/v1/maps/never?format=movingai&{query}", ROOM).expect(422)
    prowl.get(url).expect(404)


def pages(service, url):
    while url:
        page = service.get(url).expect(200).json
        yield page["items"]
        url = page["next"]


@pytest.mark.parametrize("limit, sizes", [(1, [1] * 15), (4, [4, 4, 4, 3]), (14, [14, 1]), (15, [15]), (100000, [15])])
def test_pages_make_up_the_list(fresh, limit, sizes):
    paged = list(pages(fresh, f"/v1/encounters?limit={limit}"))
    assert list(map(len, paged)) == sizes and sum(paged, []) == fresh.get("/v1/encounters").json["items"]


def test_edits_between_pages_skip_and_repeat_nothing(fresh):
    everything, seen = [item["id"] for item in fresh.get("/v1/encounters").json["items"]], []
    for items in pages(fresh, "/v1/encounters?limit=2"):
        seen += [item["id"] for item in items]
        fresh.delete(f"/v1/encounters/{seen[-1]}").expect(204)
        fresh.store("encounters", f"0{len(seen)}", {"map": "open-xy"})
    assert seen == everything


@pytest.mark.parametrize("query, words", [
    ("?limit=0", "from 1 to 100000"), ("?limit=1.5", "whole"), ("?limit=", "whole"), ("?limt=1", '"limit"'),
    ("/grunt/revisions?after=x", "whole")])
def test_a_wrong_page_is_refused(prowl, query, words):
    assert words in prowl.get(f"/v1/monsters{query}").error()["detail"]


def test_history_outlives_a_delete_and_rolls_back(prowl, url):
    bodies = [json.dumps({**IDLE, "max_hp": hp}, indent=hp).encode() for hp in (1, 2, 3)]
    prowl.get(f"{url}/revisions").expect(404)
    revisions = [prowl.put(url, body).json["revision"] for body in bodies]
    prowl.delete(url).expect(204)
    history = prowl.get(f"{url}/revisions").json["items"]
    assert [(item["revision"], item["deleted"]) for item in history] == [
        (revisions[-1] + 1, True), *[(revision, False) for revision in reversed(revisions)]]
    assert list(pages(prowl, f"{url}/revisions?limit=3")) == [history[:3], history[3:]]
    times = [datetime.strptime(item["time"], "%Y-%m-%dT%H:%M:%S.%f%z") for item in history]
    assert times == sorted(times, reverse=True) and abs(times[0] - datetime.now(timezone.utc)) < timedelta(minutes=10)
    assert [prowl.get(f"{url}/revisions/{revision}").body for revision in revisions] == bodies
    assert "deleted" in prowl.get(f"{url}/revisions/{revisions[-1] + 1}").error(404)["detail"]
    for other in ("1", "0", "-1", "x", "9" * 30):
        prowl.get(f"{url}/revisions/{other}").expect(404)
    prowl.put(url, prowl.get(f"{url}/revisions/{revisions[1]}").body).expect(201)
    assert prowl.post(f"{url}/revisions/{revisions[0]}/restore", None).expect(200).json["revision"] == revisions[-1] + 3
    assert prowl.get(url).body == bodies[0]


def test_restoring_brings_back_an_uploads_parameters_and_is_checked(prowl, url):
    old = prowl.put("/v1/maps/rolled?format=movingai&scale=10", ROOM).json["revision"]
    prowl.store("maps", "rolled", grid("."))
    assert prowl.post(f"/v1/maps/rolled/revisions/{old}/restore", None).json["parameters"] == {"scale": "10"}
    assert prowl.route("rolled", (1, 1), (19, 1))["status"] == "complete"
    old = prowl.put(url, {**IDLE, "path": prowl.store("paths", "gone", path([(0, 0)]))}).json["revision"]
    prowl.put(url, IDLE)
    prowl.delete("/v1/paths/gone").expect(204)
    assert prowl.post(f"{url}/revisions/{old}/restore", None).error()["code"] == "unknown_path"


def test_a_409_names_every_user(fresh):
    fresh.store("monsters", "walker", {**IDLE, "path": "side-street"})
    users = ['the monster "walker"', 'the encounter "grunt"', 'the encounter "villager"']
    assert [error["detail"] for error in fresh.delete("/v1/paths/side-street").errors(409)] == [
        f'{user} uses the path "side-street"' for user in users]
