"""`export` and `import` merge, by the folder's record of what it last had in common with the store."""

import json
import random
import shutil
import subprocess

import pytest
from match import grid, monster, path
from service import SEEDS, run_prowl
from test_commands import IDLE, RECORD, ROOM, SLAB, fail, read, succeed, write
from test_tiled_commands import ROCKS, ROUND, YARD, patrolled, written
from tiled_maps import as_xml


class Designer:
    def __init__(self, service, folder):
        self.service, self.folder = service, folder

    def run(self, outcome, command, *flags):
        return outcome(command, self.folder, "--url", self.service.url, *flags)

    def file(self, name):
        return self.folder / f"{name}.json"

    def value(self, name):
        return json.loads(self.file(name).read_text())

    def edit(self, name, /, **fields):
        write(self.folder, {f"{name}.json": {**self.value(name), **fields}})


@pytest.fixture
def ann(fresh, tmp_path):
    fresh.store("monsters", "ant", {**IDLE, "max_hp": 5, "movement": {"speed": 1}})
    designer = Designer(fresh, tmp_path / "ann")
    designer.run(succeed, "export")
    return designer


def stored(service, name):
    return service.get(f"/v1/{name}").expect(200).json


@pytest.mark.parametrize("flags", [(), ("--prune",)])
def test_an_import_keeps_what_a_colleague_edited_deleted_and_made(fresh, ann, flags):
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    fresh.delete("/v1/monsters/ant").expect(204)
    fresh.store("monsters", "owl", IDLE)
    for hp in (11, 12):
        ann.edit("monsters/charger", max_hp=hp)
        said = ann.run(succeed, "import", *flags)
        assert "updated monsters/charger\n62 documents, 1 change;" in said
        assert "kept the store's delete of monsters/ant\nkept the store's version of monsters/grunt\n" in said
        assert [stored(fresh, f"monsters/{name}").get("max_hp") for name in ("grunt", "charger", "owl")] == [
            77, hp, None]
        fresh.get("/v1/monsters/ant").expect(404)
    assert "ant.json, which the store lacks" in ann.run(succeed, "export")
    assert ann.value("monsters/grunt")["max_hp"] == 77 and "0 changes" in ann.run(succeed, "import", *flags)


def test_part_of_a_folder_merges_too_and_so_does_a_database(fresh, ann):
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    fresh.stop()
    for hp, part in enumerate(["monsters", "monsters/ant.json", "monsters/../monsters"], 6):
        ann.edit("monsters/ant", max_hp=hp)
        said = succeed("import", part, "monsters/grunt.json", "--db", fresh.database, cwd=ann.folder)
        assert "updated monsters/ant\n" in said and "1 change;" in said
    fresh.start()
    assert stored(fresh, "monsters/grunt")["max_hp"] == 77


@pytest.mark.parametrize("command", ["import", "export"])
def test_edits_of_different_fields_are_both_kept(fresh, ann, command):
    fresh.patch("/v1/monsters/ant", {"movement": {"turn_rate": 90}, "max_hp": None})
    ann.edit("monsters/ant", movement={"speed": 2}, radius=1)
    assert "merged" in ann.run(succeed, command)
    both = {**IDLE, "movement": {"speed": 2, "turn_rate": 90}, "radius": 1}
    assert ann.value("monsters/ant") == both
    ann.run(succeed, "import")
    assert stored(fresh, "monsters/ant") == both and "0 changes;" in ann.run(succeed, "import")


def test_edits_of_different_rows_of_a_grid_are_both_kept(fresh, ann):
    fresh.store("maps", "pen", grid("...", "...", "..."))
    ann.run(succeed, "export")
    fresh.store("maps", "pen", grid("#..", "...", "..."))
    write(ann.folder, {"maps/pen.json": grid("...", "...", "..#")})
    ann.run(succeed, "import")
    assert stored(fresh, "maps/pen") == grid("#..", "...", "..#")


