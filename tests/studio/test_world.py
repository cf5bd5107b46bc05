"""The World tab: what is done on its canvas ends up in the store."""

import json

import pytest
import tiled_maps as tiled
from held_saves import hold_saves, let_save_go
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from service import ground, vector

MARKUP = "<img src=x><b>bold</b>"

# Converts a ground point to screen pixels with the page's own camera, and reads the colour there.
PIXEL_OF = """
const [x, y, done] = arguments;
import("./studio/world/state.js").then(({viewport}) => requestAnimationFrame(() => requestAnimationFrame(() => {
    const pixel = viewport.toPixel({x, y}), {left, top} = viewport.canvas.getBoundingClientRect();
    done([left + pixel.x, top + pixel.y, [...viewport.ctx.getImageData(pixel.x, pixel.y, 1, 1).data]]);
})));
"""


def outline(*corners, plane="xy"):
    return [vector(corner, plane) for corner in corners]


def box(left, top, right, bottom, plane="xy"):
    return outline((left, top), (right, top), (right, bottom), (left, bottom), plane=plane)


def yard(plane="xy", gate="gate"):
    """A map that a wall cuts in two, but for a gate along the top."""
    return {"plane": plane, "bounds": box(0, 0, 20, 12, plane), "obstacles": [{"points": box(8, 3, 12, 12, plane)}],
            "doors": [{"id": gate, "points": box(9, 0, 10, 3, plane)}]}


def town(layer="Collision", door="gate"):
    return tiled.level(tiled.tile_layer(layer, ["....#.....", "....#.....", "..........", "....#....."]),
                       tiled.object_layer("Things", tiled.rectangle(64, 32, 16, 16, type="door", name=door, id=1)),
                       size=(10, 4))


class World:
    """Drives the World tab's canvas in ground coordinates."""

    def __init__(self, studio):
        self.studio, self.service = studio, studio.service

    def open(self, route):
        self.studio.open(f"world/{route}")
        self.shows(route)
        return self

    def shows(self, route):
        self.route = route
        self.studio.until(lambda: self.studio.text(".world-toolbar h2") == route.split("/")[1])
        self.studio.see("grid", ".world-status")
        self.studio.find(".world-inspector .section")

    def pixel(self, place):
        return [round(part) for part in self.studio.driver.execute_async_script(PIXEL_OF, *place)[:2]]

    def colour(self, place):
        return self.studio.driver.execute_async_script(PIXEL_OF, *place)[2]

    def drag(self, *places):
        actions = ActionBuilder(self.studio.driver, duration=0)
        first, *rest = map(self.pixel, places)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for pixel in rest:
            actions.pointer_action.move_to_location(*pixel)
        actions.pointer_action.pointer_up()
        actions.perform()

    def click(self, *places):
        for place in places:
            self.drag(place)

    def type(self, *keys):
        self.studio.actions().send_keys(*keys).perform()

    def stored(self):
        return self.service.get(f"/v1/{self.route}").expect(200).json

    def save(self):
        self.studio.click("Save")
        self.studio.see("Revision", ".draft-status")
        return self.stored()

    def drop(self, name, content):
        file = self.studio.downloads / name
        file.write_bytes(content.encode())
        self.studio.drop_file(file)
        self.studio.see(name, "dialog")

    def listing(self, map_id):
        return next(item for item in self.service.get("/v1/maps").json["items"] if item["id"] == map_id)


@pytest.fixture
def world(studio):
    studio.service.store("maps", "yard", yard())
    return World(studio)


def places(vectors, plane="xy"):
    return [ground(each, plane) for each in vectors]


def test_it_opens_on_the_tank_battle_and_then_keeps_what_was_open(studio, world):
    studio.open("world")
    world.shows("encounters/battle-tank")
    studio.click("Open the map")
    world.shows("maps/tank-arena")
    studio.click("Balance")
    studio.until(lambda: not studio.all(".world-toolbar"))
    studio.click("World")
    world.shows("maps/tank-arena")


