"""The Unity package: its layout, and its components and upload on a stand-in for the engine."""

import json
import re

import pytest
from csharp.checks import check, each_runtime, plain_checks
from csharp.metas import PACKAGE, metas, wanted_metas
from match import node
from relay import drop, instead
from scripts import DRIVERS
from service import ROOT

# Every scene and prefab that uses a component names it by this.
COMPONENT_GUIDS = {
    "ProwlWorld": "f7ed1129ea6d445097e8a4e233b69d77",
    "ProwlAgent": "e94f66be932349d1bcfd1bfc6af5eb03",
    "ProwlMarker": "f1f54b7739f644e885041381a9a34e2f",
    "ProwlObject": "a3aec4c7f0054890bd79eb477e447f7d",
    "ProwlObstacle": "d0ce7b20faf04d07bee34f0d818081ca",
    "ProwlTarget": "8c969f5e0616454886a81d1f764c6064",
}
MODULES = {"UnityEngine.AI": "ai", "UnityEngine.Networking": "unitywebrequest", "EditorGUILayout": "imgui"}


@pytest.fixture(scope="module", autouse=True)
def sprinter(prowl):
    prowl.connection.close()
    prowl.store("monsters", "sprinter", {"movement": {"speed": 8}, "brain": node("move_to", position={"z": 40})})


def guid_in(meta):
    return re.search(r"^guid: ([0-9a-f]{32})$", meta.read_text(), re.MULTILINE)[1]


def test_every_file_and_folder_has_a_meta_with_a_guid_of_its_own():
    assert metas() == wanted_metas(), "run make format-csharp"
    assert len({guid_in(meta) for meta in metas()}) == len(metas()) > 40
    assert all(("folderAsset: yes" in meta.read_text()) == meta.with_suffix("").is_dir() for meta in metas())


def test_the_components_guids_never_change():
    assert {name: guid_in(PACKAGE / "Runtime" / f"{name}.cs.meta") for name in COMPONENT_GUIDS} == COMPONENT_GUIDS


def test_the_assemblies_and_modules_are_declared():
    core, runtime, editor = (json.loads(next((PACKAGE / folder).glob("*.asmdef")).read_text())
                             for folder in ("Core", "Runtime", "Editor"))
    assert core["noEngineReferences"] and runtime["references"] == [core["name"]]
    assert (editor["references"], editor["includePlatforms"]) == ([core["name"], runtime["name"]], ["Editor"])
    sources = [path.read_text() for path in PACKAGE.glob("[!.]*/**/*.cs")]
    # Unity reads no .csproj.
    assert all(re.match(r"(// Generated from .*\n)?#nullable enable\n", source) for source in sources)
    used = {f"com.unity.modules.{module}" for name, module in MODULES.items() if name in "".join(sources)}
    assert set(json.loads((PACKAGE / "package.json").read_text())["dependencies"]) == used
    conditions = set(re.findall(r"^#if (\w+)$", "".join(sources), re.MULTILINE))
    assert {module["define"] for module in runtime["versionDefines"]} == conditions


def test_the_manuals_first_example_is_ten_lines_and_it_names_every_field():
    page = (ROOT / "docs" / "unity.md").read_text()
    first = re.search(r"```\w*\n(.*?)```", page, re.DOTALL)[1]
    assert "class FirstMonster" in first and len(first.splitlines()) <= 10
    sources = "".join(path.read_text() for path in (PACKAGE / "Runtime").glob("Prowl*.cs"))
    fields = re.findall(r"^ {8}public [\w<>?]+ (\w+)(?:;| = )", sources, re.MULTILINE)
    assert len(fields) > 30 and [name for name in fields if f"`{name}`" not in page] == []


@each_runtime
@pytest.mark.parametrize("name", plain_checks("JoiningChecks", "MovingChecks", "EventChecks", "SavingChecks",
                                              "UploadChecks"))
def test_in_a_scene(runtime, name, prowl):
    check(runtime, name, prowl)


@pytest.mark.skipif("mono" not in DRIVERS, reason="the types are Mono's")
def test_stripping_is_told_to_keep_what_monos_http_needs(prowl):
    check("mono", "CoreChecks.TheLinkerIsToldOfTypesThatExist", prowl)


@each_runtime
def test_a_dedicated_server_takes_its_token_from_the_environment(runtime, guarded):
    check(runtime, "JoiningChecks.TheTokenComesFromTheEnvironmentAndStaysOutOfTheScene", guarded,
          PROWL_GAME_TOKEN="game-secret")


@each_runtime
def test_the_upload_takes_the_admin_token(runtime, guarded):
    check(runtime, "UploadChecks.ItTakesTheAdminTokenAndNeverShowsIt", guarded)


@each_runtime
def test_webgl_tells_each_failure_and_goes_on(runtime, relay):
    def hang_up(post, answer):
        post.handler.close_connection = True
    relay.fates = {1: drop, 2: instead(307, Location="/elsewhere"), 3: hang_up}
    check(runtime, "MovingChecks.WebGLTellsEachFailureAndGoesOn", relay)


DOORS = [{"id": "gate", "points": [{"x": x, "z": z} for x, z in [(-3, 5), (3, 5), (3, 6), (-3, 6)]]}]
OLD_BAKE = {"vertices": [{"x": -2}, {"x": 2}, {"z": 20}], "indices": [0, 1, 2]}


@each_runtime
@pytest.mark.parametrize("old, query, kept", [
    ({"plane": "xz", "navmesh": OLD_BAKE, "doors": DOORS}, "", DOORS),
    ({"plane": "xy", "grid": {"rows": ["."]}}, "", None),
    ("type octile\nheight 1\nwidth 1\nmap\n.\n", "?format=movingai", None)])
def test_a_new_bake_replaces_any_map_and_keeps_the_doors_of_the_last(runtime, prowl, old, query, kept):
    prowl.store("maps", "baked", old, query)
    check(runtime, "UploadChecks.ItReplacesTheMapBaked", prowl)
    stored = prowl.get("/v1/maps/baked").json
    assert (len(stored["navmesh"]["indices"]), stored.get("doors")) == (6, kept)
