"""Obstacles, links and areas in the Unity package, on a stand-in for the engine."""

import pytest
from csharp.checks import check, each_runtime, plain_checks
from link_maps import mover, store_link_maps
from pytest import approx
from shapely.geometry import Polygon, box
from shapely.ops import unary_union


@pytest.fixture(scope="module", autouse=True)
def documents(prowl):
    store_link_maps(prowl)
    prowl.store("monsters", "sprinter", mover({"z": 40}, speed=8))


@each_runtime
@pytest.mark.parametrize("name", plain_checks("ObstacleChecks", "LinkChecks"))
def test_in_a_scene(runtime, name, prowl):
    check(runtime, name, prowl)


@each_runtime
def test_the_upload_brings_links_and_areas_and_the_next_replaces_them(runtime, prowl):
    check(runtime, "LinkChecks.ItUploadsLinksAndAreas", prowl)
    prowl.connection.close()
    stored = prowl.get("/v1/maps/linked").json
    hop, rope = stored["links"]
    assert (hop["id"], hop["kind"], hop["one_way"], hop["cost"]) == ("Hop", "jump", True, approx(2 * 20**0.5, abs=0.02))
    assert hop["from"] == approx({"x": 4, "z": 8}, abs=0.01)
    assert (rope["id"], rope.get("one_way"), rope["cost"]) == ("Hop#2", None, approx(5 * 40**0.5, abs=0.02))
    assert rope["to"] == approx({"x": 1, "y": 2, "z": 13}, abs=0.01)
    assert {(area["kind"], area["cost"]) for area in stored["areas"]} == {("deep_water", 4)}
    outlines = [Polygon([(point.get("x", 0), point.get("z", 0)) for point in area["points"]])
                for area in stored["areas"]]
    assert len(outlines) <= 4 and all(outline.is_valid for outline in outlines)
    assert unary_union(outlines).equals(box(1, 1, 7, 7) - box(3, 3, 5, 5))
    check(runtime, "LinkChecks.ItUploadsAPlainNavmesh", prowl)
    prowl.connection.close()
    assert not {"links", "areas"} & set(prowl.get("/v1/maps/linked").json)