@pytest.mark.parametrize("plane", ["xy", "xz"])
def test_groups_and_targets_are_placed_dragged_and_played(studio, world, plane):
    world.service.store("maps", "yard", yard(plane))
    world.service.store("encounters", "ambush", {"map": "yard"})
    world.open("encounters/ambush").type("s", "g")
    world.click((15, 5))
    studio.choose("monster", "charger")
    studio.fill(studio.field("/groups/0/count"), "3")
    world.drag((15, 5), (16, 7))
    pixels_to_a_unit = (world.pixel((20, 0))[0] - world.pixel((0, 0))[0]) / 20
    world.drag((16 + 24 / pixels_to_a_unit, 7), (19, 7))
    for place in [(2, 2), (3, 8)]:
        world.type("t")
        world.click(place)
    world.click((2, 2))
    world.type(Keys.DELETE)
    studio.click("Save and play")
    studio.until(lambda: "#/play/ambush" in studio.driver.current_url)
    assert world.stored() == {
        "map": "yard", "groups": [{"monster": "charger", "count": 3, "spread": 3, "position": vector((16, 7), plane)}],
        "targets": [{"id": "player-2", "position": vector((3, 8), plane), "hp": 100}]}


def test_saving_a_map_tells_of_an_encounter_that_it_leaves_with_no_room(studio, world):
    world.service.store("maps", "pen", {"plane": "xy", "bounds": box(0, 0, 20, 12)})
    group = {"monster": "charger", "count": 200, "position": {"x": 2, "y": 2}}
    world.service.store("encounters", "herd", {"map": "pen", "groups": [group]})
    world.open("maps/pen").click((0, 9))
    world.drag((20, 12), (10, 6))
    world.save()
    studio.see("In the encounter herd", ".toasts")


def test_a_point_on_a_navmesh_takes_the_height_of_its_floor(world):
    ramp = outline((0, 0, 0), (20, 0, 10), (20, 12, 10), (0, 12, 0), plane="xz")
    world.service.store("maps", "ramp", {"plane": "xz", "navmesh": {"vertices": ramp, "indices": [0, 1, 2, 0, 2, 3]}})
    world.service.store("encounters", "climb", {"map": "ramp"})
    world.open("encounters/climb").type("s", "t")
    world.click((4, 6))
    assert world.save()["targets"][0]["position"] == {"x": 4, "y": 2, "z": 6}
    world.drag((4, 6), (14, 3))
    assert world.save()["targets"][0]["position"] == {"x": 14, "y": 7, "z": 3}


def test_a_path_is_edited_over_the_map_that_it_is_used_on(studio, world):
    points = [{"x": 4, "y": 6, "wait": 2}, {"x": 16, "y": 6}]
    world.service.store("paths", "beat", {"mode": "ping_pong", "points": points})
    world.service.store("encounters", "watch", {"map": "yard", "groups": [{"monster": "grunt", "path": "beat"}]})
    world.open("paths/beat")
    studio.fill(studio.control("Body radius"), "0")
    studio.see("14 units", ".route-length")
    world.click((1, 1))
    world.type("s", "p")
    world.click((10, 8), (18, 10))
    studio.see("Out of reach: point 3.")
    world.type(Keys.ESCAPE)
    world.click((10, 8))
    world.type(Keys.DELETE)
    studio.see("2 legs", ".route-length")
    assert "Out of reach" not in studio.text()
    world.drag((17, 8), (14, 10))
    world.drag((4, 6), (3, 9))
    assert world.save()["points"] == [{"x": 3, "y": 9, "wait": 2}, *outline((16, 6), (14, 10), (18, 10))]


def test_shapes_are_drawn_and_reshaped(studio, world):
    world.open("maps/yard").type("s", "b", "2")
    world.drag((2, 2), (5, 5))
    world.drag((5, 5), (6, 6))
    world.type("p", "3")
    world.click((14, 4), (18, 4), (18, 8), (14, 4))
    world.drag((16, 4), (16, 2))
    world.click((18, 4))
    world.type(Keys.DELETE)
    world.click((0, 9))
    world.drag((20, 12), (21, 12))
    stored = world.save()
    assert stored["obstacles"][1] == {"points": outline((2, 2), (5, 2), (6, 6), (2, 5)), "see_through": True}
    assert stored["doors"][1] == {"id": "door", "points": outline((14, 4), (16, 2), (18, 8))}
    assert places(stored["bounds"]) == [(0, 0), (20, 0), (21, 12), (0, 12)]


