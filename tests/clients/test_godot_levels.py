"""Levels that Godot bakes, by the addon's upload and as files: monsters keep to the floor, and go where Godot would."""

import json
import math
import random
import shutil

import pytest
from godot.engine import PROJECT, godot
from match import node, rules, use
from scripts import DRIVERS

pytestmark = pytest.mark.skipif("godot" not in DRIVERS, reason="the godot driver was not picked")

HUNTER = {"senses": {"sight": 100, "through_walls": True}, "movement": {"speed": 6},
          "skills": [{"name": "bite", "type": "melee", "range": 1.5, "damage": 10}],
          "brain": rules(use("bite"), node("chase", stop_at=1))}
# Godot's own bake says this of visual meshes, outside the editor.
PARSED_MESHES = "had to parse RenderingServer meshes at runtime"
PIXELS = 32


@pytest.fixture
def project(tmp_path):
    return shutil.copytree(PROJECT, tmp_path / "project")


@pytest.fixture
def scene(project, prowl):
    prowl.connection.close()  # it may have been idle for longer than the service allows
    prowl.store("monsters", "hunter", HUNTER)
    return lambda name, level: godot(project, "--fixed-fps", "60", "--script", "tests/level_scenes.gd", SCENE=name,
                                     LEVEL=json.dumps(level), PROWL_URL=prowl.url)


def upload_file(prowl, id, path):
    prowl.connection.close()
    prowl.put(f"/v1/maps/{id}?format=godot", path.read_text()).expect(200, 201)


def box(centre, size, tilt=0):
    return {"centre": centre, "size": size, "tilt": tilt}


def yard(ground=0, thickness=1, cell_height=0.25, has_physics=True):
    """From x -12 to 14. A wall at x -4 leaves a way past z 4. From x 0 to 6 a ramp rises by 2, to a terrace."""
    tilt = math.atan2(2, 6)
    return {"cell_height": cell_height, "has_physics": has_physics, "walks": False,
            "monster": [-9, ground, -3], "player": [12, ground + 2, -3], "boxes": [
                box([1, ground - thickness / 2, 0], [26, thickness, 16]),
                box([-4, ground + 1.5, -2], [1, 3, 12]),
                box([3 + 0.1 * math.sin(tilt), ground + 1 - 0.1 * math.cos(tilt), 0], [math.hypot(6, 2), 0.2, 16],
                    tilt),
                box([10, ground + 1.9, 0], [8, 0.2, 16])]}


def heights_above_floor(trail, ground, xs=lambda x: True):
    return [abs(y - ground - min(max(x / 3, 0), 2)) for x, y, _ in trail if xs(x)]


def chased(scene, level, **changes):
    played = scene("chase", {**level, **changes}).complains_of()
    trail = played["trail"]
    assert played["struck"] == [["struck", "Player", 10]] and math.dist(trail[-1], level["player"]) < 2.1
    past_the_wall = [z for x, _, z in trail if abs(x + 4) < 0.5]
    assert past_the_wall and min(past_the_wall) > 4
    return trail


@pytest.mark.parametrize("settings", [
    {}, {"has_physics": False}, {"thickness": 0.1}, {"ground": 3.37, "thickness": 0.3}, {"cell_height": 0.125},
    {"cell_height": 0.05}], ids=str)
def test_a_monster_chases_round_a_wall_and_up_a_ramp_with_its_feet_on_the_floor(scene, settings):
    level = yard(**settings)
    scene("bake", level).complains_of(*[] if level["has_physics"] else [PARSED_MESHES])
    trail, ground = chased(scene, level, map="baked"), settings.get("ground", 0)
    assert max(heights_above_floor(trail, ground)) < 0.05
    assert max(heights_above_floor(trail, ground, lambda x: x < -3 or x > 10)) < 0.03


@pytest.mark.parametrize("settings", [
    {}, {"thickness": 0.1}, {"ground": -3, "thickness": 0.37}, {"cell_height": 0.125}], ids=str)
def test_a_mesh_that_comes_without_its_geometry_is_lowered_to_level_floors(scene, project, prowl, settings):
    level, ground = yard(**settings), settings.get("ground", 0)
    scene("bake", level).complains_of()
    for name in ("tres", "tscn"):
        upload_file(prowl, name, project / f"baked.{name}")
    for id in ("tres", "tscn", "bare"):
        heights = [vertex["y"] - ground for vertex in prowl.get(f"/v1/maps/{id}/mesh").json["floor"]["vertices"]
                   if vertex["x"] < -8]
        assert min(heights) == pytest.approx(0, abs=1e-3), id
    trail = chased(scene, level, map="tscn")
    assert max(heights_above_floor(trail, ground, lambda x: x < -4)) < 1e-3
    assert max(heights_above_floor(trail, ground)) < 0.3


