"""Areas, legends, links and one-way platforms: how each kind of map takes them, and what is refused."""

import math
import random
from xml.etree import ElementTree

import pytest
from levels import block, floor_of, mesh_of, obj
from match import box, grid, outline
from navmeshes import HOUSE, navmesh, raised, slab
from service import ground, vector
from shapely.geometry import Polygon
from shapely.validation import make_valid

SVG = "{http://www.w3.org/2000/svg}"
FLOOR = slab(0, 0, 20, 10)
# Two rooms, and a doorway from z 3 to 7 in the wall between them.
ROOMS = [FLOOR, *block(9.5, 0, 10.5, 3, 3), *block(9.5, 7, 10.5, 10, 3)]
ACROSS = [((2, 5), (18, 5))]


def level(faces, **fields):
    """A raw level in a JSON map, with the same faces as `obj` writes."""
    triangles = navmesh([face[::-1] for face in faces])["navmesh"]
    return {"plane": "xz", **fields, "level": {**triangles, **fields.get("level", {})}}


def area(points, **fields):
    return {"points": outline(points, "xz"), **fields}


def link(name, start, end, **fields):
    return {"id": name, "from": vector(start, "xz"), "to": vector(end, "xz"), **fields}


def mesh(prowl, document):
    return prowl.get(f"/v1/maps/{prowl.store('maps', 'shown', document)}/mesh").expect(200).json


def refusals(prowl, document):
    return [(error["pointer"], error["code"]) for error in prowl.put("/v1/maps/bad", document).errors()]


def same(shape, other):
    return shape.symmetric_difference(other).area < 1e-5


GROUNDS = {"endless": {"plane": "xz"}, "bounds": {"plane": "xz", "bounds": outline(box(0, 0, 20, 10), "xz")},
           "grid": grid(*["." * 20] * 10, plane="xz"), "navmesh": navmesh([FLOOR]), "level": level([FLOOR])}


@pytest.mark.parametrize("name", GROUNDS)
def test_every_kind_of_map_takes_areas_links_and_one_way_obstacles(prowl, name):
    mud, ice, shelf = box(2, 2, 8, 6), [(6, 3), (12, 4), (7, 8)], box(13, 4, 17, 5)
    shown = mesh(prowl, {
        **GROUNDS[name], "up": "-z", "obstacles": [area(shelf, one_way=True)],
        "areas": [area(mud, kind="mud", cost=3, speed=0.5), area(ice, kind="ice"),
                  area(box(2, 7, 3, 8), kind="mud", cost=3, speed=0.5)],
        "links": [link("warp", (1, 1), (18, 8), kind="teleport", one_way=True, seconds=0, cost=2),
                  link("hop", (3, 3), (4, 4))]})
    assert (shown["summary"]["areas"], shown["summary"]["links"], shown["summary"]["islands"]) == (2, 2, 1)
    assert [(item["kind"], item["cost"], item["speed"]) for item in shown["areas"]] == [("mud", 3, 0.5), ("ice", 1, 1)]
    assert same(floor_of(shown["areas"][0]), Polygon(mud).difference(Polygon(ice)).union(Polygon(box(2, 7, 3, 8))))
    assert same(floor_of(shown["areas"][1]), Polygon(ice))
    assert shown["links"] == [link("hop", (3, 3, 0), (4, 4, 0), kind="", one_way=False),
                              link("warp", (1, 1, 0), (18, 8, 0), kind="teleport", one_way=True, seconds=0, cost=2)]
    assert shown["one_way"] == [{"points": raised(shelf, 0)}] and shown["up"] == "-z"
    assert floor_of(shown["floor"]).contains(Polygon(shelf))
    assert prowl.sight("shown", [((15, 2, 1), (15, 8, 1))], "xz") == [True]


def test_a_map_with_none_of_them_says_so(prowl):
    shown = prowl.get("/v1/maps/open-xy/mesh").json
    assert [shown[field] for field in ("links", "areas", "one_way", "up")] == [[], [], [], "+y"]


