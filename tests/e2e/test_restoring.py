"""A store that is put back from a copy reuses no revision."""

import shutil

import pytest
from test_commands import IDLE, fail, read, succeed
from test_replicas import assert_level

GRUNT = "/v1/monsters/grunt"


def edit(service, hp):
    return service.patch(GRUNT, {"max_hp": hp}).expect(200).json["revision"]


def back_up(service, copy):
    succeed("backup", copy, "--db", service.database)


def copy_plainly(service, copy):
    shutil.copy2(service.database, copy)


def restore(service, copy, is_new_machine=False):
    service.stop()
    for file in service.folder.glob("prowl.db*") if is_new_machine else []:
        file.unlink()
    shutil.copy2(copy, service.database)
    service.start()


@pytest.mark.parametrize("take, is_new_machine, edits_before", [
    (back_up, False, 0), (back_up, True, 0), (back_up, True, 3), (copy_plainly, False, 0), (copy_plainly, False, 3),
    (copy_plainly, True, 3)])
def test_what_rests_on_a_lost_edit_fails(fresh, tmp_path, take, is_new_machine, edits_before):
    for hp in range(edits_before):
        edit(fresh, 1 + hp)
    take(fresh, tmp_path / "copy.db")
    kept, lost = fresh.revision(), [edit(fresh, 50)]
    for _ in range(2):
        restore(fresh, tmp_path / "copy.db", is_new_machine)
        fresh.restart()
        assert fresh.revision() == kept
        revision = edit(fresh, 60)
        assert revision > max(lost)
        for old in lost:
            fresh.patch(GRUNT, {"max_hp": 70}, headers={"If-Match": f'"{old}"'}).expect(412)
            fresh.post("/v1/bundle", {"bundle": 1}, headers={"If-Match": f'"{old}"'}).expect(412)
            assert "restored" in fresh.post(f"/v1/bundle?since={old}", {"bundle": 1}).error(422)["detail"]
            assert "restored" in fresh.get(f"/v1/bundle?revision={old}").error(404)["detail"]
        fresh.post(f"/v1/bundle?since={kept}", {"bundle": 1}).expect(200)
        fresh.restart()
        assert edit(fresh, 61) == revision + 1 == fresh.revision()
        lost += [revision, revision + 1]


@pytest.mark.parametrize("edits_after", [0, 1])
def test_a_folder_keeps_the_only_copy_of_a_lost_edit(fresh, serve, tmp_path, edits_after):
    design = tmp_path / "design"
    back_up(fresh, tmp_path / "copy.db")
    edit(fresh, 50)
    fresh.store("monsters", "lost", IDLE)
    since = succeed("export", design, "--url", fresh.url).split()[-1]
    before = read(design)
    restore(fresh, tmp_path / "copy.db")
    for hp in range(edits_after):
        edit(fresh, 1 + hp)
    replica = serve("--follow", fresh.url, "--poll", 0.05)
    assert_level(replica, fresh)
    for command, service in (("export", fresh), ("export", replica), ("import", fresh)):
        assert '"grunt" differs in the store, which lacks revision 2' in fail(command, design, "--url", service.url)
    assert "no revision 3" in fail("import", design, "--url", fresh.url, "--since", since)
    assert read(design) == before
    succeed("import", design / "monsters" / "grunt.json", "--url", fresh.url, "--force")
    succeed("export", design, "--url", fresh.url, "--prune")
    assert succeed("import", design, "--url", fresh.url).startswith("created monsters/lost\n")
    assert fresh.get(GRUNT).json["max_hp"] == 50


def test_a_new_store_in_the_same_place_starts_from_1(fresh):
    for hp in range(3):
        edit(fresh, 1 + hp)
    fresh.stop()
    fresh.database.unlink()
    fresh.start()
    assert edit(fresh, 1) == 2