def test_on_a_grid_shapes_snap_to_its_cells(world):
    grid = {"cell": 0.75, "origin": {"x": 0.1, "z": 0.2}, "rows": ["....#...", "........", "..~.#..."]}
    world.service.store("maps", "cellar", {"plane": "xz", "grid": grid})
    world.open("maps/cellar").type("s", "3")
    world.drag((3, 1), (4, 1.6))
    assert world.save() == {"plane": "xz", "grid": grid,
                            "doors": [{"id": "door", "points": box(3.1, 0.95, 3.85, 1.7, "xz")}]}


def test_a_shape_that_is_moved_or_removed_leaves_no_trace(studio, world):
    world.open("maps/yard")
    old, new = (10.5, 7.5), (15.5, 7.5)
    wall, floor = world.colour(old), world.colour(new)
    assert wall != floor
    world.drag(old, new)
    assert (world.colour(old), world.colour(new)) == (floor, wall)
    world.type(Keys.DELETE)
    assert world.colour(new) == floor
    studio.click("Undo")
    studio.click("Undo")
    studio.see("Revision", ".draft-status")
    assert world.colour(old) == wall


def test_a_new_map_is_drawn_with_no_mouse(studio, world):
    world.open("maps/yard")
    studio.control("New map").send_keys(Keys.ENTER)
    studio.control("Id").send_keys("hall", Keys.ENTER)
    world.shows("maps/hall")
    world.type("s", "b", " ", Keys.RIGHT, Keys.RIGHT, Keys.DOWN, " ")
    world.type(Keys.LEFT, ".", Keys.UP, "i")
    studio.press(Keys.CONTROL, "s")
    studio.see("Revision", ".draft-status")
    assert places(world.stored()["obstacles"][0]["points"]) == [(15, 10), (20, 15), (25, 15), (25, 20), (15, 20)]


def test_a_route_goes_round_walls_and_stops_at_a_closed_door(studio, world):
    world.service.store("maps", "yard", yard(gate=MARKUP))
    world.open("maps/yard").type("s", "r")
    world.click((4, 6), (16, 6))
    studio.fill(studio.control("Route radius"), "0")
    studio.see("14\nunits long\ncomplete", ".route-result")
    world.drag((16, 6), (4, 11))
    studio.see("5\nunits long\ncomplete", ".route-result")
    world.drag((4, 11), (16, 1))
    studio.find(".door-list input").click()
    studio.see("partial", ".route-result")
    assert studio.text(".door-list") == MARKUP and MARKUP in studio.text(".world-objects")
    assert not studio.all("main img, main b")
    studio.field("/description").send_keys("Changed.")
    studio.see("This is the route on the saved map")


def test_a_fault_is_shown_at_its_object(studio, world):
    world.open("maps/yard").type("3")
    world.drag((14, 4), (16, 8))
    studio.fill(studio.field("/doors/1/id"), "gate")
    studio.see("gate", "[data-pointer='/doors/1/id'] .fault")
    red, green, _, _ = world.colour((14, 5))
    assert red > 1.5 * green
    world.click((3, 3))
    studio.find(".world-fault").click()
    studio.find("[data-pointer='/doors/1/id'] .fault")


def test_any_json_can_be_shown(studio, world):
    odd = [None, 3, "x", [], {"points": [None, {"x": "a"}], "position": 4, "id": {}, "monster": [], "spread": "far"}]
    value = {**dict.fromkeys(["groups", "targets", "points", "bounds", "obstacles", "doors", "areas", "links"], odd),
             "map": 7, "grid": {"rows": odd, "cell": "wide", "legend": dict(zip("x3abc", odd))}, "plane": []}
    for route in ["maps/yard", "paths/charger-ring", "encounters/charger"]:
        world.open(route)
        studio.click("JSON")
        studio.run("arguments[0].CodeMirror.setValue('{')", studio.find(".CodeMirror"))
        studio.see("once the JSON is mended")
        studio.run("arguments[0].CodeMirror.setValue(arguments[1])", studio.find(".CodeMirror"), json.dumps(value))
        studio.click("Canvas")
        studio.see("mistake", ".draft-status")
        for _ in studio.all(".world-objects .item"):
            world.type("]", ".", Keys.LEFT, "i")
        world.colour((0, 0))
        assert not studio.all(".toast")