def test_an_area_inside_a_wall_or_under_later_areas_is_left_out(prowl):
    areas = [area(box(1, 0, 2, 1), kind="walled"), area(box(0, 0, 1, 1), kind="hidden"), area(box(-1, -1, 1, 2))]
    assert [item["kind"] for item in mesh(prowl, {**grid(".#", plane="xz"), "areas": areas})["areas"]] == [""]


def test_a_legend_names_cells(prowl):
    legend = {"m": {"kind": "mud", "cost": 2}, "≈": {"kind": "water", "see_through": True}, "-": {"one_way": True},
              "H": {"kind": "ladder"}, "T": {"kind": "ladder", "one_way": True}, "🌼": {}, "u": {"kind": "unused"}}
    shown = mesh(prowl, {**grid("≈≈m🌼#", "--T.-", "..H.-", legend=legend, cell=2), "up": "-y",
                         "areas": [{"points": outline(box(5, 0, 7, 1)), "kind": "oil"}]})
    shapes = {item["kind"]: floor_of(item, "xy") for item in shown["areas"]}
    assert list(shapes) == ["mud", "water", "ladder", "oil"] and shown["up"] == "-y"
    assert same(shapes["mud"], Polygon(box(4, 0, 6, 2)).difference(shapes["oil"])) and shapes["oil"].area == 2
    assert same(shapes["water"], Polygon(box(0, 0, 4, 2)))
    assert same(shapes["water"], floor_of(shown["see_through"], "xy"))
    assert same(shapes["ladder"], Polygon(box(4, 2, 6, 6)))
    assert [[ground(point) for point in item["points"]] for item in shown["one_way"]] == [
        box(0, 2, 6, 4), box(8, 2, 10, 4), box(8, 4, 10, 6)]


def test_an_area_and_a_links_ends_are_on_the_storeys_at_their_heights(prowl):
    links = [link("ladder", (5, 5, 0.3), (5, 5, 4.3)), link("edge", (-0.5, 5, 4), (1, 5, 0))]
    shown = mesh(prowl, navmesh(HOUSE, areas=[{"points": raised(box(1, 1, 3, 3), 4.2), "kind": "rug"}], links=links))
    assert {point["y"] for point in shown["areas"][0]["vertices"]} == {4} and floor_of(shown["areas"][0]).area == 4
    edge, ladder = shown["links"]
    assert (ladder["from"]["y"], ladder["to"]["y"]) == (0, 4)
    assert edge["from"] == pytest.approx({"x": 0, "y": 4, "z": 5}, abs=1e-5)


def test_the_picture_shows_them_and_a_users_text_stays_text(prowl):
    text = "</title><script>&"
    prowl.store("maps", "drawn", {
        "plane": "xz", "areas": [area(box(0, 0, 2, 2), kind=text, cost=2)],
        "obstacles": [area(box(4, 0, 9, 1), one_way=True)],
        "links": [link(text, (0, 0), (20, 3), kind="jump", one_way=True), link("both", (1, 1), (2, 5))]})
    paths = ElementTree.fromstring(prowl.get("/v1/maps/drawn/mesh?format=svg").body).iter(f"{SVG}path")
    assert [(path.get("class"), path[0].text, path.get("d").count("M")) for path in paths if len(path)] == [
        ("area", f"{text}: cost 2, speed 1", 2), ("one-way", "one-way platform", 1),
        ("link", f"{text} (jump)", 2), ("link", "both", 3)]
    assert prowl.get("/v1/maps/drawn/mesh").json["summary"]["size"] == {"x": 20, "y": 0, "z": 5}


LINE = [(1, 1), (2, 2), (3, 3)]


