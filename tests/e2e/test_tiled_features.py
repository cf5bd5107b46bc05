"""Links, areas, ladders and one-way obstacles in Tiled maps."""

import json
import random
import shutil

import pytest
from service import DATA, SEEDS, ground
from shapely.geometry import Point, Polygon, box
from shapely.ops import unary_union
from test_commands import succeed, write
from test_tiled import picture, put, real_file, upload
from tiled_floors import cells_in_json
from tiled_maps import (ACROSS, COLLIDES, as_json, as_xml, chunked_layer, group, level, object_layer, polygon, polyline,
                        rectangle, tile, tile_layer, tileset)


def properties(**values):
    types = {bool: "bool", int: "int", float: "float", str: "string"}
    return [{"name": name, "type": types[type(value)], "value": value} for name, value in values.items()]


def pointer(target, name="other end"):
    return [{"name": name, "type": "object", "value": target}]


def point(x, y, **fields):
    return {"x": x, "y": y, "point": True, **fields}


SQUARE, TOP_HALF = rectangle(0, 0, 16, 16), rectangle(0, 0, 16, 8)
# Empty, bare, solid, a ladder with a narrow shape, a half-high ledge, mud, water, a pad, and a wall that is one-way.
LETTERS = ".b#H-mwTo"
TILES = tileset(tile(1, SQUARE), tile(2, rectangle(6, 2, 4, 12), type="Ladder"), tile(3, TOP_HALF, type="one_way"),
                tile(4, type="area", properties=properties(kind="mud", cost=3, speed=0.5)),
                tile(5, type="area", properties=properties(kind="water")), tile(6, type="link"),
                tile(7, properties=COLLIDES + properties(one_way=True)))


def gids(text):
    return [[LETTERS.index(letter) for letter in row] for row in text.split()]


def layer(name, text, **fields):
    return tile_layer(name, gids(text), **fields)


GROUND = layer("Collision", "...... ...... ######")


def stage(*layers, **fields):
    return level(*layers, **{"size": (6, 3), "tilesets": [TILES], **fields})


@pytest.fixture(params=[as_xml, as_json], ids=["tmx", "json"])
def mesh(request, prowl):
    def of(value, **query):
        return prowl.get(f"/v1/maps/{upload(prowl, request.param(value), **query)}/mesh").json
    return of


def walls(prowl):
    return " ".join(picture(prowl, 6, 3))


def areas(mesh):
    """The ground of each kind, cost and speed."""
    found = {}
    for area in mesh["areas"]:
        corners = [ground(area["vertices"][index]) for index in area["indices"]]
        found.setdefault((area["kind"], area["cost"], area["speed"]), []).extend(
            Polygon(corners[i:i + 3]) for i in range(0, len(corners), 3))
    return {key: unary_union(triangles) for key, triangles in found.items() if triangles}


def area_boxes(mesh):
    assert all(shape.area == pytest.approx(shape.envelope.area) for shape in areas(mesh).values())
    return {key: shape.bounds for key, shape in areas(mesh).items()}


def one_way_boxes(mesh):
    return sorted(tuple(round(side, 2) for side in Polygon(map(ground, one["points"])).bounds)
                  for one in mesh["one_way"])


def links(mesh):
    return {link["id"]: (ground(link["from"]), ground(link["to"])) for link in mesh["links"]}


LADDER = {("ladder", 1, 1): (32, 0, 48, 32)}
RUNGS = "..#... ..#... ......"


@pytest.mark.parametrize("layers", [
    [layer("Ladders", RUNGS)], [layer("LADDER 2", RUNGS, visible=False)],
    [layer("Climb", RUNGS, **{"class": "ladder"})],
    [group("ladders", group("West", layer("Wood", RUNGS)))], [layer("Things", RUNGS.replace("#", "H"))],
    [object_layer("Ladders", rectangle(32, 0, 16, 32), point(5, 5), {**SQUARE, "text": {"text": "a note"}})],
    [object_layer("Things", rectangle(22, 0, 16, 32, type="LADDER", name="east"), offsetx=10)],
    [object_layer("Things", polyline(40, 0, [(0, 0), (0, 32)], type="ladder"))],
    [object_layer("Things", rectangle(32, 32, 16, 32, gid=3))],
    [object_layer("Areas", rectangle(32, 0, 16, 32, properties=properties(kind="Ladder")))]])
