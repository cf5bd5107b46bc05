"""The links and travel costs of a Godot scene."""

import pytest
from levels import mesh_of, real_file
from navmeshes import xzy
from service import ground
from shapely.geometry import Polygon
from test_godot import QUARTER_TURN, USES, node, placed, scene

ROOT = node("Root", "", kind="Node3D")
# Two floors of 4 by 2, with a gap from x = 4 to 6.
FLOORS = [ROOT, node("West", ".", USES), node("East", ".", placed(6, 3, 0), USES)]
ENDS = ["start_position = Vector3(3, 0, 1)", "end_position = Vector3(7, 3, 1)"]


def link(name, *properties, parent="."):
    return node(name, parent, *properties, kind="NavigationLink3D")


def areas(mesh):
    """Each area's size and heights, by its kind and cost."""
    found = {}
    for area in mesh["areas"]:
        corners = [area["vertices"][index] for index in area["indices"]]
        size = sum(Polygon(ground(corner, "xz") for corner in corners[i:i + 3]).area for i in range(0, len(corners), 3))
        found[area["kind"], area["cost"]] = (pytest.approx(size), {corner["y"] for corner in corners})
    return found


def test_links_have_their_ends_direction_and_cost(prowl):
    mesh = mesh_of(prowl, scene(
        *FLOORS, link("Plain", *ENDS), link("Off", *ENDS, "enabled = false"),
        link("Dear", *ENDS, "bidirectional = false", "enter_cost = 4.0", "travel_cost = 2.0",
             'metadata/kind = &"jump"'),
        node("Wing", ".", placed(1, 0, 1, QUARTER_TURN), kind="Node3D"),
        link("Turned", placed(0, 0, 1), "end_position = Vector3(0, 3, 6)", parent="Wing"),
        link("Nowhere", ENDS[0], "end_position = Vector3(50, 0, 0)"), link("New"),
        link("Inside", *ENDS, parent="Instance/Part")), "godot", scale=2)
    assert {one["id"]: (xzy(one["from"]), xzy(one["to"]), one["kind"], one["one_way"], one.get("cost"))
            for one in mesh["links"]} == {"Plain": ((6, 2, 0), (14, 2, 6), "", False, None),
                                          "Dear": ((6, 2, 0), (14, 2, 6), "jump", True, 28),
                                          "Wing/Turned": ((4, 2, 0), (16, 2, 6), "", False, None)}


def test_a_travel_cost_makes_an_area_on_the_regions_own_floor(prowl):
    mesh = mesh_of(prowl, scene(ROOT, node("Ground", ".", USES), node("Beside", ".", placed(4, 3, 0), USES),
                                node("Swamp", ".", placed(0, 3, 0), USES, "travel_cost = 2.5"),
                                node("Roof", ".", placed(0, 6, 0), USES, 'metadata/kind = "tiles"')), "godot")
    assert areas(mesh) == {("Swamp", 2.5): (8, {3}), ("tiles", 1): (8, {6})}


def test_a_cost_under_one_makes_all_else_dearer(prowl):
    mesh = mesh_of(prowl, scene(*FLOORS[:2], FLOORS[2] + "\ntravel_cost = 0.25", link("Up", *ENDS)), "godot")
    assert areas(mesh) == {("", 4): (8, {0}), ("East", 1): (8, {3})} and mesh["links"][0]["cost"] == 20


def test_an_area_covers_the_whole_of_a_real_mesh(prowl):
    body = real_file("navmesh/godot4_tower_defense.tres").read_text().split("[resource]")[1]
    text = f'[gd_scene format=3]\n[sub_resource type="NavigationMesh" id="m_1"]{body}\n'
    turned = placed(3.3, 0, 7.7, "0.8, 0, 0.6, 0, 1, 0, -0.6, 0, 0.8")
    plain = mesh_of(prowl, text + node("Mud", "", turned, USES), "godot")["summary"]
    mesh = mesh_of(prowl, text + node("Mud", "", turned, USES, "travel_cost = 2"), "godot")
    assert mesh["summary"] == {**plain, "areas": 1} and areas(mesh)["Mud", 2][0] == plain["walkable_area"]


@pytest.mark.parametrize("bad, code", [
    (link("Bad", *ENDS, "enter_cost = -1"), "out_of_range"),
    (link("Bad", "end_position = Vector3(1, 2)"), "wrong_type"),
    (link("Bad", "end_position = Vector3(1e30, 0, 0)"), "limit"),
    (link("Bad", *ENDS, f'metadata/kind = "{"k" * 129}"'), "limit"),
    (node("Bad", ".", placed(20, 0, 0), USES, "travel_cost = high"), "out_of_range")])
def test_a_bad_node_is_refused_by_name_but_skipped_in_a_stored_map(prowl, bad, code):
    text = scene(*FLOORS, bad, link("Good", *ENDS))
    error = prowl.put("/v1/maps/godot?format=godot", text).error()
    assert error["code"] == code and 'in the node "Bad"' in error["detail"] and "line " in error["detail"]
    prowl.post("/v1/bundle", {"bundle": 1, "maps": [{"id": "godot", "format": "godot", "lines": [text]}]}).expect(200)
    assert [one["id"] for one in prowl.get("/v1/maps/godot/mesh").json["links"]] == ["Good"]
