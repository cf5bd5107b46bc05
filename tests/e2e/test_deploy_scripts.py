"""deploy/secrets.sh, and deploy/backup.sh with stand-ins for docker and kubectl that use a real service's folder."""

import os
import stat
import subprocess

import pytest
from service import BINARY, ROOT, bearer, wait_for

ROLES = ("admin", "read", "game")

# FAULT names what goes wrong. The primary's stops and starts are only noted.
STAND_IN = """#!/bin/sh
echo "$*" >>"$CALLS"
cd "$VOLUME"
while [ $# -gt 0 ] && [ "$1" != sh ] && [ "$1 $2" != "prowl backup" ]; do shift; done
case $1,$3,$FAULT in
prowl,*,backup) exit 1 ;;
prowl,*) shift && exec "$PROWL" "$@" ;;
sh,cat\\ \\>*,cut) head -c 5000 | "$@" ;;
sh,cat*,cut) "$@" | head -c 5000 ;;
sh,*) exec "$@" ;;
esac
"""


def make_secrets(folder, **options):
    return subprocess.run([ROOT / "deploy" / "secrets.sh", "localhost", folder], capture_output=True, text=True,
                          **options)


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("umask", [0, 0o077])
def test_only_its_owner_enters_the_secrets_and_a_container_reads_the_tokens(tmp_path, umask):
    folder = tmp_path / "secrets"
    assert make_secrets(folder, umask=umask).returncode == 0
    tokens = list((folder / "tokens").iterdir())
    assert (mode_of(folder), mode_of(folder / "tokens"), {mode_of(file) for file in tokens}) == (0o700, 0o755, {0o644})
    assert len({file.read_text() for file in tokens}) == len(tokens) == 3


def test_a_folder_with_two_tokens_keeps_them_and_gains_the_third(tmp_path, serve):
    for role in ("admin", "game"):
        (tmp_path / f"{role}-token").write_text(f"old-{role}")
    assert make_secrets(tmp_path).returncode == 0
    first = {role: (tmp_path / f"{role}-token").read_text().strip() for role in ROLES}
    assert (first["admin"], first["game"], len(first["read"])) == ("old-admin", "old-game", 64)
    assert (tmp_path / "tokens" / "game-token").read_text() == "old-game\n"
    service = serve(*(f"--{role}-token-file={tmp_path}/tokens/{role}-token" for role in ROLES))
    # The manual's steps.
    subprocess.run("openssl rand -hex 32 >> tokens/read-token", shell=True, cwd=tmp_path, check=True)
    assert make_secrets(tmp_path).returncode == 0
    old, new = (tmp_path / "read-token").read_text().split()
    wait_for(lambda: service.get("/v1/maps", headers=bearer(new)).status == 200)
    service.get("/v1/maps", headers=bearer(first["read"])).expect(200)
    subprocess.run(["sed", "-i", "1d", "tokens/read-token"], cwd=tmp_path, check=True)
    wait_for(lambda: service.get("/v1/maps", headers=bearer(old)).status == 401)
    service.get("/v1/maps", headers=bearer(new)).expect(200)


def test_two_files_for_one_token_are_both_kept(tmp_path):
    make_secrets(tmp_path)
    in_use = (tmp_path / "game-token").read_text()
    (tmp_path / "game-token").unlink()
    (tmp_path / "game-token").write_text("other\n")
    result = make_secrets(tmp_path)
    assert result.returncode == 1 and "differs" in result.stderr
    assert [(tmp_path / name).read_text() for name in ("game-token", "tokens/game-token")] == ["other\n", in_use]


@pytest.fixture(params=["compose", "kubernetes"])
def backup(request, tmp_path, fresh):
    tools, calls = tmp_path / "bin", tmp_path / "calls"
    tools.mkdir()
    tool = tools / {"compose": "docker", "kubernetes": "kubectl"}[request.param]
    tool.write_text(STAND_IN)
    tool.chmod(0o755)

    def run(action, file, fault=""):
        calls.write_text("")
        variables = {"PATH": f"{tools}:{os.defpath}", "CALLS": calls, "VOLUME": fresh.folder, "PROWL": BINARY}
        result = subprocess.run([ROOT / "deploy" / "backup.sh", request.param, action, file], capture_output=True,
                                text=True, env={**variables, "FAULT": fault})
        result.stopped_primary = any(call in calls.read_text() for call in ("stop primary", "--replicas 0"))
        assert list(fresh.folder.glob("copy-*")) + list(tmp_path.glob("*.partial-*")) == []
        return result

    return run


def test_a_backup_is_restored_and_what_it_replaces_is_kept(backup, fresh, tmp_path):
    fresh.patch("/v1/monsters/grunt", {"max_hp": 7}).expect(200)
    file = tmp_path / "monday's copy.db"
    assert backup("save", file).returncode == 0 and mode_of(file) == 0o600
    fresh.patch("/v1/monsters/grunt", {"max_hp": 8}).expect(200)
    fresh.stop()
    replaced = fresh.database.read_bytes()
    result = backup("restore", file)
    fresh.start()
    assert result.returncode == 0 and result.stopped_primary
    assert fresh.get("/v1/monsters/grunt").json["max_hp"] == 7
    assert [old.read_bytes() for old in fresh.folder.glob("replaced-*/prowl.db")] == [replaced]


def test_a_backup_that_fails_leaves_no_file_and_harms_none(backup, tmp_path):
    for fault in ("backup", "cut"):
        assert backup("save", tmp_path / "new.db", fault).returncode == 1 and not (tmp_path / "new.db").exists()
    assert backup("save", tmp_path / "none" / "new.db").returncode != 0
    (tmp_path / "old.db").write_text("the last good one")
    assert "exists already" in backup("save", tmp_path / "old.db").stderr
    assert (tmp_path / "old.db").read_text() == "the last good one"


def test_a_bad_copy_is_refused_before_the_primary_stops(backup, fresh, tmp_path):
    file = tmp_path / "backup.db"
    backup("save", file)
    whole, before = file.read_bytes(), fresh.database.read_bytes()
    for data, fault, words in [(b"", "", "not a Prowl"), (b"Error: no such service\n" * 9, "", "not a Prowl"),
                               (whole[:-4096], "", "not whole"), (whole, "cut", "damaged on its way")]:
        file.write_bytes(data)
        result = backup("restore", file, fault)
        assert result.returncode == 1 and words in result.stderr and not result.stopped_primary
    assert "no file" in backup("restore", tmp_path / "none.db").stderr
    assert fresh.database.read_bytes() == before