def test_each_way_to_draw_a_ladder(prowl, mesh, layers):
    for ground_layer in (GROUND, layer("Platforms", "...... ...... ######")):
        result = mesh(stage(ground_layer, *layers))
        assert area_boxes(result) == LADDER and walls(prowl) == "...... ...... ######"
        assert result["up"] == "-y" and result["summary"]["layers"][0] == ground_layer["name"]
        assert len(result["summary"]["layers"]) == 2


@pytest.mark.parametrize("name", ["one way", "One-Way", "ONE_WAYS", "OneWayPlatforms", "One-way collision"])
def test_a_one_way_layer_has_a_platform_for_each_run_of_cells(prowl, mesh, name):
    result = mesh(stage(layer("A", "...... ...... ######"), layer(name, ".b#.b. .bb... ......")))
    assert one_way_boxes(result) == [(16, 0, 48, 16), (16, 16, 48, 32), (64, 0, 80, 16)]
    assert walls(prowl) == "...... ...... ######"


@pytest.mark.parametrize("name, query", [("Collision", {}), ("A", {}), ("A", {"walls": "A"}), ("A", {"shapes": "*"})])
def test_tiles_among_the_walls_are_features_by_their_class(prowl, mesh, name, query):
    result = mesh(stage(layer(name, "--H.o# .mH..# ######")), **query)
    assert walls(prowl) == ".....# .....# ######"
    assert one_way_boxes(result) == [(0, 0, 32, 8), (64, 0, 80, 16)]
    assert area_boxes(result) == {**LADDER, ("mud", 3, 0.5): (16, 16, 32, 32)}


def test_objects_among_the_walls_are_one_way_by_class_or_by_property(prowl, mesh):
    marked = properties(one_way=True)
    result = mesh(stage(object_layer("Collision", {**SQUARE, "type": "OneWay"}, rectangle(32, 0, 16, 16),
                                     rectangle(64, 0, 16, 16, properties=marked),
                                     polyline(0, 40, [(0, 0), (32, 0)], type="one_way")),
                        object_layer("Exits", rectangle(64, 32, 16, 16, properties=marked))))
    assert one_way_boxes(result) == [(0, 0, 16, 16), (0, 40, 32, 40), (64, 0, 80, 16)]
    assert walls(prowl) == "..#... ...... ......"


def test_a_level_may_have_only_one_way_platforms(mesh):
    assert one_way_boxes(mesh(stage(layer("A", "...... .--... ......")))) == [(16, 16, 48, 24)]


@pytest.mark.parametrize("layers, query", [
    ([layer("Collision areas", RUNGS)], {}), ([group("Area 1", layer("A", RUNGS))], {}),
    ([group("Areas", layer("Collision", RUNGS))], {}), ([layer("Ladders", RUNGS)], {"walls": "ladders"}),
    ([layer("One way", RUNGS)], {"shapes": "One way"}),
    ([layer("Collision", RUNGS), object_layer("Spawn areas", SQUARE), layer("Old", "Hm-TT. " * 3, visible=False)], {})])
def test_these_are_not_features(prowl, mesh, layers, query):
    result = mesh(stage(*layers), **query)
    assert walls(prowl) == RUNGS and result["areas"] == result["one_way"] == result["links"] == []


def test_an_area_takes_each_property_from_the_nearest_that_has_it(mesh):
    def at(column, **fields):
        return rectangle(16 * column, 0, 16, 16, **fields)
    result = mesh(stage(GROUND, group(
        "Areas",
        object_layer("Bog", at(0), at(1, name="Pond"), at(2, name="west", type="lava"),
                     at(3, name="x", type="area", properties=properties(Kind="ice", COST="2.5", speed=2)),
                     rectangle(64, 16, 16, 16, gid=5, properties=properties(speed=0.25)),
                     properties=properties(cost=4)),
        layer("Sand", "...... bb.... ......"), properties=properties(cost=9, speed=0.75))))
    assert area_boxes(result) == {
        ("Bog", 4, 0.75): (0, 0, 16, 16), ("Pond", 4, 0.75): (16, 0, 32, 16), ("lava", 4, 0.75): (32, 0, 48, 16),
        ("ice", 2.5, 2): (48, 0, 64, 16), ("mud", 3, 0.25): (64, 0, 80, 16), ("Sand", 9, 0.75): (0, 16, 32, 32)}