@pytest.mark.parametrize("map", ["baked", "tscn"])
def test_the_pages_body_with_gravity_keeps_its_pace(scene, project, prowl, map):
    level = yard()
    scene("bake", level).complains_of()
    upload_file(prowl, "tscn", project / "baked.tscn")
    trail = chased(scene, level, map=map, walks=True)
    assert max(heights_above_floor(trail, 0)) < 0.05
    steps = [math.dist(a, b) * 60 for a, b in zip(trail, trail[1:]) if -8 < a[0] < 10]
    assert sorted(steps)[len(steps) // 4] > 0.85 * 6


def test_hills_are_followed(scene, prowl):
    def height(x, z):
        return 3 * math.sin(x / 9) * math.cos(z / 7)
    scene("hills", [[round(height(x, z), 3) for x in range(-50, 51)] for z in range(-50, 51)]).complains_of()
    prowl.connection.close()
    navmesh = prowl.get("/v1/maps/hills").json["navmesh"]
    corners = [navmesh["vertices"][index] for index in navmesh["indices"]]
    for triangle in zip(corners[::3], corners[1::3], corners[2::3]):
        x, y, z = (sum(corner[axis] for corner in triangle) / 3 for axis in "xyz")
        assert abs(y - height(x, z)) < 0.06
    assert prowl.get("/v1/maps/hills/mesh").json["summary"]["islands"] == 1


def test_in_2d_a_monster_chases_round_a_baked_wall(scene):
    def rectangle(x0, y0, x1, y1):
        return [[x, 0, y] for x, y in [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]]
    played = scene("chase_in_2d", {"outline": rectangle(0, 0, 640, 480), "wall": rectangle(300, -10, 340, 380),
                                   "monster": [100, 0, 100], "player": [540, 0, 100]}).complains_of()
    past_the_wall = [y for x, y in played["trail"] if 300 < x < 340]
    assert past_the_wall and min(past_the_wall) > 380 and math.dist(played["trail"][-1], (540, 100)) < 2.1 * PIXELS


def rooms(gap, far_gap=None, rise=0, shift=0, turn=0, size=4, use=True, is_one_region=False, **case):
    """Two squares side by side. The gap between them runs from `gap` to `far_gap`."""
    def placed(x, y, z):
        return [0.01 + x * math.cos(turn) - z * math.sin(turn), y, 0.01 + x * math.sin(turn) + z * math.cos(turn)]
    far_gap = gap if far_gap is None else far_gap
    west = [placed(x, 0, z) for x, z in [(-size, 0), (0, 0), (0, size), (-size, size)]]
    east = [placed(x, rise, z + shift) for x, z in [(gap, 0), (2 * size, 0), (2 * size, size), (far_gap, size)]]
    regions = [{"polygons": [west, east], "use_edge_connections": use}] if is_one_region else [
        {"polygons": [west], "use_edge_connections": True}, {"polygons": [east], "use_edge_connections": use}]
    return {"regions": regions, "ends": [placed(-size / 2, 0, size / 2), placed(size, rise, size / 2 + shift)], **case}


def flat_rooms(gap, **settings):
    return rooms(gap, size=128, is_2d=True, **settings)


JOINED = {
    "touching": rooms(0), "near": rooms(0.2), "offset": rooms(0.2, shift=3), "wedge": rooms(0.05, 0.24, turn=1),
    "low-step": rooms(0, rise=0.2), "gap-and-step": rooms(0.15, rise=0.15), "overlapping-a-little": rooms(-0.1),
    "merged": rooms(0.01, use=False), "wide-margin": rooms(0.9, margin=1),
    "2d-near": flat_rooms(0.8), "2d-offset": flat_rooms(0.8, shift=90, turn=2),
    "2d-wide-margin": flat_rooms(9, margin=10),
}
APART = {
    "far": rooms(0.3), "wide-wedge": rooms(0.1, 0.4), "high-step": rooms(0, rise=0.4), "askew": rooms(0.2, rise=0.2),
    "past-the-corner": rooms(0.1, shift=4.1), "off": rooms(0.2, use=False),
    "one-region": rooms(0.2, is_one_region=True),
    "narrow-margin": rooms(0.2, margin=0.1), "2d-far": flat_rooms(1.5), "2d-off": flat_rooms(0.8, use=False),
}


def random_rooms(seed):
    chance = random.Random(seed)
    return rooms(chance.uniform(0.03, 0.3), chance.uniform(0.03, 0.3), chance.uniform(-0.15, 0.15),
                 chance.uniform(-3.5, 3.5), chance.uniform(0, 6))


def is_routed(prowl, id, case):
    ends = [{"x": x / PIXELS, "y": z / PIXELS} if case.get("is_2d") else {"x": x, "y": y, "z": z}
            for x, y, z in case["ends"]]
    routes = prowl.post(f"/v1/maps/{id}/routes", {"queries": [{"from": ends[0], "to": ends[1]}]}).expect(200).json
    return routes["routes"][0]["status"] == "complete"


def test_regions_are_joined_where_godot_routes_between_them(scene, project, prowl):
    cases = {**JOINED, **APART, **{f"random-{seed}": random_rooms(seed) for seed in range(40)}}
    by_godot = scene("joins", cases).complains_of().notes
    assert [id for id in {**JOINED, **APART} if by_godot[id]] == list(JOINED)
    assert 10 < sum(by_godot[id] for id in cases if id.startswith("random")) < 35
    prowl.connection.close()
    assert {id: is_routed(prowl, id, case) for id, case in cases.items()} == by_godot
    # A file has neither the project's margin nor, for the service, a 2D region.
    files = {id: case for id, case in cases.items() if not {"margin", "is_2d"} & set(case)}
    for id in files:
        upload_file(prowl, id, project / f"{id}.tscn")
    assert {id: is_routed(prowl, id, case) for id, case in files.items()} == {id: by_godot[id] for id in files}