RULES = [{"do": "chase", "when": "self.hurt"}, {"do": "idle"}]


@pytest.mark.parametrize("command", ["import", "export"])
@pytest.mark.parametrize("ours, theirs, pointer", [
    ({"max_hp": 1}, {"max_hp": 2}, "/max_hp"),
    ({"movement": {"speed": 9}}, {"movement": None}, "/movement"),
    ({"brain": {"do": "sequence", "children": RULES}}, {"brain": {"children": [*RULES, RULES[1]]}}, "/brain"),
    ({"brain": {"do": "rules", "children": RULES[::-1]}},
     {"brain": {"children": [{**RULES[0], "hold": True}, RULES[1]]}}, "/brain/children/0")])
def test_a_clash_is_refused_by_name_and_nothing_changes(fresh, ann, command, ours, theirs, pointer):
    fresh.patch("/v1/monsters/ant", {"brain": {"do": "rules", "children": RULES}}).expect(200)
    ann.run(succeed, "export")
    fresh.patch("/v1/monsters/ant", theirs).expect(200)
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    ann.edit("monsters/ant", **ours)
    ann.edit("monsters/charger", max_hp=11)
    before = read(ann.folder), (ann.folder / RECORD).read_bytes(), fresh.revision()
    assert f'ant.json: {pointer}: the monster "ant" has been edited in the store' in ann.run(fail, command)
    assert (read(ann.folder), (ann.folder / RECORD).read_bytes(), fresh.revision()) == before


@pytest.mark.parametrize("command", ["import", "export"])
@pytest.mark.parametrize("side, winner", [("--ours", 1), ("--theirs", 2)])
def test_a_clash_is_settled_as_its_message_says_and_nothing_else_is_lost(fresh, ann, command, side, winner):
    fresh.store("maps", "den", ROOM, "?format=movingai")
    ann.run(succeed, "export")
    ann.edit("monsters/ant", max_hp=1, radius=1)
    ann.edit("monsters/charger", max_hp=11)
    write(ann.folder, {"maps/den.map.params": {"scale": 1}})
    fresh.patch("/v1/monsters/ant", {"max_hp": 2, "think_interval": 3})
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    fresh.store("maps", "den", ROOM, "?format=movingai&scale=2")
    assert side in ann.run(fail, command)
    ann.run(succeed, command, side)
    ann.run(succeed, "export", side)
    ann.run(succeed, "import")
    assert stored(fresh, "monsters/ant") == {
        **IDLE, "movement": {"speed": 1}, "max_hp": winner, "radius": 1, "think_interval": 3}
    assert [stored(fresh, f"monsters/{name}")["max_hp"] for name in ("charger", "grunt")] == [11, 77]
    assert stored(fresh, "maps/den/revisions")["items"][0]["parameters"] == {"scale": str(winner)}


def test_a_folder_with_no_record_brings_back_no_deleted_document(fresh, ann):
    (ann.folder / RECORD).unlink()
    fresh.delete("/v1/monsters/ant").expect(204)
    for _ in range(2):
        assert '"ant" has been deleted in the store' in ann.run(fail, "import")
        ann.run(succeed, "export")
    assert ann.run(succeed, "import", "--ours").startswith("created monsters/ant\n")


def test_a_folder_that_was_only_imported_prunes_no_later_work(fresh, tmp_path):
    ann = Designer(fresh, write(tmp_path / "d", {"monsters/ant.json": IDLE}))
    ann.run(succeed, "import")
    fresh.store("monsters", "owl", IDLE)
    ann.edit("monsters/ant", max_hp=1)
    ann.run(succeed, "import")
    ann.run(succeed, "import", "--prune")
    assert [item["id"] for item in stored(fresh, "monsters")["items"]] == ["ant", "owl"]


