"""Which of a Tiled map's layers are its walls, when no one has said: the plain cases, and those that are a guess."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest
from match import monster
from service import DATA, ROOT, run_prowl, wait_for
from test_commands import fail, succeed, write
from test_tiled import picture, put, real_file, upload
from tiled_floors import cells_in_json
from tiled_maps import (COLLIDES, as_json, as_xml, chunked_layer, group, level, object_layer, polygon, rectangle, tile,
                        tile_layer, tileset)

SQUARE, SPOT = rectangle(0, 0, 16, 16), rectangle(4, 4, 8, 8)
NEVER = [{**COLLIDES[0], "value": False}]
# Empty, bare, square, slope, spot, "collides", a false "collides" with a shape and without, and a coin.
LETTERS = ".b#/oCnpc"
TILES = tileset(tile(1, SQUARE), tile(2, polygon(0, 0, [(0, 16), (16, -2), (16, 16)])), tile(3, SPOT),
                tile(4, properties=COLLIDES), tile(5, SPOT, properties=NEVER), tile(6, properties=NEVER),
                tile(7, SPOT, type="Coin"))
FLOOR = "bbbbbb bbbbbb bbbbbb"


def gids(text):
    return [[LETTERS.index(letter) for letter in row] for row in text.split()]


def layer(name, text, **fields):
    return tile_layer(name, gids(text), **fields)


def stage(*layers, **fields):
    return level(*layers, **{"size": (6, 3), "tilesets": [TILES], **fields})


def walls(prowl):
    return " ".join(picture(prowl, 6, 3))


SLOPED = stage(layer("Layer 1", "...... .../b. bbbbbb"), layer("Layer 2", ".o.... ...... ......"))
SHAPES_OF_SLOPED = ".#.... ...#.. ......"

PLAIN = {
    "one layer of floor and walls": ([layer("A", "oooooo obbbbo oooooo")], "###### #....# ######"),
    "a fenced floor in a void": ([layer("A", ".oooo. .obbo. .oooo.")], ".####. .#..#. .####."),
    "only the surface is shaped": ([layer("A", "...... ooo/oo bbbbbb")], "...... ###### ......"),
    "grass among square tiles": ([layer("A", "...... .b./.. ######")], "...... ...#.. ######"),
    "collides, among bare tiles": ([layer("A", "...... bbbbC. ......")], "...... ....#. ......"),
    "tiles said to be passable": ([layer("A", "...... ppppo. ......")], "...... ....#. ......"),
    "outlines on a floor": ([layer("A", FLOOR), layer("B", "...... .o..o. ......")], "...... .#..#. ......"),
    "trunks under leaves": ([layer("A", "#bbbbb bbbbbb bbbbbb"), layer("Trees", "..b.b. ..o.o. ......")],
                            "#..... ..#.#. ......"),
    "bare decoration": ([layer("A", "...... ...... ..##.."), layer("TopDecor", "bbbbbb ...... ......")],
                        "...... ...... ..##.."),
    "paths beside named walls": ([layer("A", "...... bbbbbb ......"), layer("Walls", "o..... ...... ......")],
                                 "#..... ...... ......"),
    "hidden coins, and wallpaper": ([layer("A", "#..... ...... ......"), layer("Wallpaper", FLOOR),
                                     layer("Coins", "..cc.. ...... ......", visible=False)], "#..... ...... ......"),
    "collision over the shapes": ([layer("Walls", "###... ...... ......"), layer("Coins", "...... ..oo.. ......"),
                                   layer("Collision", "bb.... ...... ......")], "##.... ...... ......"),
    "objects over the shapes": ([layer("A", "CC.... ...... ......"),
                                 object_layer("B", rectangle(64, 32, 16, 16, gid=4)),
                                 object_layer("Collision", rectangle(0, 0, 32, 16), rectangle(66, 20, 12, 12))],
                                "##.... ....#. ......"),
    "an open room": ([layer("A", FLOOR), object_layer("Collision")], "...... ...... ......"),
}

UNCLEAR = {
    "a slope among bare tiles": (SLOPED, '"Layer 1" has collision shapes or "collides" on only 1 of its 8'),
    "most tiles have outlines": (stage(layer("A", "...... ...... oooo/b")), "only 5 of its 6"),
    "a crate among bare tiles": (stage(layer("A", "...... ..#... bbbbbb")), "only 1 of its 7"),
    "platforms named like props": (stage(layer("Rocks", "...... ..#... bbbbbb")), "only 1 of its 7"),
    "in chunks": (stage(chunked_layer("A", {(0, 0): gids("... /bb")}), infinite=True), "only 1 of its 3"),
    "as objects": (stage(object_layer("A", *[rectangle(0, 16, 16, 16, gid=gid) for gid in (1, 1, 3)])), "only 1 of"),
    "spikes among platforms": (stage(layer("PLATFORMS", "...... ..C... bbbbbb")), "only 1 of its 7"),
    "bare ground, shaped crates": (stage(layer("Boden", "...... ...... bbbbbb"), layer("B", "...... ..#... ......")),
                                   '"Boden" has no tile with collision shapes'),
    "bare walls": (stage(layer("A", "C..... ...... ......"), group("Walls", layer("B", "..b... ...... ......"))),
                   '"B" seems to be walls'),
    "hidden walls": (stage(layer("A", "C..... ...... ......"), layer("solid", "..#... ...... ......", visible=False)),
                     "is hidden"),
    "drawn walls": (stage(layer("A", "C..... ...... ......"), object_layer("Obstacles", SQUARE)), "seems to be walls"),
    "a layer that collides": (stage(layer("A", "C..... ...... ......"),
                                    layer("B", "..b... ...... ......", properties=COLLIDES)), '"B" seems to be walls'),
    "coins": (stage(layer("A", FLOOR), layer("Coins", "..o... ...... ......")), '"Coins" has tiles whose collision'),
    "coins by another name": (stage(layer("A", "...... ...... ######"), layer("Münzen", "..o... ...... ......")),
                              '"Münzen" has tiles whose collision shapes may be only hit boxes'),
    "square ladders": (stage(layer("A", "...... ...... ######"), layer("Old ladder", "..#... ..#... ......")), "Old"),
    "no collision": (stage(layer("A", "...... ...... ######"), layer("No collision", "..#... ...... ......")), "hit"),
    "a coin's class": (stage(layer("A", "..c... ...... ######")), "whose class"),
    "an object's class": (stage(object_layer("A", rectangle(0, 16, 16, 16, gid=2, type="pickup"))), "whose class"),
    "a false collides": (stage(layer("A", "..n... ...... CCCCCC")), 'false "collides"'),
    "empty collision, shapes": (stage(layer("A", "...... ...... ######"), object_layer("Collision")), "6 of those 6"),
    "empty collision, collides": (stage(layer("A", "C..... ...... ......"), layer("Collision", "...... " * 3)), "1 of"),
    "only a door in collision": (stage(layer("Walls", FLOOR), object_layer("Collision", {**SQUARE, "type": "door"})),
                                 '"Walls" seems to be walls, but the layers named like "collision" have none'),
    "empty collision, no tileset": (stage(layer("A", FLOOR), object_layer("Collision"),
                                          tilesets=[{"firstgid": 1, "source": "a.tsx"}]), "tileset is not in the map"),
    "collision beside the shapes": (stage(layer("A", "...... ...... CCCCCC"),
                                          object_layer("Colliders", rectangle(0, 16, 16, 32))), "5 of those 6"),
}


@pytest.mark.parametrize("text_of", [as_xml, as_json])
@pytest.mark.parametrize("name", PLAIN)
def test_a_map_whose_walls_are_plain_needs_no_parameter(prowl, text_of, name):
    layers, rows = PLAIN[name]
    upload(prowl, text_of(stage(*layers), "zlib"))
    assert walls(prowl) == rows


@pytest.mark.parametrize("text_of", [as_xml, as_json])
@pytest.mark.parametrize("name", UNCLEAR)
def test_a_guess_is_refused_with_its_cause_and_the_layers_until_one_is_chosen(prowl, text_of, name):
    value, cause = UNCLEAR[name]
    error, = put(prowl, text_of(value)).errors()
    assert error["code"] == "unclear_walls" and cause in error["detail"]
    advice, _, listed = error["detail"].partition("its layers are ")
    assert all(word in advice for word in ('"walls"', '"shapes"', "query", ".params"))
    assert all(f'"{one["name"]}"' in listed for one in value["layers"])
    put(prowl, text_of(value), walls=value["layers"][-1]["name"], dry_run="true").expect(200, 201)


@pytest.mark.parametrize("chosen, rows", [
    ({"walls": "layer 1"}, "...... ...##. ######"), ({"shapes": "*"}, SHAPES_OF_SLOPED),
    ({"shapes": "LAYER 2"}, ".#.... ...... ......"),
    ({"walls": "Layer 1", "shapes": "Layer 2"}, ".#.... ...##. ######")])
def test_walls_and_shapes_choose_layers(prowl, chosen, rows):
    upload(prowl, as_xml(SLOPED), **chosen)
    assert walls(prowl) == rows


def test_on_a_layer_in_both_a_tile_keeps_its_shapes_and_a_false_collides_is_heeded(prowl):
    things = object_layer("B", *[rectangle(x, 16, 16, 16, gid=gid) for x, gid in [(48, 1), (64, 4), (80, 6)]],
                          rectangle(96, 0, 16, 16))
    text = as_json(stage(group("All", layer("A", "bon...."), things, visible=False), object_layer("Collision", SQUARE),
                         size=(7, 1)))
    for chosen, rows in [({"walls": "All", "shapes": "All"}, ["####........####........####",
                                                              "####.##.....####.##.....####"]),
                         ({"shapes": "All"}, ["." * 28, ".....##..........##........."])]:
        upload(prowl, text, **chosen)
        assert picture(prowl, 28, 2, 4) == rows
    assert put(prowl, text, shapes="Collision").error()["code"] == "no_walls"
    assert put(prowl, text, shapes="Al").error()["detail"].startswith('"shapes" names "Al", which the map lacks')


@pytest.mark.parametrize("name, count", [("level_1", 130), ("map_with_ladders", 50)])
def test_a_real_platformer_is_refused_until_its_platforms_are_chosen(fresh, tmp_path, name, count):
    value = json.loads(real_file(f"arcade/{name}.json"))
    for part in (DATA / "tiled" / "arcade").iterdir():
        shutil.copyfile(part, tmp_path / part.name)
    file = tmp_path / f"{name}.json"
    for said in (fail("import", file, "--url", fresh.url), fail("check", file)):
        assert '{"walls": "Platforms"}' in said and all(f'"{one["name"]}"' in said for one in value["layers"])
    fresh.get(f"/v1/maps/{name}").expect(404)
    assert '"Platforms", ' in put(fresh, file.read_bytes()).error()["detail"]
    write(file.parent, {f"{name}.json.params": {"walls": "Platforms"}})
    succeed("import", file, "--url", fresh.url)
    platforms = cells_in_json(value["layers"][0])
    middles = [((at % value["width"] + 0.5) * 128, (at // value["width"] + 0.5) * 128) for at in range(len(platforms))]
    seen = fresh.sight(name, [(middle, middle) for middle in middles])
    assert seen == [gid == 0 for gid in platforms] and seen.count(False) == count


def bundle_of(**fields):
    return {"bundle": 1, "maps": [{"id": "tiled", "format": "tiled", "lines": [as_xml(SLOPED)], **fields}]}


def test_a_bundle_goes_back_in_and_its_map_loads_with_its_walls_ever_after(fresh, serve, tmp_path):
    assert fresh.post("/v1/bundle", bundle_of(strict=True)).error()["code"] == "unclear_walls"
    fresh.post("/v1/bundle", bundle_of()).expect(200)
    revision = fresh.revision()
    fresh.stop()
    fresh.start()
    replica = serve("--follow", fresh.url)
    wait_for(lambda: replica.get("/v1/maps/tiled").status == 200)
    assert walls(fresh) == walls(replica) == SHAPES_OF_SLOPED
    (tmp_path / "all.json").write_bytes(fresh.get("/v1/bundle").body)
    other = serve()
    succeed("import", tmp_path / "all.json", "--url", other.url)
    assert walls(other) == SHAPES_OF_SLOPED
    upload(fresh, as_xml(SLOPED), walls="Layer 1")
    fresh.post(f"/v1/maps/tiled/revisions/{revision}/restore", "").expect(200)
    assert walls(fresh) == SHAPES_OF_SLOPED


def test_a_map_in_a_database_of_format_1_keeps_its_walls(fresh):
    fresh.stop()
    fresh.database.unlink()
    with closing(sqlite3.connect(fresh.database)) as database:
        database.executescript((ROOT / "tests" / "fixtures" / "database-1.sql").read_text())
        database.execute("INSERT INTO revisions (kind, id, revision, format, parameters, body) "
                         "VALUES ('maps', 'tiled', 9, 'tiled', '{}', ?)", [as_xml(SLOPED).encode()])
        database.commit()
    fresh.start()
    assert walls(fresh) == SHAPES_OF_SLOPED


def test_a_file_that_the_store_has_already_is_no_new_save(fresh, tmp_path):
    fresh.post("/v1/bundle", bundle_of()).expect(200)
    file = write(tmp_path, {"tiled.tmx": as_xml(SLOPED)}) / "tiled.tmx"
    assert "0 changes" in succeed("import", file, "--url", fresh.url)


def test_a_designers_folder_is_refused_however_it_is_laid_out(fresh, tmp_path):
    store, monsters = ("--url", fresh.url), {"monsters/statue.json": monster({"do": "idle"})}
    linked = {**SLOPED, "tilesets": [{"firstgid": 1, "source": "a.tsx"}]}
    for number, files in enumerate([
            {"maps/tiled.tmx": as_xml(SLOPED)}, {"maps/tiled.json": as_json(SLOPED), **monsters},
            {"maps/tiled.tmx": as_xml(SLOPED), **monsters},
            {"maps/tiled.tmx": as_xml(linked), "maps/a.tsx": as_xml(TILES, tag="tileset"), **monsters}]):
        assert "walls are unclear" in fail("import", write(tmp_path / str(number), files), *store)


def test_a_folders_record_tells_an_exported_map_from_one_that_was_added_or_edited(fresh, serve, tmp_path):
    fresh.post("/v1/bundle", bundle_of()).expect(200)
    design, other = tmp_path / "design", serve()
    succeed("export", design, "--url", fresh.url)
    assert run_prowl("check", design).returncode == 0
    result = run_prowl("import", design, "--url", other.url)
    assert result.returncode == 0 and "walls are unclear" in result.stderr
    assert walls(other) == SHAPES_OF_SLOPED
    before = fresh.revision()
    write(design, {"maps/added.tmx": as_xml(SLOPED)})
    assert "added.tmx: /: the map's walls are unclear" in fail("import", design, "--url", fresh.url)
    (design / "maps" / "added.tmx").unlink()
    write(design, {"maps/tiled.tmx": as_xml(SLOPED, "zlib")})
    assert "tiled.tmx: /: the map's walls are unclear" in fail("import", design, "--url", fresh.url)
    assert fresh.revision() == before