@pytest.mark.parametrize("seed", SEEDS)
def test_later_layers_cover_earlier_areas(prowl, seed):
    chance = random.Random(seed)
    is_infinite, layers, painted = seed % 3 == 0, [], []
    for number in range(5):
        shift = chance.choice([0, 0, 16, 5])
        if chance.random() < 0.25:
            x, y = chance.randrange(80), chance.randrange(30)
            layers.append(object_layer("Areas", rectangle(x, y, 30, 20, name=f"k{number}"), offsetx=shift))
            painted.append((f"k{number}", box(x + shift, y, x + shift + 30, y + 20)))
            continue
        rows = ["".join(chance.choices(".mwH", [5, 2, 2, 1], k=6)) for _ in range(3)]
        cells = [[gid and gid | chance.choice([0, ACROSS]) for gid in row] for row in gids(" ".join(rows))]
        layers.append(chunked_layer("A", {(0, 0): cells}, offsetx=shift) if is_infinite else
                      tile_layer("A", cells, offsetx=shift))
        painted += [({"m": "mud", "w": "water", "H": "ladder"}[letter],
                     box(16 * x + shift, 16 * y, 16 * x + shift + 16, 16 * y + 16))
                    for y, row in enumerate(rows) for x, letter in enumerate(row) if letter != "."]
    upload(prowl, as_json(stage(object_layer("Collision"), *layers, infinite=is_infinite)), scale=0.5)
    found = areas(prowl.get("/v1/maps/tiled/mesh").json)
    for _ in range(100):
        x, y = chance.uniform(0, 96), chance.uniform(0, 48)
        assert [kind for (kind, *_), shape in found.items() if shape.contains(Point(x / 2, y / 2))] == [
            kind for kind, shape in painted if shape.contains(Point(x, y))][-1:]


def test_a_map_may_have_more_kinds_of_area_tile_than_a_legend(mesh):
    tiles = tileset(*(tile(i, type="area", properties=properties(cost=i + 1)) for i in range(300)))
    result = mesh(level(object_layer("Collision"), tile_layer("A", [range(1, 301)]), size=(300, 1), tilesets=[tiles]))
    assert area_boxes(result) == {("", i + 1, 1): (16 * i, 0, 16 * i + 16, 16) for i in range(300)}


def test_each_way_to_draw_a_link(mesh):
    result = mesh(stage(
        GROUND, layer("Pads", "T..... .....T ......"),
        object_layer("Links", polyline(4, 4, [(0, 0), (9, -9), (20, 0)], id=1, name="gap", type="jump",
                                       properties=properties(one_way=True, seconds=0.5, cost=7)),
                     point(10, 10, id=2, properties=pointer(9)),
                     point(10, 20, id=3, name="portal", properties=pointer(4)),
                     point(30, 20, id=4, name="portal", properties=pointer(3)),
                     point(40, 20, id=5, properties=pointer(6, "to") + pointer(1, "lever")), point(50, 20, id=6),
                     rectangle(0, 0, 8, 8, id=7, name="to the next level"),
                     polyline(0, 0, [(60, 34), (70, 30)]), offsetx=2),
        object_layer("Things", rectangle(60, 0, 20, 10, id=9),
                     point(80, 20, id=10, type="Link", properties=pointer(9) + properties(kind="teleport"))),
    ), scale=0.5)
    assert links(result) == {
        "gap": ((3, 2), (13, 2)), "2": ((6, 5), (35, 2.5)), "portal": ((6, 10), (16, 10)), "5": ((21, 10), (26, 10)),
        "10": ((40, 10), (35, 2.5)), "link-0_0": ((31, 16), (36, 15)), "link-0_0-2": ((4, 4), (44, 12))}
    assert {link["id"]: (link["kind"], link["one_way"], link.get("seconds"), link.get("cost"))
            for link in result["links"] if link["kind"] or link["one_way"]} == {
        "gap": ("jump", True, 0.5, 7), "10": ("teleport", False, None, None)}


def in_things(**fields):
    return object_layer("Things", {"id": 7, "name": "it", **fields})


