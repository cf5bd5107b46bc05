"""What a released Prowl stored opens whole in this one. A fixture is never edited: add one for each new format."""

import hashlib
import json
import re
import sqlite3
from contextlib import closing

import pytest
from match import Match
from service import ROOT

FIXTURES = ROOT / "tests" / "fixtures"
BOM = b"\xef\xbb\xbf"


def preset_text(kind, name):
    return (ROOT / "db" / "presets" / kind / f"{name}.json").read_bytes()


def assert_plays(service):
    """The fixtures' own encounter has monsters with every node, on a navmesh with a door."""
    for item in service.get("/v1/encounters").json["items"]:
        assert service.simulate(encounter=item["id"], duration=2)["runs"][0]["problems"] == []
    assert service.route("room", (3, 1), (7, 1))["length"] == pytest.approx(8.32455532)
    wolf = service.tick({"map": "open-xy", "dt": 1, "agents": [{"id": "m", "monster": "wolf", "position": {}}]})
    assert wolf["agents"][0]["state"] == "狼 늑대"


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("database-*.sql")), ids=lambda file: file.name)
def test_a_released_database(start_service, tmp_path, fixture):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript(fixture.read_text())
        rows = db.execute("SELECT kind, id, revision, time, format, parameters, body FROM revisions "
                          "ORDER BY revision DESC").fetchall()
        has_notes = db.execute("SELECT 1 FROM sqlite_schema WHERE name = 'notes'").fetchone()
        notes = dict(db.execute("SELECT revision, note FROM notes")) if has_notes else {}
    service = start_service(("--listen", "127.0.0.1:0", "--db", tmp_path / "old.db"))
    histories = {}
    hashes = dict(re.findall(r"^-- text (.*) (\w+)$", fixture.read_text(), re.MULTILINE))
    for kind, name, revision, time, upload, parameters, body in rows:
        url = f"/v1/{kind}/{name}"
        served = body if upload or not body else body.removeprefix(BOM)
        if url not in histories:
            histories[url] = []
            # A preset that nobody has edited is at this release's version, whether or not that took an upgrade.
            is_preset = body is not None and (revision == 1 or revision in notes)
            if is_preset:
                assert service.get(url).json == json.loads(preset_text(kind, name))
            if is_preset and json.loads(body) != service.get(url).json:
                histories[url] = service.get(f"{url}/revisions?limit=1").json["items"]
        for asked in [f"{url}/revisions/{revision}"] + [url] * (not histories[url]):
            answer = service.get(asked)
            if f"{kind} {name} {revision}" in hashes:
                whole = [hashlib.sha256(mark + answer.body).hexdigest()[:16] for mark in (b"", BOM)]
                assert hashes[f"{kind} {name} {revision}"] in whole
            else:
                assert answer.status == 404 if body is None else answer.body == served
        histories[url].append({"id": name, "revision": revision, "time": time, "deleted": body is None,
                               **({"note": notes[revision]} if revision in notes else {}),
                               **({"format": upload, "parameters": json.loads(parameters)} if upload else {})})
    assert {url: service.get(f"{url}/revisions").json["items"] for url in histories} == histories
    assert_plays(service)
    assert service.patch("/v1/monsters/wolf", {"max_hp": 1}).json["revision"] > rows[0][2]


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("bundle-*.json")), ids=lambda file: file.name)
def test_a_released_bundle(fresh, fixture):
    fresh.put("/v1/bundle", fixture.read_bytes()).expect(200)
    old, new = json.loads(fixture.read_bytes()), fresh.get("/v1/bundle").json
    assert {**old, "bundle": new["bundle"]}.items() <= new.items()
    assert_plays(fresh)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("snapshots-*.json")), ids=lambda file: file.name)
def test_agents_that_a_release_saved_in_mid_route_walk_on(fresh, fixture):
    """Each goal is in variables, which only `memory` holds. `ends` is where that release took the agents."""
    saved = json.loads(fixture.read_bytes())
    for url, document in saved["documents"].items():
        fresh.put(url, document).expect(201)
    for game in saved["games"]:
        match = Match(fresh)
        match.snapshot = game["snapshot"]
        match.run(game["seconds"])
        assert [agent["position"] for agent in match.snapshot["agents"]] == [
            pytest.approx(end, abs=1e-6) for end in game["ends"]]


def test_each_format_has_a_fixture(fresh):
    with closing(sqlite3.connect(fresh.database)) as db:
        assert (FIXTURES / f"database-{db.execute('PRAGMA user_version').fetchone()[0]}.sql").exists()
    assert (FIXTURES / f"bundle-{fresh.get('/v1/bundle').json['bundle']}.json").exists()
