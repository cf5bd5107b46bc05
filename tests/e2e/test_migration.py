"""From database format 1 to the newest: whole or not at all, and only by an owner that can write."""

import os
import random
import resource
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest
from service import BINARY, environment
from test_commands import succeed
from test_history import as_map, noise
from test_released_formats import FIXTURES, assert_plays

FIRST = 10


def format_of(file):
    with closing(sqlite3.connect(file)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute("PRAGMA user_version").fetchone()[0]


@pytest.fixture(scope="module")
def long_history(tmp_path_factory):
    """The file, and the bodies of its map `m` from revision FIRST. It has more than one chain of deltas."""
    file, rng = tmp_path_factory.mktemp("old") / "prowl.db", random.Random(1)
    text, bodies = noise(rng, 60000), []
    for number in range(300):
        text[rng.randrange(len(text))] = ord("#")
        bodies.append(None if number == 100 else as_map(text))
    with closing(sqlite3.connect(file)) as db, db:
        db.executescript((FIXTURES / "database-1.sql").read_text())
        db.executemany("INSERT INTO revisions (kind, id, revision, body) VALUES ('maps', 'm', ?, ?)",
                       enumerate(bodies, FIRST))
    return file, bodies


@pytest.fixture
def old(long_history, tmp_path):
    return shutil.copy(long_history[0], tmp_path / "old.db")


def assert_whole(service, bodies):
    for revision, body in enumerate(bodies, FIRST):
        answer = service.get(f"/v1/maps/m/revisions/{revision}")
        assert answer.body == body if body else answer.status == 404


def assert_next_revision(service, bodies):
    """Adding the new presets takes one revision, and upgrading the old presets another."""
    assert service.revision() == FIRST + len(bodies) + 1
    assert service.put("/v1/maps/m", as_map(b"new")).json["revision"] == FIRST + len(bodies) + 2


def test_the_file_shrinks_and_the_revisions_go_on(old, long_history, serve):
    size, bodies = old.stat().st_size, long_history[1]
    service = serve("--db", old)
    assert format_of(old) == 3 and old.stat().st_size < size / 50
    assert_next_revision(service, bodies)
    assert_whole(service, bodies)


def test_a_kill_in_mid_migration_leaves_one_format_or_the_other(old, long_history, serve):
    journal, formats = old.with_name("old.db-journal"), []
    for delay in (0, 0.002, 0.005, 0.01, 0.02, 0.04, 0.08, 0.16):
        shutil.copy(long_history[0], old)
        process = subprocess.Popen([BINARY, "serve", "--listen", "127.0.0.1:0", "--db", old], env=environment())
        deadline = time.monotonic() + 10
        while not journal.exists() and time.monotonic() < deadline:
            pass
        time.sleep(delay)
        process.kill()
        process.wait()
        left = [shutil.copy(file, file.with_name(file.name.replace("old", "left"))) for file in (old, journal)
                if file.exists()]
        formats.append(format_of(left[0]))
        service = serve("--db", old)
        assert_whole(service, long_history[1])
        assert_plays(service)
        assert old.stat().st_size < long_history[0].stat().st_size / 50
        assert_next_revision(service, long_history[1])
        service.stop()
        for file in [*old.parent.glob("old.db-*"), *old.parent.glob("left.db*")]:
            file.unlink()
    assert 1 in formats


def test_commands_that_only_read_leave_the_old_format_alone(old, long_history, tmp_path):
    succeed("export", tmp_path / "design", "--db", old, "--revision", FIRST)
    assert (tmp_path / "design" / "maps" / "m.json").read_bytes() == long_history[1][0]
    succeed("simulate", "grunt", "--duration", 1, "--db", old)
    succeed("purge", "--before", FIRST, "--dry-run", "--db", old)
    succeed("backup", tmp_path / "copy.db", "--db", old)
    assert old.read_bytes() == long_history[0].read_bytes() and format_of(tmp_path / "copy.db") == 1


def test_a_backup_from_before_the_upgrade_reuses_no_revision(old, long_history, serve):
    service = serve("--db", old)
    lost = service.put("/v1/maps/m", as_map(b"lost")).json["revision"]
    service.stop()
    shutil.copy(long_history[0], old)
    service.start()
    assert service.put("/v1/maps/m", as_map(b"new")).json["revision"] > lost


def test_an_old_backup_that_is_restored_on_a_new_machine_reuses_no_revision(old, long_history, serve, tmp_path):
    succeed("backup", tmp_path / "copy.db", "--db", old)
    lost = serve("--db", old).put("/v1/maps/m", as_map(b"lost")).json["revision"]
    restored = serve("--db", tmp_path / "copy.db")
    restored.restart()
    assert restored.put("/v1/maps/m", as_map(b"new")).json["revision"] > lost


def test_a_file_that_cannot_grow_is_served_as_it_is(tmp_path, start_service):
    with closing(sqlite3.connect(tmp_path / "old.db")) as db:
        db.executescript((FIXTURES / "database-1.sql").read_text())
    before = (tmp_path / "old.db").read_bytes()

    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before), len(before)))
    service = start_service(("--listen", "127.0.0.1:0", "--db", tmp_path / "old.db"),
                            launch={"preexec_fn": limit_files})
    assert service.patch("/v1/monsters/wolf", {"max_hp": 1}).error(503)["code"] == "read_only"
    assert service.get("/v1/monsters/wolf").status == 200 and service.revision() == 9
    assert (tmp_path / "old.db").read_bytes() == before and not os.path.exists(tmp_path / "old.db-journal")