IT = 'the object "it" (id 7) in the layer "Things"'
LINE = polyline(8, 8, [(0, 0), (32, 0)], type="link")
BAD = {
    "an end in a wall": (in_things(**polyline(8, 8, [(0, 0), (0, 36)], type="link")), "off_floor", IT),
    "one end": (in_things(**point(8, 8, type="link", properties=pointer(0))), "required", IT),
    "a deleted end": (in_things(**point(8, 8, type="link", properties=pointer(99))), "unknown_object", IT),
    "two pointers": (in_things(**point(8, 8, type="link", properties=pointer(7, "a") + pointer(7))), "ambiguous", IT),
    "no length": (in_things(**point(8, 8, type="link", properties=pointer(7))), "no_length", IT),
    "bad seconds": (in_things(**LINE, properties=properties(seconds=-1)), "out_of_range", IT),
    "a bad flag": (in_things(**LINE, properties=properties(one_way="left")), "wrong_type", IT),
    "a far end": (in_things(**polyline(8, 8, [(0, 0), (1e9, 0)], type="link")), "limit", IT),
    "a template": (in_things(**LINE, template="a.tx"), "missing_template", "a.tx"),
    "a cheap area": (in_things(**SQUARE, type="area", properties=properties(cost=0.5)), "out_of_range", IT),
    "a flat area": (in_things(**polygon(0, 0, [(0, 0), (8, 8), (4, 4)], type="area")), "no_area", IT),
    "a point of a ladder": (in_things(**point(8, 8, type="ladder")), "no_area", IT),
    "a bad layer": (layer("Areas", "...... ..b... ......", properties=properties(speed="fast")), "wrong_type",
                    'the tile at column 2, row 1 in the layer "Areas"'),
    "three pads": (layer("Pads", ".T.T.T ...... ......"), "wrong_size", 'column 1, row 0 in the layer "Pads"'),
    "corrupt cells": ({**layer("Ladders", RUNGS), "data": [1, 2]}, "wrong_size", '"Ladders"'),
}


def restore(service, value):
    """Stores the map as one that a store has accepted before."""
    service.post("/v1/bundle", {"bundle": 1, "maps": [{"id": "tiled", "format": "tiled", "lines": [as_xml(value)]}]}
                 ).expect(200)
    return service.get("/v1/maps/tiled/mesh").json


@pytest.mark.parametrize("case", BAD)
def test_a_bad_feature_is_refused_by_name_but_skipped_in_a_stored_map(prowl, case):
    bad, code, place = BAD[case]
    value = stage(GROUND, bad, layer("Ladder", RUNGS))
    for text in (as_xml(value), as_json(value)):
        error = put(prowl, text).error()
        assert error["code"] == code and place in error["detail"], error
    stored = restore(prowl, value)
    assert area_boxes(stored) == LADDER and stored["links"] == [] and walls(prowl) == "...... ...... ######"


def test_a_link_may_not_have_the_name_of_a_door(prowl):
    value = stage(GROUND, object_layer("Doors", {**SQUARE, "type": "door", "name": "it"}), in_things(**LINE))
    error = put(prowl, as_xml(value)).error()
    assert error["code"] == "duplicate" and IT in error["detail"]
    assert list(links(restore(prowl, value))) == ["7"]


def test_a_stored_map_keeps_the_walls_that_cannot_be_features(prowl):
    restore(prowl, stage(object_layer("Collision", {**SQUARE, "type": "link"})))
    assert walls(prowl) == "#..... ...... ......"
    restore(prowl, stage(layer("Ladders", RUNGS)))
    assert walls(prowl) == RUNGS
    restore(prowl, stage(layer("One way collision", RUNGS), layer("A", RUNGS),
                         tilesets=[{"firstgid": 1, "source": "a.tsx"}]))
    assert walls(prowl) == RUNGS


def test_import_prints_the_counts(fresh, tmp_path):
    file = write(tmp_path, {"a.tmx": as_xml(stage(GROUND, layer("A", "T.m..T ..H... ......")))}) / "a.tmx"
    assert "0 doors, 1 link, 2 areas; from Collision, A" in succeed("import", file, "--url", fresh.url)


def test_a_real_platformer_has_its_platforms_slopes_and_ladder(fresh, tmp_path):
    value = json.loads(real_file("arcade/map_with_ladders.json"))
    shutil.copytree(DATA / "tiled" / "arcade", tmp_path / "arcade", copy_function=shutil.copyfile)
    (tmp_path / "arcade").chmod(0o755)
    write(tmp_path / "arcade",
          {"map_with_ladders.json.params": {"walls": "Platforms", "shapes": "Platforms", "scale": 1 / 128}})
    succeed("import", tmp_path / "arcade" / "map_with_ladders.json", "--url", fresh.url)
    result = fresh.get("/v1/maps/map_with_ladders/mesh").json
    assert area_boxes(result) == {("ladder", 1, 1): (13, 1, 14, 7)}
    assert result["one_way"] == result["links"] == [] and result["summary"]["layers"] == ["Platforms", "Ladders"]
    platforms = cells_in_json(value["layers"][0])
    slopes = sum(gid in (15, 16) for gid in platforms)
    assert result["summary"]["walkable_area"] == pytest.approx(platforms.count(0) + slopes / 2, abs=0.1)
