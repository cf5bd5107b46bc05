"""Effects, summons, objects and markers, through the Godot addon's nodes."""

import shutil

import pytest
from godot.engine import PROJECT, godot
from match import variables
from pytest import approx
from scripts import DRIVERS
from tactics import store_tacticians

pytestmark = pytest.mark.skipif("godot" not in DRIVERS, reason="the godot driver was not picked")


@pytest.fixture
def scene(tmp_path, prowl):
    store_tacticians(prowl)
    project = shutil.copytree(PROJECT, tmp_path / "project")
    return lambda name, script="tactics_scenes.gd": godot(project, "--fixed-fps", "60", "--script", f"tests/{script}",
                                                          SCENE=name, PROWL_URL=prowl.url)


def test_summons_are_made_from_the_table_and_again_by_a_restore(scene):
    played = scene("summons_from_the_table").complains_of()
    places = [approx(place, abs=0.01) for place in played["events"]]
    assert played["summoned"] == [["Adds", place] for place in places] and played["restored"] == [places]
    _, *imps = played["saved"][0]["agents"]
    assert [(imp["monster"], imp["team"], imp["tags"], imp["hp"], imp.get("path")) for imp in imps] == [
        ("imp", "hell", ["add", "first"], 30, None), ("imp", "hell", ["add"], 30, None)]
    assert played["ids"] == [["Boss"], ["Boss", *(imp["id"] for imp in imps)]]


def test_a_summons_with_no_scene_is_asked_for_and_else_left_out_with_one_warning(scene):
    played = scene("summons_by_hand_and_by_no_one").complains_of('monster_scenes has no "imp"')
    assert played["requested"] == ["imp"] * 4 and played["monsters"] == [["summoner", "summoner", "imp"]]
    assert played["effects"] == [["newborn"]]


def test_a_stunned_healer_heals_once_it_is_dispelled(scene):
    played = scene("a_healer_and_a_bash").complains_of()
    assert played["medic"] == [[True, "stunned", 100, 40]] and played["dispelled"] == [[True, False, []]]
    assert played["player"] == [["healed", 25, "Medic"], ["blessed", "Medic", 2], ["blessed", 1]]
    assert played["hp"] == [65] and played["world"] == ["Medic", "Player"]


def test_objects_and_labels_are_posted_in_units_and_restored(scene):
    played = scene("objects_and_labels_in_2d").complains_of()
    assert played["steps"] == [3, 3.5]
    lever = {"id": "lever", "position": [0, -64], "facing": [0, 0], "tags": ["lever"], "variables": {"pulled": 1}}
    assert played["places"] == [[[64, 640], [0, -320]], lever]
    saved, = played["saved"]
    assert saved["objects"][0] == {"id": "scene:Bomb", "position": {"x": 3, "y": 0, "z": 0}, "tags": ["bomb"],
                                   "facing": {"x": 1, "y": 0, "z": 0}, "variables": variables(fuse=0.5)}
    assert saved["targets"][0]["facing"] == approx({"x": 0, "y": 1, "z": 0}, abs=1e-6)
    assert played["restored"] == [[{"fuse": 0.5}, ["thief"], 0.5, 7]] and played["ids"] == [["lever"]]


def test_an_upload_brings_markers_and_a_scene_with_none_keeps_them(scene, prowl):
    played = scene("markers", "upload_scenes.gd").complains_of('"twin" is left out')
    assert [result["ok"] for result in played["results"]] == [True, True]
    prowl.connection.close()
    post, twin = prowl.get("/v1/maps/marked").json["markers"]
    assert post == {"id": "Post", "position": {"x": 1, "y": 0, "z": 2}, "tags": ["post"],
                    "variables": variables(rank=2), "facing": approx({"x": -1, "y": 0, "z": 0}, abs=1e-6)}
    assert twin == {"id": "twin", "position": {"x": 3, "y": 0, "z": 3}}
