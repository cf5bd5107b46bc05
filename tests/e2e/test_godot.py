"""Godot's NavigationMesh, as a resource and in a scene."""

import ast
import re

import pytest
from levels import mesh_of, obj, real_file

MESH = """vertices = PackedVector3Array(0, 0.5, 0, 4, 0.5, 0, 4, 0.5, 2, 0, 0.5, 2)
polygons = [PackedInt32Array(0, 1, 2), PackedInt32Array(0, 2, 3)]
"""
RESOURCE = f'[gd_resource type="NavigationMesh" format=3 uid="uid://a"]\n\n[resource]\n{MESH}agent_radius = 0.2\n'
USES = 'navigation_mesh = SubResource("m_1")'
QUARTER_TURN = "0, 0, 1, 0, 1, 0, -1, 0, 0"


def scene(*nodes):
    return "\n\n".join(['[gd_scene load_steps=3 format=3]', '[ext_resource path="res://far.tres" id="1_x"]',
                        f'[sub_resource type="NavigationMesh" id="m_1"]\n{MESH}', *nodes]) + "\n"


def node(name, parent, *properties, kind="NavigationRegion3D"):
    return "\n".join([f'[node name="{name}" type="{kind}"' + (f' parent="{parent}"]' if parent else "]"), *properties])


def placed(x, y, z, basis="1, 0, 0, 0, 1, 0, 0, 0, 1"):
    return f"transform = Transform3D({basis}, {x}, {y}, {z})"


def box_of(summary):
    return [tuple(summary[part][axis] for axis in "xyz") for part in ("origin", "size")]


def summary_of(prowl, text):
    return prowl.put("/v1/maps/godot?format=godot", text).expect(200, 201).json["summary"]


def test_a_real_resource_is_the_mesh_of_its_polygons(prowl):
    text = real_file("navmesh/godot4_tower_defense.tres").read_text()
    numbers = ast.literal_eval(re.search(r"Vector3Array(\(.*\))", text)[1])
    vertices = list(zip(numbers[::3], numbers[2::3], [y - 0.5 for y in numbers[1::3]]))
    faces = [[vertices[i] for i in ast.literal_eval(face)] for face in re.findall(r"Int32Array(\(.*?\))", text)]
    mesh = mesh_of(prowl, text, "godot")
    assert mesh["summary"] == mesh_of(prowl, obj(faces), "navmesh-obj")["summary"]
    assert (mesh["summary"]["islands"], mesh["summary"]["walkable_area"]) == (3, 151.09375)


@pytest.mark.parametrize("text", [
    RESOURCE, scene(), scene(node("Root", "", USES)),
    RESOURCE.replace("PackedVector3Array(", "PoolVector3Array( ").replace("PackedInt32Array", "PoolIntArray"),
    RESOURCE.replace("= [", "= Array[PackedInt32Array]([").replace(")]\n", ")])\n"),
    RESOURCE.replace(", ", ",\n  ").replace("[resource]", "; baked\n[resource]"),
    scene(node("Root", "", "navmesh = SubResource( 7 )", kind="NavigationMeshInstance")).replace('"m_1"', "7"),
    scene('[sub_resource type="GDScript" id="s"]\nscript/source = "a = \\"]\\"\n[node name=\\"x\\"]\nvertices = 1"',
          '[sub_resource type="ArrayOccluder3D" id="o"]\nvertices = PackedVector3Array(9, 9, 9)',
          '[node name="Root" type="Node3D" groups=["a", "b"]]\nmetadata/my notes = {\n"a": [1, &"b"]\n}',
          node("Sprite", ".", "transform = Transform2D(1, 0, 0, 1, 5, 5)", kind="CanvasLayer"),
          node("Off", ".", placed(50, 0, 0), 'navigation_mesh = ExtResource("1_x")', "enabled = false"),
          node("Empty", "."), node("On", ".", USES), '[connection signal="a" from="." to="." method="b"]')])
def test_each_way_to_save_one_mesh(prowl, text):
    summary = summary_of(prowl, text)
    assert box_of(summary) == [(0, 0, 0), (4, 0, 2)] and summary["walkable_area"] == 8


@pytest.mark.parametrize("middle, own, box", [
    (node("Wing", ".", placed(0, 3, 0, QUARTER_TURN), kind="Node3D"), [], [(10, 3, -5), (2, 0, 4)]),
    (node("Wing", ".", kind="Node"), [], [(1, 0, 0), (4, 0, 2)]),
    (node("Wing", ".", kind="WorldEnvironment"), [], [(1, 0, 0), (4, 0, 2)]),
    (node("Wing", ".", placed(0, 3, 0), kind="Node3D"), ["top_level = true"], [(1, 0, 0), (4, 0, 2)])])
def test_a_region_lies_where_the_nodes_above_it_put_it(prowl, middle, own, box):
    assert box_of(summary_of(prowl, scene(node("Root", "", placed(10, 0, 0), kind="Node3D"), middle,
                                          node("Floor", "Wing", placed(1, 0, 0), USES, *own)))) == box