def test_two_peoples_records_merge_line_by_line(fresh, ann, tmp_path):
    bob = Designer(fresh, shutil.copytree(ann.folder, tmp_path / "bob"))
    base = shutil.copy(ann.folder / RECORD, tmp_path)
    for designer, name in ((ann, "monsters/charger"), (bob, "monsters/grunt")):
        designer.edit(name, max_hp=11)
        designer.run(succeed, "import")
    merged = subprocess.run(["diff3", "-m", ann.folder / RECORD, base, bob.folder / RECORD], check=True,
                            capture_output=True, text=True).stdout
    ann.run(succeed, "export")
    assert merged == (ann.folder / RECORD).read_text()


def test_an_obj_that_was_given_its_format_by_flag_has_no_edit(fresh, tmp_path):
    ann = Designer(fresh, write(tmp_path / "d", {"maps/slab.obj": SLAB, "Monsters/ant.json": IDLE}))
    ann.run(succeed, "import", "--format", "navmesh-obj")
    assert "kept" not in ann.run(succeed, "export") and "0 changes" in ann.run(succeed, "import")
    assert (ann.folder / "Monsters" / "grunt.json").exists()


def test_an_edit_clashes_with_a_delete_either_way_round(fresh, ann):
    fresh.delete("/v1/monsters/ant").expect(204)
    ann.edit("monsters/ant", max_hp=1)
    assert '"ant" has been deleted in the store' in ann.run(fail, "import")
    assert "kept" in ann.run(succeed, "export", "--prune") and ann.value("monsters/ant")["max_hp"] == 1
    ann.file("monsters/ant").unlink()
    ann.file("encounters/grunt").unlink()
    fresh.patch("/v1/encounters/grunt", {"description": "new"}).expect(200)
    assert 'the encounter "grunt" has been edited in the store' in ann.run(fail, "import", "--prune")
    ann.run(succeed, "export")
    assert ann.value("encounters/grunt")["description"] == "new"


def test_an_export_keeps_every_kind_of_unsent_edit(fresh, ann):
    fresh.store("maps", "den", ROOM, "?format=movingai")
    fresh.store("maps", "pen", grid("."))
    ann.run(succeed, "export")
    ann.edit("monsters/charger", max_hp=11)
    ann.file("monsters/ant").unlink()
    ann.file("maps/pen").unlink()
    write(ann.folder, {"monsters/new.json": IDLE, "monsters/villager.json": "{half typed", "maps/pen.map": ROOM,
                       "maps/den.map.params": {"scale": 2}})
    before = read(ann.folder)
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    said = ann.run(succeed, "export", "--prune")
    assert all(name in said for name in ("charger.json", "monsters/ant", "new.json", "villager.json", "den.map"))
    assert read(ann.folder) == {**before, "monsters/grunt.json": fresh.get("/v1/monsters/grunt").body}
    write(ann.folder, {"monsters/villager.json": IDLE})
    assert "kept monsters/ant, which was deleted here" in ann.run(succeed, "import")
    assert "deleted monsters/ant\n" in ann.run(succeed, "import", "--prune")
    assert {item["id"]: item["parameters"] for item in stored(fresh, "maps")["items"] if "format" in item} == {
        "den": {"scale": "2"}, "pen": {}}


def test_a_map_that_changed_its_format_in_the_store_replaces_its_file(fresh, ann):
    fresh.store("maps", "pen", grid("."))
    ann.run(succeed, "export")
    fresh.store("maps", "pen", ROOM, "?format=movingai")
    ann.run(succeed, "export")
    assert [file.name for file in ann.folder.glob("maps/pen*")] == ["pen.map"]


