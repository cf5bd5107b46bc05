"""Obstacles, links and areas in the Godot addon's nodes and upload, in the engine's scene tree."""

import shutil

import pytest
from godot.engine import PROJECT, godot
from link_maps import gorge, store_link_maps
from pytest import approx
from scripts import DRIVERS
from shapely.geometry import Polygon, box
from shapely.ops import unary_union

pytestmark = pytest.mark.skipif("godot" not in DRIVERS, reason="the godot driver was not picked")


@pytest.fixture
def scene(tmp_path, prowl):
    store_link_maps(prowl)
    project = shutil.copytree(PROJECT, tmp_path / "project")
    return lambda name, **variables: godot(project, "--fixed-fps", "60", "--script", "tests/changing_scenes.gd",
                                           SCENE=name, PROWL_URL=prowl.url, **variables)


def shape_of(item, axis):
    return Polygon([(round(point["x"], 4), round(point[axis], 4)) for point in item["points"]])


def test_an_obstacle_follows_its_collision_shape_until_it_is_disabled_or_freed(scene):
    sidesteps = scene("crate_in_2d").complains_of()["sidesteps"]
    assert sidesteps == approx([22.5, 0, 0, 0, 42.5, 12.5, 0], abs=2.5)


def test_each_shape_has_a_footprint(scene):
    played = scene("footprints").complains_of("has no shape")
    circle, rectangle, convex, ledge, endless, cube, ball, post, log, barrel, wedge, flat = played["footprints"]
    rounds = [(*each["position"].values(), each["radius"], each["see_through"])
              for each in (circle, ball, post, barrel)]
    assert rounds == [(50, 0, 0, 5, False), (10, 4.5, 0, 0.5, False), (10, 4, 0, 0.5, False), (10, 5, 0, 3, True)]
    assert shape_of(rectangle, "y").equals(box(45, -5, 55, 5)) and shape_of(convex, "y").area == 2
    assert shape_of(ledge, "y").equals(box(50, 0, 54, 0.5)) and (ledge["one_way"], convex["one_way"]) == (True, False)
    assert shape_of(cube, "z").equals(box(9.5, -0.5, 10.5, 0.5)) and shape_of(log, "z").equals(box(9, -0.5, 11, 0.5))
    assert {point["y"] for point in cube["points"]} == {4.5} and shape_of(wedge, "z").bounds == (10, 0, 14, 4)
    assert endless is None and flat is None


def test_a_restore_leaves_the_scenes_obstacles_to_the_scene(scene):
    def places(obstacles):
        return sorted((each.get("position") or each["points"][0])["x"] for each in obstacles)
    assert [places(each) for each in scene("restore").complains_of()["saves"]] == [[0, 1, 2], [3, 9], [0, 3]]


def test_the_door_that_an_agent_wants_is_a_signal(scene):
    assert scene("door").complains_of()["door"] == ["gate"]


def test_a_body_with_gravity_gets_across_a_link(scene):
    played = scene("ledges", MONSTER="climber").complains_of()
    assert played["agent"] == [["link_started", "up", "jump"], ["link_ended", "up", "jump"]]
    assert [link["id"] for _, link in played["world"]] == ["up", "up"]
    assert all(y > 0.4 * (z - 3.5) - 0.3 for _, y, z in played["trail"] if z < 8.5)
    assert played["trail"][-1] == approx([0, 2, 11.5], abs=0.15)


def test_a_flyer_with_gravity_keeps_its_height(scene):
    trail = scene("ledges", MONSTER="flapper").complains_of()["trail"]
    assert all(place == approx([0, 3, 3], abs=0.2) for place in trail[-60:])


def test_a_platformer_with_gravity_follows_its_arc(scene):
    played = scene("pit").complains_of()
    assert played["agent"] == [["link_started", "", "jump"], ["link_ended", "", "jump"]]
    assert max(y for x, y in played["trail"] if 10.5 * 32 < x < 12 * 32) < -14
    assert played["trail"][-1] == approx([15.5 * 32, -8], abs=3)


def test_a_node_is_never_seen_half_way_through_a_teleporter(scene, prowl):
    prowl.store("maps", "gorge", gorge(kind="teleport", seconds=0.5))
    xs = [x / 32 for x, _ in scene("teleporter").complains_of()["trail"]]
    assert [x for x in xs if 9.01 < x < 30.99] == [] and xs[-1] > 34


def test_the_upload_brings_links_and_costs_in_3d(scene, prowl):
    played = scene("upload_in_3d").complains_of('enter_cost of the region "Grass"',
                                                '"Stray" is left out, since its start')
    assert played["results"][0]["ok"] and len(played["results"][0]["warnings"]) == 2
    stored = prowl.get("/v1/maps/linked").json
    hop, = stored["links"]
    assert (hop["id"], hop["kind"], hop["one_way"], hop["seconds"]) == ("Hop", "jump", True, 1)
    assert hop["from"] == approx({"x": 2, "y": 0, "z": 4}, abs=0.02)
    assert hop["cost"] == approx(2 * (1 + 24.25**0.5), abs=0.05)
    grass, *mud = stored["areas"]
    assert (grass["kind"], grass["cost"]) == ("", 2) and shape_of(grass, "z").equals(box(4, 0, 8, 4))
    assert {(area["kind"], area["cost"], area["speed"]) for area in mud} == {("mud", 4, 0.5)} and len(mud) <= 3
    assert all(shape_of(area, "z").is_valid for area in mud)
    assert unary_union([shape_of(area, "z") for area in mud]).equals(box(0, 8, 4, 12) - box(1, 9, 3, 11))


def test_the_upload_scales_links_in_2d_and_the_next_replaces_them(scene, prowl):
    scene("upload_in_2d").complains_of()
    stored = prowl.get("/v1/maps/linked").json
    (ferry,), (bank,) = stored["links"], stored["areas"]
    assert (ferry["from"], ferry["cost"]) == (approx({"x": 3, "y": 2}, abs=0.01), approx(8, abs=0.02))
    assert (bank["kind"], bank["cost"]) == ("Bank128", 3) and shape_of(bank, "y").equals(box(8, 0, 12, 4))
    scene("upload_in_2d", PLAIN="yes").complains_of()
    assert not {"links", "areas"} & set(prowl.get("/v1/maps/linked").json)