@pytest.mark.parametrize("name", GROUNDS)
@pytest.mark.parametrize("fields, pointer, code", [
    ({"areas": [area(box(1, 1, 2, 2)), area(LINE)]}, "/areas/1/points", "no_area"),
    ({"obstacles": [area(box(1, 1, 2, 2), one_way=True), area(LINE)]}, "/obstacles/1/points", "no_area"),
    ({"obstacles": [area(LINE, one_way=True)]}, "/obstacles/0/points", "no_area"),
    ({"doors": [area(LINE, id="thin")]}, "/doors/0/points", "no_area"),
    ({"links": [link("a", (1, 1), (2, 2)), link("b", (3, 3, 0), (3, 3, 0.2))]}, "/links/1", "no_length"),
    ({"obstacles": [area(box(4, 1, 14, 9))], "links": [link("a", (9, 5), (2, 2))]}, "/links/0/from", "off_floor"),
    ({"obstacles": [area(box(4, 1, 14, 9), see_through=True)], "links": [link("a", (2, 2), (9, 5))]},
     "/links/0/to", "off_floor")])
def test_bad_geometry_is_refused_at_its_place(prowl, name, fields, pointer, code):
    assert refusals(prowl, {**GROUNDS[name], **fields}) == [(pointer, code)]


@pytest.mark.parametrize("name", [name for name in GROUNDS if name != "endless"])
def test_a_link_that_leaves_the_map_is_named(prowl, name):
    error = prowl.put("/v1/maps/bad", {**GROUNDS[name], "links": [link("leap", (2, 2), (30, 5.5))]}).error()
    assert error["detail"] == 'the link "leap" has its "to" end at x 30, z 5.5, which is in a wall or off the map'


@pytest.mark.parametrize("fields, pointer, code", [
    ({"areas": [area(box(1, 1, 2, 2), cost=0.5)]}, "/areas/0/cost", "out_of_range"),
    ({"areas": [area(box(1, 1, 2, 2), speed=0)]}, "/areas/0/speed", "out_of_range"),
    ({"areas": [area(LINE[:2])]}, "/areas/0/points", "no_area"),
    ({"links": [link("a", (1, 1), (2, 2), seconds=-1)]}, "/links/0/seconds", "out_of_range"),
    ({"links": [link("a", (1, 1), (2, 2))] * 2}, "/links/1/id", "duplicate"),
    ({"links": [link("a", (1, 1), (2, 2))], "doors": [area(box(1, 1, 2, 2), id="a")]}, "/links/0/id", "duplicate"),
    ({"up": "down"}, "/up", "unknown_word"),
    ({"up": "+z", "plane": "xy"}, "/up", "conflict"),
    ({**GROUNDS["level"], **GROUNDS["grid"]}, "/level", "conflict"),
    (level([FLOOR], level={"indices": [0, 1, 9]}), "/level/indices/2", "out_of_range"),
    (level([FLOOR], level={"drop_height": -1}), "/level/drop_height", "out_of_range"),
    (level([FLOOR[::-1]]), "/level", "no_floor"),
    (grid("..", legend={"#": {"kind": "hedge"}}), "/grid/legend/#", "bad_cell"),
    (grid("..", legend={"mm": {"kind": "mud"}}), "/grid/legend/mm", "bad_cell"),
    (grid("..", legend={"": {}}), "/grid/legend/", "bad_cell"),
    (grid(".m", legend={"m": "mud"}), "/grid/legend/m", "wrong_type"),
    (grid(".m", legend={"m": {"see_through": True, "one_way": True}}), "/grid/legend/m", "conflict"),
    (grid("é.", "éé.", legend={"é": {}}), "/grid/rows/1", "ragged_rows"),
    (grid("..", legend={chr(256 + i): {} for i in range(256)}), "/grid/legend", "limit"),
    (grid(*["-." * 250] * 401, legend={"-": {"one_way": True}}), "", "limit")])
def test_a_bad_field_is_refused_at_its_place(prowl, fields, pointer, code):
    assert refusals(prowl, {"plane": "xz", **fields}) == [(pointer, code)]