def test_a_folder_with_no_record_replaces_nothing_unless_it_is_forced(fresh, ann, tmp_path):
    (ann.folder / RECORD).unlink()
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    old, before = read(ann.folder), fresh.revision()
    bundle = write(tmp_path, {"all.json": fresh.get("/v1/bundle?revision=1").json}) / "all.json"
    loose = shutil.copy(ann.file("monsters/grunt"), tmp_path)
    for arguments in (("import", ann.folder), ("import", ann.folder, "--prune"), ("import", loose), ("import", bundle),
                      ("export", ann.folder)):
        assert 'the monster "grunt" differs in the store' in fail(*arguments, "--url", fresh.url)
    assert (read(ann.folder), fresh.revision()) == (old, before) and not (ann.folder / RECORD).exists()
    assert ann.run(succeed, "import", "--force").startswith("updated monsters/grunt\n")
    ann.edit("monsters/grunt", max_hp=1)
    assert ann.run(succeed, "import").startswith("updated monsters/grunt\n")
    assert not (tmp_path / RECORD).exists()


def test_since_stands_in_for_a_record_and_leaves_a_true_one(fresh, ann):
    (ann.folder / RECORD).unlink()
    since = fresh.revision()
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    fresh.delete("/v1/monsters/ant").expect(204)
    ann.edit("monsters/charger", max_hp=11)
    assert "1 change;" in ann.run(succeed, "import", "--since", since)
    assert "0 changes;" in ann.run(succeed, "import")
    ann.edit("monsters/grunt", max_hp=1)
    assert "/max_hp: " in ann.run(fail, "import") and stored(fresh, "monsters/grunt")["max_hp"] == 77


def test_each_store_has_a_record_of_its_own(fresh, ann, start_service):
    live = start_service()
    live.patch("/v1/monsters/grunt", {"max_hp": 77})
    assert '"grunt" differs' in fail("import", ann.folder, "--url", live.url)
    assert "did not come from prowl.db" in fail("import", ann.folder, "--dry-run", cwd=live.folder)
    succeed("import", ann.folder, "--url", live.url, "--force")
    ann.edit("monsters/ant", max_hp=1)
    for service in (fresh, live):
        assert succeed("import", ann.folder, "--url", service.url).startswith("updated monsters/ant\n")


def test_an_old_revision_is_rolled_back_to_only_by_force(fresh, ann):
    fresh.patch("/v1/monsters/ant", {"max_hp": 2})
    ann.run(succeed, "export")
    ann.run(succeed, "export", "--revision", fresh.revision() - 1)
    assert ann.value("monsters/ant")["max_hp"] == 5 and "0 changes" in ann.run(succeed, "import")
    ann.run(succeed, "import", "--force")
    assert stored(fresh, "monsters/ant")["max_hp"] == 5


def test_an_emptied_folder_is_filled_again(ann):
    before = read(ann.folder)
    for kind in ann.folder.glob("[!.]*"):
        shutil.rmtree(kind)
    ann.run(succeed, "export")
    assert read(ann.folder) == before


def test_a_checkout_with_other_line_endings_has_no_edits(fresh, ann):
    for file in filter(lambda file: file.is_file(), ann.folder.rglob("*")):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n\r\n")
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    assert "0 changes" in ann.run(succeed, "import") and "kept" not in ann.run(succeed, "export")
    assert ann.value("monsters/grunt")["max_hp"] == 77


@pytest.mark.parametrize("damage", [lambda text: "<<<<<<< HEAD\n" + text, lambda text: "[]",
                                    lambda text: text.replace('"hash"', '"h"'),
                                    lambda text: text.replace('"record": 1', '"record": 2')])
def test_a_damaged_record_is_named_and_nothing_changes(fresh, ann, damage):
    write(ann.folder, {RECORD: damage((ann.folder / RECORD).read_text())})
    fresh.patch("/v1/monsters/grunt", {"max_hp": 77})
    before = read(ann.folder), fresh.revision()
    assert all(f"{RECORD}: " in ann.run(fail, command) for command in ("import", "export"))
    assert (read(ann.folder), fresh.revision()) == before


def test_a_purged_base_makes_a_clash_of_a_merge(fresh, ann):
    fresh.patch("/v1/monsters/ant", {"max_hp": 2})
    fresh.delete(f"/v1/history?before={fresh.revision()}").expect(200)
    assert "0 changes" in ann.run(succeed, "import")
    ann.edit("monsters/ant", radius=1)
    assert '"ant" has been edited in the store' in ann.run(fail, "import")