@pytest.mark.parametrize("text, height", [
    (RESOURCE.replace("0.5", "3.4"), 3), (RESOURCE.replace("0.5", "0.2") + "cell_height = 0.1\n", 0),
    (RESOURCE.replace("0.5", "1.1") + "cell/height = 0.05\n", 1),
    (RESOURCE.replace("Packed", "Pool").replace("0.5, 0", "0.4, 0").replace("0.5, 2", "0.6, 2"), 0),
    (scene(node("Root", "", placed(0, 7, 0, "2, 0, 0, 0, 2, 0, 0, 0, 2"), USES)), 7)])
def test_a_baked_mesh_is_lowered_to_its_floor(prowl, text, height):
    assert summary_of(prowl, text)["origin"]["y"] == pytest.approx(height, abs=1e-9)


@pytest.mark.parametrize("text, height", [
    (RESOURCE.replace("0.5", "0"), 0), (RESOURCE.replace("0.5, 2", "0.83, 2"), 0.5),
    (RESOURCE.replace("2), PackedInt32Array(0, 2, 3", "2, 3"), 0.5), (RESOURCE + "cell_height = 0\n", 0.5)])
def test_a_mesh_that_no_bake_would_make_keeps_its_height(prowl, text, height):
    assert summary_of(prowl, text)["origin"]["y"] == height


@pytest.mark.parametrize("east, islands", [
    ([placed(4.2, 0, 1)], 1), ([placed(4.3, 0, 1)], 2), ([placed(4, 0.2, 1)], 1), ([placed(4, 0.4, 1)], 2),
    ([placed(4.2, 0, 1), "use_edge_connections = false"], 2),
    ([placed(4.01, 0, 0), "use_edge_connections = false"], 1)])
def test_regions_are_joined_within_godots_margin(prowl, east, islands):
    assert summary_of(prowl, scene(node("West", "", USES), node("East", ".", USES, *east)))["islands"] == islands


def test_a_given_max_step_joins_a_higher_step(prowl):
    text = scene(node("West", "", USES), node("East", ".", placed(4, 0.4, 1), USES))
    assert prowl.put("/v1/maps/godot?format=godot&max_step=0.5", text).json["summary"]["islands"] == 1


def test_regions_that_touch_are_one_floor(prowl):
    summary = summary_of(prowl, scene(node("West", "", USES), node("East", ".", placed(4, 0, 1), USES),
                                      node("Far", "East", placed(20, 0, 0), USES)))
    assert (summary["layers"], summary["islands"]) == (["West", "East", "Far"], 2)
    assert prowl.routes("godot", [((4, 0, 0), (8, 1, 0))], plane="xz")[0]["length"] == 5


@pytest.mark.parametrize("text, status, words", [
    (scene(node("Root", "", 'navigation_mesh = ExtResource("1_x")')), 422, 'is in the file "res://far.tres"'),
    (scene(node("Root", "", 'navigation_mesh = SubResource("no")')), 422, 'no NavigationMesh with the id "no"'),
    (scene(node("Root", "", kind="Node3D"), node("Floor", "Level/Inner", USES)), 422, "a node of another scene"),
    (scene(node("Root", "", USES, "enabled = false")), 422, "disabled"),
    (scene(node("Root", "", "transform = Transform3D(1, 0)", USES)), 422, "12 numbers, not 2"),
    (scene(node("Root", "", kind="GridMap")), 422, "GridMap"),
    (scene('[sub_resource type="NavigationMesh" id="b"]'), 422, "several"),
    (RESOURCE.replace(MESH, ""), 422, "bake it in Godot"), ("[gd_scene format=3]", 422, "no NavigationMesh"),
    (RESOURCE.replace("NavigationMesh", "NavigationPolygon"), 422, "NavigationPolygon"),
    (RESOURCE.replace("2, 3)", "2, 4)"), 422, "line 5, column 63: there is no vertex 4"),
    (RESOURCE.replace("0, 2, 3)", "0, 2)"), 422, "at least three"),
    (RESOURCE.replace("0.5, 2)", "0.5)"), 422, "lacks a coordinate"),
    (RESOURCE.replace("4, 0.5, 0", "4, nan, 0"), 400, 'line 4, column 45: "nan" is not a number'),
    (RESOURCE.replace("4, 0.5, 0", "4, 1e9, 0"), 422, "limit on a coordinate"),
    (RESOURCE[:-30], 400, "brackets"), (RESOURCE + 'name = "a', 400, "never closed"),
    (RESOURCE + "<<<<<<< HEAD\n", 400, 'line 7, column 1: "<<<<<<< HEAD" is not followed by "="'),
    ("[gd_scene", 400, "ends too soon"), (b"RSRC\0\0\0\0", 400, "save a .res as .tres"),
    ("", 400, "starts with"), ("[remap]\na = 1", 400, "starts with")])
def test_a_mistake_is_refused_by_its_cause(prowl, text, status, words):
    assert words in prowl.put("/v1/maps/wrong?format=godot", text).error(status)["detail"]