@pytest.mark.parametrize("field", ["areas", "links"])
def test_the_limit_on_areas_and_on_links(prowl, field):
    items = [area(LINE[:2] + [(5, 0)])] * 100_001 if field == "areas" else [
        link(str(i), (0, 0), (1, 1)) for i in range(100_001)]
    assert refusals(prowl, {"plane": "xz", field: items}) == [(f"/{field}", "limit")]


def test_an_unknown_cell_lists_the_legends_characters(prowl):
    error = prowl.put("/v1/maps/bad", grid("≈.x", legend={"≈": {}, "m": {}})).error()
    assert error["detail"] == 'column 3: unknown cell "x"; a row holds ".", "#", "~", "≈" and "m"'


def test_a_level_in_json_bakes_as_the_same_obj_does(prowl):
    shown = mesh(prowl, level(ROOMS, level={"radius": 0.3}))
    assert same(floor_of(shown["floor"]), floor_of(mesh_of(prowl, obj(ROOMS), "level-obj", radius=0.3)["floor"]))
    on_xy = {"vertices": outline(box(0, 0, 9, 9)), "indices": [0, 1, 2, 0, 2, 3]}
    assert mesh(prowl, {"plane": "xy", "level": on_xy})["summary"]["islands"] == 1


def test_a_door_that_fits_its_frame_seals_a_raw_level_and_keeps_bodies_a_radius_away(prowl):
    prowl.store("maps", "rooms", level(ROOMS, doors=[area(box(9.95, 3, 10.05, 7), id="gate")]))
    assert prowl.routes("rooms", ACROSS, plane="xz")[0]["length"] == 16
    route, = prowl.ask("rooms", "routes", ACROSS, "xz", closed_doors=["gate"])["routes"]
    assert route["status"] == "partial" and route["points"][-1]["x"] == pytest.approx(9.45, abs=1e-3)
    along_the_frame = [((2, 3.05, 1), (18, 3.05, 1))]
    assert [prowl.ask("rooms", "sight", along_the_frame, "xz", closed_doors=closed)["visible"]
            for closed in ([], ["gate"])] == [[True], [False]]


def test_any_obstacle_on_a_raw_level_is_grown_by_the_radius(prowl):
    chance = random.Random(1)
    shapes = [[(8, 3), (12, 7), (12, 3), (8, 7)], [(8, 3), (12, 3), (12, 3), (10, 3.01)]]
    for _ in range(20):
        count, way = chance.randint(3, 9), chance.choice([-1, 1])
        shapes.append([(10 + (reach := chance.uniform(0.3, 3)) * math.cos(way * i * math.tau / count),
                        5 + reach * math.sin(way * i * math.tau / count)) for i in range(count)])
    for points in shapes:
        shown = mesh(prowl, level([FLOOR], obstacles=[area(points, see_through=True)]))
        grown, drawn = floor_of(shown["see_through"]), make_valid(Polygon(points))
        assert drawn.buffer(0.499).difference(grown).area < 1e-6 and drawn.buffer(0.76).contains(grown), points


def edge(start, end):
    return "".join(f"v {x} {height} {z}\n" for x, z, height in (start, end)) + "l -1 -2\n"


MARKED = "".join([
    "o Rooms\n", obj(ROOMS),
    "o prowl:door(Iron_gate).001\ng Cube_Material\n", obj(block(9.9, 3, 10.1, 7, 2.5)),
    "o Prowl:Area(mud,_Cost=3,_speed=0.5)_Plane\n", obj([slab(2, 2, 6, 4, 0.1), slab(2, 4, 4, 6, 0.1)]),
    "o prowl:obstacle(see_through)\n", obj(block(14, 2, 16, 3, 1)),
    "o prowl:link(kind=jump, one_way)\n", edge((8, 2, 0), (12, 2, 0)),
    "o prowl:link(link, seconds=2)\n", edge((8, 8, 0), (12, 8, 0))])