def test_a_patrol_merges_like_a_file(fresh, tmp_path):
    ann = Designer(fresh, write(tmp_path / "d", YARD))
    ann.run(succeed, "import")
    fresh.patch("/v1/paths/round", {"wait": 4}).expect(200)
    assert "0 changes" in ann.run(succeed, "import")
    write(ann.folder, written("maps/yard.tmx", patrolled({**ROUND, "x": 1})))
    for command in ("import", "export"):
        assert 'yard.tmx: /: the path "round" has been edited in the store' in ann.run(fail, command)
    ann.run(succeed, "import", "--force")
    write(ann.folder, written("maps/yard.tmx", patrolled({**ROUND, "x": 2})))
    ann.run(succeed, "export")
    ann.run(succeed, "import")
    assert stored(fresh, "paths/round") == path([(2, 8), (11, 8)], mode="ping_pong")


def test_no_path_file_comes_to_hide_a_patrols_line(fresh, tmp_path):
    def yard(x):
        return {**patrolled({**ROUND, "x": x}), "tilesets": [{"firstgid": 1, "source": "rocks.tsx"}]}
    files = {**written("maps/yard.tmx", yard(1)), **written("maps/rocks.tsx", ROCKS)}
    ann = Designer(fresh, write(tmp_path / "ann", files))
    ann.run(succeed, "import")
    bob = Designer(fresh, write(shutil.copytree(ann.folder, tmp_path / "bob"), written("maps/yard.tmx", yard(2))))
    bob.run(succeed, "import")
    assert "--force" not in ann.run(fail, "export") and "0 changes" in ann.run(succeed, "import")
    assert stored(fresh, "paths/round")["points"][0]["x"] == 2
    ann.file("maps/yard").with_suffix(".tmx").unlink()
    ann.run(succeed, "export")
    fresh.store("maps", "yard", as_xml(patrolled({**ROUND, "x": 3})), "?format=tiled")
    ann.run(succeed, "export")
    ann.run(succeed, "import")
    assert stored(fresh, "paths/round")["points"][0]["x"] == 3 and not ann.file("paths/round").exists()
    fresh.delete("/v1/paths/round").expect(204)
    carol = Designer(fresh, tmp_path / "carol")
    carol.run(succeed, "export")
    assert all("0 changes" in designer.run(succeed, "import") for designer in (ann, carol))


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_no_order_of_edits_exports_and_imports_loses_an_edit(fresh, tmp_path, seed):
    """Each person has a param of their own in every monster, so nothing clashes."""
    rng, names, expected = random.Random(seed), ["a", "b", "c"], {}
    for name in names:
        fresh.store("monsters", name, monster({"do": "idle"}, params={"p0": 0}))
    designers = [Designer(fresh, tmp_path / str(number)) for number in range(2)]
    for designer in designers:
        designer.run(succeed, "export")
    for value in range(1, 30):
        who, name = rng.randrange(3), rng.choice(names)
        expected.setdefault(name, {"p0": 0})[f"p{who}"] = value
        if who == 2:
            fresh.patch(f"/v1/monsters/{name}", {"params": {"p2": value}}).expect(200)
        else:
            params = designers[who].value(f"monsters/{name}")["params"]
            designers[who].edit(f"monsters/{name}", params={**params, f"p{who}": value})
        rng.choice(designers).run(succeed, rng.choice(["import", "export"]), *["--prune"] * rng.randrange(2))
    for command in ("import", "export"):
        for designer in designers:
            designer.run(succeed, command)
    assert {name: stored(fresh, f"monsters/{name}")["params"] for name in expected} == expected
    assert all(designer.value(f"monsters/{name}")["params"] == expected[name]
               for designer in designers for name in expected)


def test_force_and_since_do_not_go_together():
    assert run_prowl("import", "design", "--force", "--since", 1).returncode == 2
