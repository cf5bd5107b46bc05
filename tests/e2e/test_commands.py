"""check, export, import, simulate, backup and schema."""

import json
import os
import pty
import re
import shutil
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from match import grid, idle, monster, path
from service import BINARY, ROOT, Client, environment, run_prowl

IDLE = monster({"do": "idle"})
RECORD = ".prowl-sync.json"
ROOM = "type octile\r\nheight 1\r\nwidth 3\r\nmap\r\n..@\r\n"


def write(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes((content if isinstance(content, str) else json.dumps(content)).encode())
    return root


def read(root):
    return {str(file.relative_to(root)): file.read_bytes() for file in root.rglob("*")
            if file.is_file() and file.name != RECORD}


def succeed(*arguments, **options):
    result = run_prowl(*arguments, **options)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def fail(*arguments, **options):
    result = run_prowl(*arguments, **options)
    assert result.returncode == 1
    return result.stdout + result.stderr


@pytest.fixture(params=["db", "url"])
def store(request, fresh):
    """The flags that name a new store."""
    if request.param == "url":
        return "--url", fresh.url + "/"
    return "--db", shutil.copy(fresh.database, fresh.folder / "unused.db")


def test_the_presets_pass_the_check_however_they_are_named(tmp_path):
    presets = ROOT / "db" / "presets"
    assert succeed("check", presets) == succeed("check", *presets.glob("*")) == ""
    assert succeed("check", *presets.glob("*/*")) == succeed("check", "grunt.json", cwd=presets / "monsters") == ""
    loose = [shutil.copy(file, tmp_path / f"草稿 {n}.json") for n, file in enumerate(presets.glob("*/*"))]
    assert succeed("check", *loose, cwd=tmp_path) == "" and not (tmp_path / "prowl.db").exists()


def test_check_prints_each_mistake_as_file_pointer_cause(tmp_path):
    write(tmp_path, {
        "d/Monsters/wolf.JSON": {**IDLE, "movement": {"sped": 1}, "path": "dn", "a\nb\x1b": 1},
        "d/paths/den.json": "{,}",
        "d/maps/wall.json": grid("#"), "d/maps/a.map": ROOM, "d/maps/a.map.params": {"scale": 0}, "d/maps/notes.md": "",
        "d/maps/b.map.params": {}, "d/maps/c.fbx": "", "d/maps/.hidden": "", "d/paths/my path.json": path([(0, 0)]),
        "d/encounter/x.json": {}, "d/paths/old/x.json": {}, "d/README": "", "loose.json": {"brian": {}},
        "all.json": {"bundle": 1, "paths": [{"id": "p", "document": {"mode": "once"}}]}})
    result = run_prowl("check", "d", "loose.json", "all.json", "missing.json", cwd=tmp_path)
    assert result.returncode == 1 and sorted(line.split(": ")[:2] for line in result.stdout.splitlines()) == sorted([
        ["d/Monsters/wolf.JSON", "/movement/sped"], ["d/Monsters/wolf.JSON", "/a?b?"],
        ["d/Monsters/wolf.JSON", "/path"],
        ["d/paths/den.json", "line 1, column 2"], ["d/maps/wall.json", "/"], ["d/maps/a.map", "/"],
        ["d/maps/b.map.params", "/"], ["d/maps/c.fbx", "/"], ["d/paths/my path.json", "/"], ["d/encounter", "/"],
        ["d/paths/old", "/"], ["loose.json", "/brian"], ["loose.json", "/brain"], ["missing.json", "/"],
        ["all.json", "/paths/0/document/points"]])
    assert 'wolf.JSON: /path: unknown path "dn"; did you mean "den"?\n' in result.stdout


def test_one_file_may_name_the_files_beside_it(tmp_path):
    write(tmp_path, {"monsters/wolf.json": {**IDLE, "path": "den"}, "paths/den.json": path([(0, 0)]), "empty/a": ""})
    assert succeed("check", "monsters/wolf.json", cwd=tmp_path) == succeed("check", ".",
                                                                           cwd=tmp_path / "monsters") == ""
    assert "no documents" in fail("check", tmp_path / "empty")
    assert "is also in" in fail("check", write(tmp_path, {"maps/a.json": grid("."), "maps/a.map": ROOM}))


def test_check_spawns_each_encounter_and_can_do_without_the_presets(tmp_path):
    group = {"monster": "grunt", "position": {"x": 1, "y": 0.5}}
    write(tmp_path, {"encounters/pack.json": {"map": "pen", "groups": [group]}, "maps/pen.json": grid("...", "...")})
    assert succeed("check", tmp_path) == ""
    assert '/groups/0/monster: unknown monster "grunt"' in fail("check", tmp_path, "--prune")
    write(tmp_path, {"monsters/grunt.json": {**IDLE, "radius": 1.1}})
    assert "pack.json: /groups/0/position: the group of" in fail("check", tmp_path / "encounters" / "pack.json")
    assert "pack.json: /groups/0/position: the group of" in fail("simulate", "encounters/pack.json", cwd=tmp_path)
    assert "is a monster" in fail("simulate", "monsters/grunt.json", cwd=tmp_path)


DESIGN = {"maps/den.v2.map": ROOM, "maps/den.v2.map.params": '{"plane": "xz", "scale": "2"}\n', "maps/bare.map": ROOM,
          "monsters/wolf.json": '\ufeff{"description":  "狼",\r\n "brain": {"do": "idle"}}\r\n\r\n',
          "encounters/hunt.json": {"map": "den.v2", "groups": [{"monster": "wolf", "position": {"x": 1, "z": 1}}]}}


def test_what_is_imported_is_exported_byte_for_byte(tmp_path, store):
    design = write(tmp_path / "design", DESIGN)
    succeed("export", tmp_path / "before", *store)
    assert read(tmp_path / "before") == read(ROOT / "db" / "presets")
    listed = succeed("import", design, *store, "--dry-run").splitlines()
    assert listed[:-1] == ["created maps/bare", "  3 by 1, walkable area 2, 1 island, 0 doors",
                           "created maps/den.v2", "  6 by 2, walkable area 8, 1 island, 0 doors",
                           "created monsters/wolf", "created encounters/hunt"]
    assert succeed("import", design, *store).splitlines()[:-1] == listed[:-1]
    assert "4 documents, 0 changes" in succeed("import", design, design / "monsters" / "wolf.json", *store)
    succeed("export", tmp_path / "a" / "after", *store)
    assert read(tmp_path / "a" / "after") == {**read(tmp_path / "before"), **read(design)}
    succeed("export", tmp_path / "then", *store, "--revision", listed[-1].split()[-1])
    assert read(tmp_path / "then") == read(tmp_path / "before")


def test_nothing_is_removed_without_prune(tmp_path, store):
    design, out = write(tmp_path / "design", DESIGN), write(tmp_path / "out", {"maps/bare.json": {}, "notes.txt": ""})
    assert "whole folder" in fail("import", design / "maps", *store, "--prune")
    succeed("import", design, *store)
    succeed("export", out, *store)
    everything = read(out)
    assert everything["maps/bare.json"] == b"{}"
    assert "deleted monsters/grunt\n" in succeed("import", design, *store, "--prune")
    assert "kept" in succeed("export", out, *store) and read(out) == everything
    assert "removed" in succeed("export", out, *store, "--prune")
    assert read(out) == {**read(design), "notes.txt": b"", "maps/bare.json": b"{}"}
    succeed("export", out, *store, "--prune", "--force")
    assert read(out) == {**read(design), "notes.txt": b""}


def test_an_import_with_a_mistake_stores_nothing_and_names_the_file(tmp_path, store):
    write(tmp_path, {**DESIGN, "monsters/ant.json": {**IDLE, "radius": -1}, "paths/a.json": "[1,]",
                     "paths/b c.json": path([(0, 0)])})
    lines = fail("import", ".", *store, cwd=tmp_path).splitlines()
    assert [line.split(": ")[:2] for line in lines[:-1]] == [
        ["./paths/b c.json", "/"], ["./paths/a.json", "line 1, column 4"], ["./monsters/ant.json", "/radius"]]
    succeed("export", tmp_path / "out", *store)
    assert read(tmp_path / "out") == read(ROOT / "db" / "presets")


def test_an_import_since_its_export_keeps_what_others_did_meanwhile(fresh, tmp_path):
    since = ("--url", fresh.url, "--since", succeed("export", tmp_path, "--url", fresh.url).split()[-1])
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    assert succeed("import", write(tmp_path, {"monsters/villager.json": IDLE}), *since).startswith(
        "kept the store's version of monsters/grunt\nupdated monsters/villager\n61 documents, 1 change;")
    assert 'grunt.json: /: the monster "grunt" has been edited in the store' in fail(
        "import", write(tmp_path, {"monsters/grunt.json": IDLE}), *since)
    assert fresh.get("/v1/monsters/grunt").json["max_hp"] == 77


def test_odd_names_of_folders_and_files(fresh, tmp_path):
    store = ("--db", fresh.database)
    succeed("export", "monsters", *store, cwd=tmp_path)
    assert succeed("check", "monsters", cwd=tmp_path) == ""
    (tmp_path / "monsters" / "Paths").symlink_to("paths")
    succeed("export", "monsters", *store, "--prune", cwd=tmp_path)
    assert len(list(tmp_path.glob("monsters/paths/*"))) == len(fresh.get("/v1/paths").json["items"])
    succeed("backup", "file:copy.db", *store, cwd=tmp_path)
    assert (tmp_path / "file:copy.db").stat().st_size == fresh.database.stat().st_size


def test_a_maps_parameters_stand_for_the_map_and_a_missing_file_fails(tmp_path):
    maps = write(tmp_path, {"maps/a.map": ROOM, "maps/a.map.params": {"scale": 0}}) / "maps"
    assert fail("check", maps / "a.map.params") == fail("check", *sorted(maps.iterdir())) == fail("check", maps)
    assert "no such file" in fail("check", maps / "notes.txt")


SLAB = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"
POLYGONS = "vertices = PackedVector3Array(0, 0, 0, 0, 0, 10, 10, 0, 10)\npolygons = [PackedInt32Array(0, 1, 2)]\n"
ENGINES = {"maps/mesh.obj": SLAB, "maps/mesh.obj.params": '{"format": "navmesh-obj", "scale": "2"}\n',
           "maps/raw.obj": SLAB, "maps/raw.obj.params": '{"format": "level-obj"}\n',
           "maps/baked.tres": '[gd_resource type="NavigationMesh" format=3]\n\n[resource]\n' + POLYGONS,
           "maps/scene.tscn": '[gd_scene format=3]\n\n[sub_resource type="NavigationMesh" id="a"]\n' + POLYGONS}


def test_files_from_engines_keep_their_endings_and_formats(fresh, tmp_path):
    store = ("--url", fresh.url)
    design = write(tmp_path / "d", {**ENGINES, "maps/raw.mtl": "", "maps/raw.obj.import": "", "maps/a.tres.uid": ""})
    succeed("import", design, *store, "--prune")
    assert {item["id"]: item["format"] for item in json.loads(fresh.get("/v1/bundle").body)["maps"]} == {
        "baked": "godot", "mesh": "navmesh-obj", "raw": "level-obj", "scene": "godot"}
    succeed("export", tmp_path / "out", *store)
    assert read(tmp_path / "out") == {name: text.encode() for name, text in ENGINES.items()}
    assert "0 changes" in succeed("import", tmp_path / "out", *store, "--format", "navmesh-obj")
    (design / "maps" / "raw.obj.params").unlink()
    assert succeed("import", design, *store, "--format", "navmesh-obj").startswith(
        "updated maps/raw\n  10 by 10, walkable area 100, 1 island, 0 doors\n4 documents")
    succeed("export", tmp_path / "out", *store)
    assert json.loads(read(tmp_path / "out")["maps/raw.obj.params"]) == {"format": "navmesh-obj"}


def test_an_obj_must_be_said_to_be_one_kind_or_the_other(tmp_path):
    message = fail("check", "a.obj", cwd=write(tmp_path, {"a.obj": SLAB}))
    assert all(words in message for words in ("a.obj.params", "--format", '"navmesh-obj"', '"level-obj"'))
    assert run_prowl("check", "a.obj", "--format", "tiled", cwd=tmp_path).returncode == 2
    write(tmp_path, {"a.obj.params": {"format": "obj"}, "b.map": ROOM, "b.map.params": {"format": "tiled"}})
    assert fail("check", "a.obj", "b.map", cwd=tmp_path).splitlines() == [
        'a.obj.params: /format: the format of this file is "navmesh-obj" or "level-obj"',
        'b.map.params: /format: the format of this file is "movingai"']


def test_an_export_touches_only_what_differs(fresh, tmp_path):
    out, shared = tmp_path / "out", write(tmp_path, {"shared.json": {}}) / "shared.json"
    succeed("export", write(out, {"monsters/my notes.json": {}}), "--url", fresh.url)
    (out / "monsters/grunt.json").unlink()
    (out / "monsters/grunt.json").symlink_to(shared)
    shared.chmod(0o600)
    files = {file: file.lstat().st_ino for file in out.rglob("*")}
    succeed("export", out, "--url", fresh.url, "--prune", "--force")
    assert {file: file.lstat().st_ino for file in out.rglob("*")} == files
    assert (shared.read_bytes(), shared.stat().st_mode & 0o777) == (fresh.get("/v1/monsters/grunt").body, 0o600)


def test_a_bundle_file_imports_as_it_would_be_put(fresh, tmp_path):
    bundle = json.loads(fresh.get("/v1/bundle").body)
    bundle["monsters"].append({"id": "new", "document": IDLE})
    write(tmp_path, {"all.json": bundle})
    assert succeed("import", tmp_path / "all.json", "--prune",
                   PROWL_URL=fresh.url).startswith("created monsters/new\n62 documents")


def test_a_database_in_use_can_be_read_but_not_imported_into(fresh, tmp_path):
    design, before = write(tmp_path / "design", DESIGN), fresh.database.read_bytes()
    assert "--url" in fail("import", design, "--db", fresh.database)
    succeed("import", design, "--dry-run", "--db", fresh.database, PROWL_URL="http://127.0.0.1:1")
    succeed("export", tmp_path / "out", cwd=fresh.folder)
    succeed("simulate", "grunt", PROWL_DB=str(fresh.database))
    assert fresh.database.read_bytes() == before


def test_only_a_real_import_creates_a_database_and_only_where_one_is_named(tmp_path):
    design = write(tmp_path / "design", DESIGN)
    for command in (("export", "out"), ("backup", "out"), ("simulate", "grunt", "--db", "prowl.db"),
                    ("import", design, "--dry-run")):
        assert "prowl.db: No such file" in fail(*command, cwd=tmp_path)
    fail("import", design / "encounters", "--db", "prowl.db", cwd=tmp_path)
    assert "name a running service with --url" in fail("import", design, cwd=tmp_path)
    assert "No such file" in fail("purge", "--before", 1, "--db", "prowl.db", cwd=tmp_path)
    assert list(tmp_path.iterdir()) == [design]
    succeed("import", design, cwd=tmp_path, PROWL_DB="prowl.db")
    assert "0 changes" in succeed("import", design, cwd=tmp_path)
    assert json.loads(succeed("simulate", "hunt", "--summary", cwd=tmp_path))["monsters"][0]["monster"] == "wolf"


def test_a_service_that_is_not_there_is_named_without_its_password(prowl, tmp_path):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://me:secret@127.0.0.1:{unused.getsockname()[1]}"
        message = fail("export", tmp_path, "--url", url)
        succeed("export", tmp_path / "direct", "--url", prowl.url, http_proxy=url, no_proxy="", NO_PROXY="")
    assert "no answer from 127.0.0.1" in message and "secret" not in message
    assert "nothing at" in fail("export", tmp_path, "--url", prowl.url + "/v1")


def test_simulate_prints_what_the_service_answers(fresh, tmp_path, store):
    expected = fresh.simulate(encounter="charger", duration=5, dt=0.25, seeds=[1, 2, 3, 9], frames=True)
    flags = ("--duration", 5, "--dt", 0.25, "--seeds", "1-3,9")
    assert json.loads(succeed("simulate", "charger", *flags, "--frames", *store)) == expected
    write(tmp_path, {"request.json": {"encounter": "charger", "duration": 99}, "my own.json": fresh.get(
        "/v1/encounters/charger").json, "moment.json": expected["runs"][0]["frames"][0]["snapshot"]})
    for subject in ("charger", tmp_path / "request.json", tmp_path / "my own.json"):
        assert json.loads(succeed("simulate", subject, *flags, "--summary", *store)) == expected["summary"]
    resumed = json.loads(succeed("simulate", tmp_path / "moment.json", "--duration", 5, "--frames", *store))
    assert resumed["runs"] == expected["runs"][:1]


def test_simulate_tries_files_with_no_store_at_all(tmp_path):
    write(tmp_path, {"d/monsters/grunt.json": monster(idle("asleep")), "bad/monsters/grunt.json": {"brain": 1},
                     "moment.json": {"map": "open-xy", "dt": 1,
                                     "agents": [{"id": "m", "monster": "x", "position": {}}]},
                     "wrong.json": {"map": "nowhere", "dt": 1, "agents": []}})
    summary = json.loads(succeed("simulate", "grunt", "--from", "d", "--summary", cwd=tmp_path))
    assert summary["monsters"][0]["states"][0]["state"] == "asleep" and not (tmp_path / "prowl.db").exists()
    assert fail("simulate", "grunt", "--from", "bad", cwd=tmp_path).startswith("bad/monsters/grunt.json: /brain: ")
    assert fail("simulate", "wrong.json", cwd=tmp_path).startswith("wrong.json: /map: ")
    assert 'there is no monster "x"' in fail("simulate", "moment.json", "--summary", cwd=tmp_path)
    assert 'did you mean "grunt"' in fail("simulate", "grnt", cwd=tmp_path)


def test_a_backup_in_a_stream_of_edits_is_a_whole_store(fresh, tmp_path, start_service):
    for number in range(30):
        fresh.store("monsters", "large", {**IDLE, "description": f"{number:10}" * 100000})
    editor, before = Client(fresh.port), fresh.revision()
    with ThreadPoolExecutor(1) as pool:
        backup = pool.submit(succeed, "backup", tmp_path / "copy.db", "--db", fresh.database)
        while not backup.done():
            editor.patch("/v1/monsters/grunt", {"max_hp": 1}).expect(200)
    assert "copied" in backup.result() and "exists already" in fail("backup", tmp_path / "copy.db", "--db",
                                                                    fresh.database)
    with closing(sqlite3.connect(tmp_path / "copy.db")) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
    restored = start_service(("--listen", "127.0.0.1:0", "--db", tmp_path / "copy.db"))
    assert restored.revision() >= before and len(restored.get("/v1/monsters/large/revisions").json["items"]) == 30
    assert restored.get("/v1/bundle").body == fresh.get(f"/v1/bundle?revision={restored.revision()}").body


def test_a_damaged_database_makes_no_backup(fresh, tmp_path):
    whole = fresh.database.read_bytes()
    (tmp_path / "bad.db").write_bytes(whole[:-4096] + b"\xff" * 4096)
    assert "damaged" in fail("backup", "copy.db", "--db", "bad.db", cwd=tmp_path)
    assert list(tmp_path.glob("copy*")) == []


def test_long_work_shows_progress_on_a_terminal_and_clears_it(fresh, tmp_path):
    """A locked database keeps the command waiting until the line has been seen."""
    screen, terminal = pty.openpty()
    with closing(sqlite3.connect(fresh.database)) as db:
        db.execute("BEGIN EXCLUSIVE")
        process = subprocess.Popen([BINARY, "import", write(tmp_path / "d", DESIGN), "--url", fresh.url],
                                   stdout=terminal, stderr=terminal, env=environment())
        os.close(terminal)
        shown = b""
        while not re.search(rb"waiting for the service \(\d+\.\d s\)", shown):
            shown += os.read(screen, 4096)
    with suppress(OSError):
        while chunk := os.read(screen, 4096):
            shown += chunk
    os.close(screen)
    assert process.wait() == 0 and shown.split(b"\r\x1b[K")[-1].startswith(b"created maps/bare")


def test_schema_prints_what_the_service_serves(prowl):
    assert succeed("schema", "monster").encode() == prowl.get("/schemas/monster.json").expect(200).body