@pytest.mark.parametrize("file_format, margin", [("level-obj", 0.5), ("navmesh-obj", 0)])
def test_an_objs_named_objects_become_doors_areas_obstacles_and_links(prowl, file_format, margin):
    shown = mesh_of(prowl, MARKED, file_format)
    (door,), (mud,) = shown["doors"], shown["areas"]
    assert door["id"] == "Iron_gate" and floor_of(door).bounds[::2] == pytest.approx((9.9 - margin, 10.1 + margin))
    assert (mud["kind"], mud["cost"], mud["speed"], floor_of(mud).area) == ("mud", 3, 0.5, pytest.approx(12))
    assert same(floor_of(shown["see_through"]), Polygon(box(14 - margin, 2 - margin, 16 + margin, 3 + margin)))
    assert shown["links"] == [link("link", (8, 8, 0), (12, 8, 0), kind="", one_way=False, seconds=2),
                              link("link-2", (8, 2, 0), (12, 2, 0), kind="jump", one_way=True)]
    assert prowl.routes("meshed", [((7, 5), (13, 5))], plane="xz")[0]["length"] == 6
    assert mesh_of(prowl, "\ufeff" + MARKED.replace("\n", "\r\n"), file_format) == shown


def test_named_objects_follow_the_scale_and_the_axes_and_may_be_groups(prowl):
    text = "".join(["g prowl:link(a)\n", edge((1, 2, 0), (3, 4, 0)), "g floor\n", obj([FLOOR])])
    shown, = mesh_of(prowl, text, "navmesh-obj", scale=2, axes="-x,y,z")["links"]
    assert (ground(shown["from"], "xz"), ground(shown["to"], "xz")) == ((-2, 4), (-6, 8))


@pytest.mark.parametrize("name", ["door", "Door(gate)", "prowl:door", "prowl:door.001", "my_prowl:door(gate)"])
def test_any_other_object_is_still_solid(prowl, name):
    crate = obj(block(4, 4, 6, 6, 3))
    assert mesh_of(prowl, f"{obj([FLOOR])}o {name}\n{crate}l 1 x\n", "level-obj") == mesh_of(
        prowl, obj([FLOOR]) + crate, "level-obj")


BOX = obj(block(4, 4, 6, 6, 2))
BAD_NAMES = [
    ("prowl:dor(a)", BOX, "unknown_word", 'did you mean "door"'),
    ("prowl:area(mud, cots=2)", BOX, "unknown_field", 'did you mean "cost"'),
    ("prowl:area(mud, cost=0)", BOX, "out_of_range", "at least 1"),
    ("prowl:area(mud, cost=inf)", BOX, "wrong_type", "must be a number"),
    ("prowl:area(mud", BOX, "syntax", "closing parenthesis"),
    ("prowl:door(a)", obj([block(4, 4, 6, 6, 2)[2]]), "no_area", "seen from above"),
    ("prowl:door(a)", "", "no_area", "seen from above"),
    ("prowl:link(a)", BOX, "no_length", "two vertices"),
    ("prowl:link(a)", edge((1, 1, 0), (40, 1, 0)), "off_floor", 'its "to" end at x 40, z 1')]


@pytest.mark.parametrize("name, body, code, words", BAD_NAMES, ids=[row[0] for row in BAD_NAMES])
def test_a_bad_named_object_is_refused_by_its_name_and_line(prowl, name, body, code, words):
    error = prowl.put("/v1/maps/bad?format=level-obj", f"{obj([FLOOR])}o {name}\n{body}").error()
    assert error["code"] == code and all(text in error["detail"] for text in (name, "line 6", words)), error


def test_named_objects_cannot_share_an_id_and_their_names_are_utf8(prowl):
    twice = f"{obj([FLOOR])}o prowl:door(a)\n{BOX}o prowl:door(a).001\n{BOX}"
    assert prowl.put("/v1/maps/bad?format=level-obj", twice).error()["code"] == "duplicate"
    latin = twice.replace("(a)\n", "(é)\n").encode("latin-1")
    assert "UTF-8" in prowl.put("/v1/maps/bad?format=level-obj", latin).error()["detail"]