def test_documents_are_duplicated_and_deleted_unless_in_use(studio, world):
    world.service.store("encounters", "siege", {"map": "tank-arena"})
    world.open("maps/tank-arena")
    studio.click("Delete the map")
    studio.click("Delete")
    studio.see("siege", "dialog")
    assert "battle-tank" in studio.text("dialog")
    studio.click("Close")
    studio.click("Duplicate")
    studio.click("Create")
    world.shows("maps/tank-arena-copy")
    assert world.save() == world.service.get("/v1/maps/tank-arena").json
    studio.click("Delete the map")
    studio.click("Delete")
    world.shows("maps/watchman-yard")
    world.service.get("/v1/maps/tank-arena-copy").expect(404)


def test_a_tiled_map_is_dropped_on_another_tab_and_later_replaced(studio, world):
    layer = f"Collision {MARKUP}"
    text = tiled.as_xml(town(layer, door=MARKUP)).replace("\n", "\r\n")
    studio.open("balance").find(".online")
    world.drop("old town.tmx", text)
    studio.fill(studio.control("scale"), "0.125")
    studio.click("Upload")
    world.shows("maps/old-town")
    assert world.service.get("/v1/maps/old-town").body == text.encode()
    for words in [layer, "20 × 8", "Tiled map", "edited in the editor that made it"]:
        studio.see(words, ".world-inspector")
    studio.click("Route")
    studio.see(MARKUP, ".door-list")
    assert not studio.all("main img, main b")

    text = tiled.as_json(town())
    world.drop("town.json", text)
    studio.click("Replace the open map, old-town")
    studio.click("Replace")
    studio.until(lambda: not studio.all("dialog") and layer not in studio.text(".world-inspector"))
    assert world.service.get("/v1/maps/old-town").body == text.encode()
    assert world.listing("old-town")["parameters"] == {"scale": "0.125"}


