"""Flags, starting and installing."""

import re
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from service import BINARY, ROOT, run_prowl

ANY_PORT = ("--listen", "127.0.0.1:0")


def test_help_and_version():
    assert re.fullmatch(r"prowl \d+\.\d+\.\d+\n", run_prowl("--version").stdout)
    for arguments in (["--help"], ["-h"], ["serve", "--help"]):
        result = run_prowl(*arguments)
        assert result.returncode == 0 and "PROWL_LISTEN" in result.stdout


@pytest.mark.parametrize("arguments, variables, words", [
    ([], {}, "Usage"), (["srve"], {}, 'unknown command "srve"'), (["serve", "x"], {}, "only flags"),
    (["serve", "--lisen=x"], {}, "did you mean --listen"), (["serve", "--db"], {}, "--db needs a value"),
    (["serve", "--threads", "0"], {}, "1 to 256"), (["serve"], {"PROWL_THREADS": "two"}, "PROWL_THREADS"),
    (["serve", "--listen", "127.0.0.1"], {}, "HOST:PORT"), (["serve", "--listen", "localhost:65536"], {}, "HOST:PORT"),
    (["serve", "--listen", "0.0.0.0:0"], {}, "loopback only"), (["serve"], {"PROWL_LISTEN": "[::]:0"}, "loopback only"),
    (["serve", "--follow", "ftp://u:secret@x"], {}, "takes a URL"), (["serve", "--prune"], {}, "does not take --prune"),
    (["serve", "--listen", "game.example:80"], {}, "numeric host"), (["serve", "--token=secret"], {}, "unknown flag"),
    (["serve", "--max-memory=512"], {}, "at least 32M"), (["serve"], {"PROWL_MAX_IN_FLIGHT": "1X"}, "such as 512M"),
    (["serve", "--timeout=0"], {}, "from 0.5"), (["serve"], {"PROWL_STOP_DELAY": "5m"}, "PROWL_STOP_DELAY"),
    (["serve", "--max-memory=64M", "--max-connections=1000"], {}, "over half of --max-memory"),
    (["serve", "--log-level=loud"], {}, "debug, info"), (["serve", "--max-connections=nan"], {}, "a number"),
    (["check"], {}, "takes files"), (["export", "a", "b"], {}, "one folder"), (["import", "a", "--db="], {}, "a value"),
    (["export", "a", "--db=a", "--url=b"], {}, "not both"), (["export", "a", "--revision=-1"], {}, "whole number"),
    (["export", "a"], {"PROWL_DB": "a", "PROWL_URL": "b"}, "not both"), (["schema", "monstr"], {}, "there are monster"),
    (["export", "a", "--url=http://u:secret@[x"], {}, "takes a URL"), (["simulate", "a", "--dt=0"], {}, "above 0"),
    (["backup", "a"], {"PROWL_URL": "b"}, "give --db"),
    (["simulate", "a", "--seeds=3-1"], {}, "1-20,99"), (["simulate", "a", "--seeds=0-10000"], {}, "10,000")])
def test_a_wrong_command_line_starts_nothing(tmp_path, arguments, variables, words):
    result = run_prowl(*arguments, cwd=tmp_path, **variables)
    assert result.returncode == 2 and words in result.stderr and "secret" not in result.stderr
    assert list(tmp_path.iterdir()) == []


def test_variables_stand_in_for_flags_and_flags_win(start_service):
    service = start_service(("--db=flag.db",), PROWL_LISTEN="localhost:0", PROWL_DB="variable.db", PROWL_THREADS="1")
    assert [file.name for file in service.folder.glob("*.db")] == ["flag.db"]
    service.get("/readyz").expect(200)


def test_a_second_process_is_refused_the_database_and_the_port(fresh, tmp_path):
    result = run_prowl("serve", *ANY_PORT, "--db", fresh.database)
    assert result.returncode == 1 and "another prowl process" in result.stderr
    result = run_prowl("serve", "--listen", f"127.0.0.1:{fresh.port}", cwd=tmp_path)
    assert result.returncode == 1 and "already in use" in result.stderr


def test_a_missing_folder_is_named(tmp_path):
    result = run_prowl("serve", *ANY_PORT, "--db", tmp_path / "no" / "prowl.db")
    assert result.returncode == 1 and "no/prowl.db: No such file" in result.stderr


def test_the_installed_binary_runs_from_any_folder(tmp_path, start_service):
    build = Path(BINARY).parent
    subprocess.run(["make", "-s", "install", f"BUILD={build}", f"--old-file={BINARY}", f"DESTDIR={tmp_path}/a stage",
                    "PREFIX=/opt/games"], cwd=ROOT, check=True)
    service = start_service(binary=tmp_path / "a stage/opt/games/bin/prowl")
    assert service.get("/v1/monsters/grunt").json["max_hp"] == 100


def test_a_file_that_a_kill_left_untruncated_shrinks_at_the_next_start(fresh):
    fresh.stop()
    size = fresh.database.stat().st_size
    with fresh.database.open("ab") as file:
        file.write(bytes(8 * size))
    fresh.start()
    assert fresh.database.stat().st_size <= size
    fresh.get("/v1/monsters/grunt").expect(200)


@pytest.mark.parametrize("threads", [1, 4])
def test_the_first_stored_map_that_is_broken_is_named_on_any_number_of_threads(fresh, threads):
    fresh.stop()
    with closing(sqlite3.connect(fresh.database)) as db, db:
        db.execute("UPDATE revisions SET body = ? WHERE kind = 'maps' AND id > 'open-xy'", [b'{"wings": 2}'])
    result = run_prowl("serve", *ANY_PORT, "--db", fresh.database, "--threads", threads)
    assert result.returncode == 1
    assert 'the map \\"open-xz\\" does not load' in result.stderr and "wings" in result.stderr
