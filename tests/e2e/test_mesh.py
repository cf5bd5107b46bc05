"""What the service says that it understood of a map."""

from xml.etree import ElementTree

import pytest
from geometry import floor_of_file, parts_of, real_map
from levels import floor_of, mesh_of, real_file
from match import box, grid, obstacles, outline
from navmeshes import HOUSE, navmesh, raised, slab
from service import ground
from shapely.geometry import LineString, Polygon
from shapely.ops import unary_union

SVG = "{http://www.w3.org/2000/svg}"
DOOR = "</title><script>&\"'\x01철문"
CELLAR = {**grid("..#.", ".~#.", cell=2, origin={"x": 10}),
          "doors": [{"id": DOOR, "points": outline(box(10, 0, 11, 4))}]}
FILES = {"levels/dungeon.obj": "level-obj", "levels/nav_test.obj": "level-obj",
         "navmesh/unity_needle.obj": "navmesh-obj", "navmesh/godot4_tower_defense.tres": "godot",
         "tiled/manaworld_cave.tmx": "tiled", "tiled/taba_town.tmx": "tiled",
         **{f"tiled/phaser_{name}.{ending}": "tiled" for name in ("walls", "shapes") for ending in ("tmx", "json")}}
RESAVED = [lambda text: b"\xef\xbb\xbf" + text, lambda text: text.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"),
           lambda text: b"\n" + text.replace(b"\n", b"\n\n"),
           lambda text: text.replace(b'"Collision"', b'"COLLISION"').replace(b'"walls"', b'"Walls"')]


def lines_of(walls):
    return unary_union([LineString([ground(wall["from"]), ground(wall["to"])]) for wall in walls])


def test_an_uploads_answer_sums_it_up(prowl):
    summary = {"plane": "xy", "origin": {"x": 10, "y": 0, "z": 0}, "size": {"x": 8, "y": 4, "z": 0}, "endless": False,
               "walkable_area": 20, "islands": 2, "doors": 1, "links": 0, "areas": 0, "markers": 0, "layers": []}
    assert prowl.put("/v1/maps/summed?dry_run=true", CELLAR).json["summary"] == summary
    assert prowl.put("/v1/maps/summed", CELLAR).json["summary"] == summary
    assert prowl.get("/v1/maps/summed/mesh").json["summary"] == summary
    assert prowl.patch("/v1/maps/summed", {"doors": None}).json["summary"] == {**summary, "doors": 0}


def test_see_through_ground_is_given_apart_from_the_floor(prowl):
    pond = prowl.get(f"/v1/maps/{prowl.store('maps', 'pond', CELLAR)}/mesh").json["see_through"]
    corners = [ground(pond["vertices"][index]) for index in pond["indices"]]
    triangles = [Polygon(corners[i:i + 3]) for i in range(0, len(corners), 3)]
    assert unary_union(triangles).equals(Polygon(box(12, 2, 14, 4)))


@pytest.mark.parametrize("document", [
    grid("###", "#.#", cell=2), obstacles(box(-9, -9, 1, 1), bounds=outline(box(0, 0, 6, 4)))])
def test_the_size_is_that_of_the_grid_or_the_bounds(prowl, document):
    assert prowl.put("/v1/maps/sized", document).json["summary"]["size"] == {"x": 6, "y": 4, "z": 0}


def test_the_floor_the_walls_and_the_doors(prowl):
    mesh = prowl.get(f"/v1/maps/{prowl.store('maps', 'cellar', CELLAR)}/mesh").expect(200).json
    west, water, east = Polygon(box(10, 0, 14, 4)), Polygon(box(12, 2, 14, 4)), Polygon(box(16, 0, 18, 4))
    assert floor_of(mesh["floor"], "xy").equals(west.difference(water).union(east))
    assert lines_of(wall for wall in mesh["walls"] if not wall["see_through"]).equals(west.union(east).boundary)
    shore = LineString([(14, 2), (12, 2), (12, 4)])
    assert lines_of(wall for wall in mesh["walls"] if wall["see_through"]).equals(shore)
    door, = mesh["doors"]
    assert door["id"] == DOOR and floor_of(door, "xy").equals(Polygon(box(10, 0, 11, 4)))
    firsts = [mesh["floor"]["vertices"][i]["x"] > 15 for i in mesh["floor"]["indices"][::3]]
    assert len(set(zip(firsts, mesh["islands"]))) == len(set(mesh["islands"])) == 2