def test_a_refused_file_is_mended_with_the_dialog_open(studio, world):
    world.open("maps/yard")
    world.drop("floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 7\n")
    studio.see("Say which this is", "dialog")
    studio.choose("Format", "navmesh-obj")
    studio.click("Upload")
    studio.see("line 4", "dialog")
    world.drop("mended.obj", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3\n")
    studio.click("Upload")
    world.shows("maps/floor")
    studio.see("40.5", ".world-inspector")


@pytest.mark.parametrize("parameter, value", [("walls", "Ledges"), ("shapes", "*")])
def test_a_tiled_maps_unclear_walls_are_chosen_in_the_dialog(studio, world, parameter, value):
    tiles = tiled.tileset(tiled.tile(1, tiled.rectangle(0, 8, 16, 8)))
    world.open("maps/yard")
    world.drop("cliff.tmx", tiled.as_xml(tiled.level(tiled.tile_layer("Ledges", [[0, 0, 0], [1, 1, 2]]),
                                                     tiled.object_layer("Coins"), size=(3, 2), tilesets=[tiles])))
    studio.click("Upload")
    studio.see('its layers are "Ledges", "Coins"', "dialog")
    studio.fill(studio.control(parameter), value)
    studio.click("Upload")
    world.shows("maps/cliff")
    assert world.listing("cliff")["parameters"] == {parameter: value}


def test_an_upload_replaces_nothing_unasked(studio, world):
    world.open("maps/yard").type("]", Keys.DELETE)
    file = studio.downloads / "yard.json"
    file.write_text(json.dumps(yard(gate="portcullis")))
    for verb, gate in [("Cancel", "gate"), ("Replace", "portcullis")]:
        studio.see("Unsaved", ".draft-status")
        studio.click("Upload a level…")
        studio.give_file(file)
        studio.see("Your unsaved changes to yard will be lost", "dialog")
        studio.control("Id").send_keys(Keys.ENTER)
        studio.click(verb)
        studio.until(lambda: not studio.all("dialog"))
        studio.see(gate, ".world-objects")
        assert world.stored() == yard(gate=gate)
    studio.see("Revision", ".draft-status")


def test_an_upload_takes_the_settings_only_of_the_map_that_it_replaces(studio, world):
    text = tiled.as_xml(town())
    world.service.store("maps", "town", text, "?format=tiled&scale=0.5&plane=xz")
    world.open("maps/town").drop("other.tmx", text)
    studio.fill(studio.control("Id"), "town2")
    studio.click("Upload")
    world.shows("maps/town2")
    assert not world.listing("town2").get("parameters")

    world.drop("other.tmx", text)
    studio.fill(studio.control("scale"), "2")
    studio.fill(studio.control("Id"), "town")
    studio.click("Replace")
    world.shows("maps/town")
    assert world.listing("town")["parameters"] == {"scale": "2", "plane": "xz"}


def test_undo_spares_the_draft_in_an_unfinished_shape_and_in_a_field_that_is_not_its_own(studio, world):
    world.open("maps/yard").type("b")
    world.drag((1, 1), (3, 3))
    world.type("p")
    world.click((14, 2), (18, 2), (18, 6), (14, 6))
    studio.press(Keys.CONTROL, "z")
    world.type(Keys.ENTER, "r")
    studio.control("Route radius").send_keys("7")
    studio.press(Keys.CONTROL, "z")
    assert [len(shape["points"]) for shape in world.save()["obstacles"]] == [4, 4, 3]


def test_the_selection_stays_on_its_shape_through_anothers_edit(studio, world):
    world.open("maps/yard").click((10, 8))
    studio.see("Obstacle 1", ".world-selected")
    rock = {"points": box(1, 1, 2, 2)}
    world.service.store("maps", "yard", {**yard(), "obstacles": [rock, *yard()["obstacles"]]})
    studio.see("Obstacle 2", ".world-selected")
    world.type(Keys.DELETE)
    assert world.save()["obstacles"] == [rock]


def test_a_drag_is_taken_back_when_its_document_is_left(studio, world):
    for other in ["world/maps/tank-arena", "brains"]:
        world.open("maps/yard")
        actions = ActionBuilder(studio.driver, duration=0)
        actions.pointer_action.move_to_location(*world.pixel((10, 8))).pointer_down().move_by(30, 0)
        actions.perform()
        studio.see("Unsaved", ".draft-status")
        studio.open(other).until(lambda: not studio.all(".dot"))
        studio.actions().release().perform()


def test_an_empty_grid_is_no_grid_and_a_nudge_keeps_the_other_axis(studio, world):
    rock = {"points": box(1.0123456789012, 1, 2, 2)}
    world.service.store("maps", "bare", {**yard(), "grid": {}, "navmesh": {}, "obstacles": [rock]})
    world.open("maps/yard")
    floor = world.colour((15.5, 6.5))
    world.open("maps/bare").type("]", "]", Keys.DOWN)
    assert world.colour((15.5, 6.5)) == floor and "max_step" not in studio.text(".world-inspector")
    corner = world.save()["obstacles"][0]["points"][0]
    assert corner["x"] == 1.0123456789012 and corner["y"] > 1


def test_an_upload_yields_to_a_map_that_is_stored_while_it_is_sent(studio, world):
    world.open("maps/yard").drop("town.tmx", tiled.as_xml(town()))
    hold_saves(studio)
    studio.click("Upload")
    world.service.store("maps", "town", yard())
    let_save_go(studio)
    studio.see("Nothing was replaced", "dialog")
    studio.until(lambda: studio.run("return document.activeElement.ariaLabel") == "Id")
    assert world.service.get("/v1/maps/town").json == yard()


def test_a_slow_upload_shows_its_progress_and_can_be_stopped(studio, world):
    world.open("maps/yard")
    world.drop("town.tmx", tiled.as_xml(town()) + " " * 4_000_000)
    studio.driver.execute_cdp_cmd("Network.enable", {})
    studio.driver.execute_cdp_cmd("Network.emulateNetworkConditions", {
        "offline": False, "latency": 0, "downloadThroughput": -1, "uploadThroughput": 100_000})
    studio.click("Upload")
    studio.until(lambda: int(studio.find("[role=progressbar]").get_attribute("aria-valuenow")) > 0)
    studio.click("Stop")
    studio.see("Stopped.", "dialog")
    world.service.get("/v1/maps/town").expect(404)


def test_the_upload_dialog_has_the_formats_and_parameters_that_the_api_describes(studio):
    put = studio.service.get("/openapi.json").json["paths"]["/v1/maps/{id}"]["put"]
    described = {each["name"]: each["schema"] for each in put["parameters"] if each.get("in") == "query"}
    formats, parameters = studio.open("world").driver.execute_async_script(
        'import("./studio/world/formats.js").then(({FORMATS, PARAMETERS}) => arguments[0]([FORMATS, PARAMETERS]))')
    assert set(formats) == {"prowl", *described.pop("format")["enum"]}
    assert set(parameters) == set(described) == {name for each in formats.values() for name in each["parameters"]}
    for name, schema in described.items():
        assert "default" not in schema or parameters[name]["placeholder"].split(";")[0] == str(schema["default"])
