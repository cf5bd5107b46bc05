"""Effects, summons, objects and markers in the Unity package, on a stand-in for the engine."""

import pytest
from csharp.checks import check, each_runtime, plain_checks
from match import variables
from tactics import store_tacticians


@pytest.fixture(scope="module", autouse=True)
def documents(prowl):
    store_tacticians(prowl)


@each_runtime
@pytest.mark.parametrize("name", plain_checks("TacticsChecks"))
def test_in_a_scene(runtime, name, prowl):
    check(runtime, name, prowl)


@each_runtime
def test_the_upload_brings_markers_and_a_scene_with_none_keeps_them(runtime, prowl):
    check(runtime, "TacticsChecks.ItUploadsMarkersAndASceneWithNoneKeepsThem", prowl)
    prowl.connection.close()
    assert prowl.get("/v1/maps/marked").json["markers"] == [
        {"id": "Post", "position": {"x": 1, "z": 2}, "facing": {"z": 1}, "tags": ["post"],
         "variables": variables(rank=2)},
        {"id": "Post#2", "position": {"x": 1}}]