def test_endless_ground_is_shown_as_far_as_a_margin(prowl):
    prowl.store("maps", "field", obstacles(box(0, 0, 10, 5)))
    mesh = prowl.get("/v1/maps/field/mesh").json
    assert mesh["summary"]["endless"] and "walkable_area" not in mesh["summary"] and len(mesh["walls"]) == 4
    assert floor_of(mesh["floor"], "xy").area == pytest.approx(12 * 7 - 50)
    assert prowl.get("/v1/maps/open-xz/mesh").json["walls"] == []


def test_a_hill_keeps_its_heights_and_its_door(prowl):
    faces = [slab(0, 0, 5, 5, 0, 2), slab(5, 0, 10, 5, 2, 0)]
    door = {"id": "ridge", "points": raised(box(4, -1, 6, 6), 2)}
    mesh = prowl.get(f"/v1/maps/{prowl.store('maps', 'hill', navmesh(faces, doors=[door]))}/mesh").json
    assert {point["y"] for point in mesh["floor"]["vertices"]} == {0, 1.6, 2}
    assert floor_of(mesh["doors"][0]).equals(Polygon(box(4, 0, 6, 5)))


def test_the_floor_can_be_put_back_as_a_navmesh(prowl):
    first = prowl.get(f"/v1/maps/{prowl.store('maps', 'house', navmesh(HOUSE))}/mesh").json
    assert prowl.put("/v1/maps/again", {"plane": "xz", "navmesh": first["floor"]}).json["summary"] == first["summary"]
    assert (first["summary"]["size"]["y"], first["summary"]["walkable_area"]) == (4, 244)


@pytest.mark.parametrize("query, headers", [("?format=svg", {}), ("", {"Accept": "image/svg+xml, */*"})])
def test_the_picture_is_svg_in_which_a_users_text_stays_text(prowl, query, headers):
    response = prowl.get(f"/v1/maps/{prowl.store('maps', 'cellar', CELLAR)}/mesh{query}", headers=headers).expect(200)
    picture = ElementTree.fromstring(response.body)
    assert response.headers["Content-Type"] == "image/svg+xml"
    assert {element.tag.removeprefix(SVG) for element in picture.iter()} == {"svg", "rect", "path", "title", "text"}
    assert picture.find(f".//{SVG}title").text == DOOR.replace("\x01", "\ufffd")
    areas = [sum(Polygon(zip(*[map(float, shape[1:].split())] * 2)).area for shape in path.get("d").split("z")[:-1])
             for path in picture.iter(f"{SVG}path") if path.get("class") != "walls"]
    assert [area / 125 ** 2 for area in areas] == [12, 8, 4, 4]


def test_what_is_not_there_is_refused(prowl):
    prowl.get("/v1/maps/nowhere/mesh").expect(404)
    assert 'did you mean "svg"' in prowl.get("/v1/maps/open-xy/mesh?format=svgz").error()["detail"]


@pytest.mark.parametrize("name", ["den312d", "lak303d"])
def test_a_real_grids_area_and_islands(prowl, name):
    content, _ = real_map(name)
    summary, floor = mesh_of(prowl, content, "movingai")["summary"], floor_of_file(content)
    assert (summary["walkable_area"], summary["islands"]) == (floor.area, len(parts_of(floor)))


@pytest.mark.parametrize("name", FILES)
def test_a_real_file_gives_one_mesh_however_it_was_saved(prowl, name):
    content = real_file(name).read_bytes()
    meshes = [mesh_of(prowl, resave(content), FILES[name]) for resave in [bytes, *RESAVED]]
    for mesh in meshes:
        mesh["summary"]["layers"] = [layer.lower() for layer in mesh["summary"]["layers"]]
    assert meshes[0]["summary"]["walkable_area"] > 0 and meshes[1:] == meshes[:-1]


@pytest.mark.parametrize("name", ["walls", "shapes"])
def test_a_tmx_and_its_json_twin_give_one_mesh(prowl, name):
    tmx, twin = (mesh_of(prowl, real_file(f"tiled/phaser_{name}.{ending}").read_bytes(), "tiled")
                 for ending in ("tmx", "json"))
    assert tmx == twin and tmx["walls"]
