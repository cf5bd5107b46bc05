"""Obstacles, areas, links, locked doors and side views, in Play and in the editors."""

import random

import pytest
from match import box, grid, idle, monster, node, obstacles, outline
from pytest import approx
from selenium.webdriver import Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from service import ground
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union
from test_play import MARKUP, begin, duel, play_for, saved, step
from test_world import World, places

# Converts a ground point to screen pixels with the page's own camera.
PIXEL_OF = """
const [x, y, done] = arguments;
Promise.all(["tab", "session"].map((name) => import(`/studio/play/${name}.js`))).then(([{viewport}, {session}]) => {
    const pixel = viewport.toPixel(session.match.assets.level.ground({x, y}));
    const {left, top} = viewport.canvas.getBoundingClientRect();
    done([Math.round(left + pixel.x), Math.round(top + pixel.y)]);
});
"""
ROUTES = 'import("/studio/play/session.js").then(({session}) => arguments[0]([...session.explainer.routes.values()]))'
MUD = {"m": {"kind": "mud", "cost": 9, "speed": 0.5}}


def pixel(studio, place):
    return studio.driver.execute_async_script(PIXEL_OF, *place)


def drag(studio, *path):
    actions = ActionBuilder(studio.driver, duration=0)
    first, *rest = (pixel(studio, place) for place in path)
    actions.pointer_action.move_to_location(*first).pointer_down()
    for each in rest:
        actions.pointer_action.move_to_location(*each)
    actions.pointer_action.pointer_up()
    actions.perform()


def steps(studio, ticks, *keys):
    """Steps with the keys held, and returns where the player then is."""
    for key in keys:
        studio.actions().key_down(key).perform()
    step(studio, ticks)
    for key in keys:
        studio.actions().key_up(key).perform()
    return ground(saved(studio)["targets"][0]["position"], "xy")


def scene(studio, level, foe, foe_at, player_at, **fields):
    studio.service.store("maps", "level", level)
    studio.service.store("monsters", "foe", foe)
    start = {**duel("foe", 0, "level"), **fields}
    start["agents"][0]["position"], start["targets"][0]["position"] = outline([foe_at, player_at])
    begin(studio, start)


def walker(x, y, **movement):
    return monster(node("move_to", position={"x": x, "y": y}), movement={"speed": 4, **movement}, senses={"sight": 30})


def test_walls_are_built_on_the_grids_cells_cut_off_the_goal_and_are_removed(studio):
    level = grid(*["........"] * 3, "#" * 8, cell=2, origin={"x": 1, "y": 1})
    scene(studio, level, walker(16, 4, speed=0.1), (2, 4), (16, 2))
    studio.press("p")
    studio.click("Build")
    drag(studio, (8.6, 1.4), (8.6, 8))
    studio.see("Goal cut off", ".status")
    assert sorted(min(places(each["points"])) for each in saved(studio)["obstacles"]) == [(7, 1), (7, 3), (7, 5)]
    assert not saved(studio)["projectiles"]
    studio.click("foe")
    studio.see("the goal is cut off", ".facts")
    drag(studio, (7.5, 6.5))
    studio.until(lambda: "cut off" not in studio.text())
    assert len(saved(studio)["obstacles"]) == 2
    [route] = studio.driver.execute_async_script(ROUTES)
    assert max(point["y"] for point in route["points"]) >= 5.5


@pytest.mark.parametrize("shape", [{"points": outline(box(6, -1, 8, 1))}, {"position": {"x": 7}, "radius": 1}])
def test_the_player_is_slowed_by_an_area_and_stopped_by_an_obstacle(studio, shape):
    level = grid(*["mmm......."] * 3, origin={"y": -1.5}, legend=MUD)
    scene(studio, level, monster(idle("still"), movement={"speed": 4}), (9, 0), (1, 0), obstacles=[shape])
    assert steps(studio, 10, "d") == approx((2.5, 0))
    assert steps(studio, 14, "d") == approx((5.5, 0), abs=0.05)


def test_a_monster_opens_a_door_unless_the_player_has_locked_it(studio):
    level = {**grid(*["." * 12] * 2), "doors": [{"id": MARKUP, "points": outline(box(4, 0, 5, 2))}]}
    scene(studio, level, walker(10, 1, opens_doors=True), (1, 1), (7, 1))
    steps(studio, 1, "l")
    steps(studio, 20, "e")
    moment = saved(studio)
    assert moment["closed_doors"] == moment["locked_doors"] == [MARKUP] and "asked" not in studio.text(".events")
    steps(studio, 1, "l")
    studio.click("foe")
    studio.see(f"waits for {MARKUP}", ".facts")
    step(studio, 1)
    assert saved(studio)["closed_doors"] == [] and f"asked to open {MARKUP}" in studio.text(".events")
    assert not studio.all("#injected")


def test_the_panel_and_the_shown_route_follow_the_agents_own_costs_and_links(studio):
    level = {**grid("mmmmmm#...", "mmmmmm#...", "mmmmmm#...", "......#...", legend=MUD),
             "links": [{"id": "hole", "kind": "crawl", "from": {"x": 5.4, "y": 1}, "to": {"x": 8, "y": 1}}]}
    scene(studio, level, walker(9, 1, costs={"mud": 1}), (1, 1), (9, 3.4))
    studio.click("foe")
    studio.see("by hole · in mud", ".facts")
    [route] = studio.until(lambda: studio.driver.execute_async_script(ROUTES))
    assert {point["y"] for point in route["points"]} == {1}
    step(studio, 50)
    studio.see("crawl hole", ".facts")


@pytest.mark.parametrize("up", [1, -1])
def test_in_a_side_view_the_player_jumps_climbs_stands_on_ledges_and_survives_a_pit(studio, up):
    def shape(left, low, right, high):
        return box(left, up * low, right, up * high)

    def act(ticks, *keys):
        x, y = steps(studio, ticks, *keys)
        return x, up * y

    level = obstacles(shape(0, -1, 9, 0), shape(20, -1, 24, 0), shape(0, 5, 5, 6), up="+y" if up > 0 else "-y",
                      areas=[{"kind": "ladder", "points": outline(shape(5, 0, 6, 6))}])
    level["obstacles"].append({"points": outline(shape(1, 1.8, 4, 2)), "one_way": True})
    foe = monster(idle("still"), movement={"mode": "platform", "speed": 4, "jump_distance": 2})
    scene(studio, level, foe, (22, up * 0.5), (2.5, up * 3.5))
    assert pixel(studio, (0, up))[1] < pixel(studio, (0, 0))[1]
    assert act(10) == approx((2.5, 2.5)), "falls on to the ledge"
    act(3, "s")
    assert act(8) == approx((2.5, 0.5)), "drops through it"
    act(1, "w")
    assert act(14) == approx((2.5, 2.5)), "jumps through it"
    act(1, "w")
    assert act(4)[1] <= 4.5, "hits the ceiling"
    act(14, "s")
    assert act(10, "d") == approx((5.5, 0.5))
    act(10, "w")
    assert act(4) == approx((5.5, 2.6)), "hangs on the ladder"
    act(19, "w")
    assert act(20) == approx((5.5, 6.5)), "stands on its top"
    assert act(32, "s") == approx((5.5, 0.5))
    act(16, "d")
    assert act(2)[1] < 0, "falls into the pit"
    x, y = act(14)
    assert 8 < x < 9 and y == approx(0.5)


def test_the_world_tab_shows_a_maps_terrain_and_keeps_it_through_edits(studio):
    link = {"id": MARKUP, "kind": "jump", "from": {"x": 3.5, "z": 2.5}, "to": {"x": 6.5, "z": 2.5}, "one_way": True}
    legend = {"z": {"kind": "mud", "cost": 3}, "=": {"one_way": True}}
    level = {**grid("zz...#....", "zz...#.==.", ".....#....", plane="xz", legend=legend), "up": "-z", "links": [link],
             "areas": [{"kind": "ice", "points": outline(box(2, 0, 4, 1), "xz")}]}
    studio.service.store("maps", "level", level)
    world = World(studio).open("maps/level")
    floor, *others = (tuple(world.colour(at)) for at in [(4.4, 1.4), (0.2, 0.2), (7.3, 1.3), (2.2, 0.2), (5.5, 0.5)])
    assert len({floor, *others}) == 5
    world.type("s", "r")
    world.click((1, 2), (9, 2))
    studio.see(MARKUP, ".world-tool-panel .world-facts")
    world.type("v")
    world.drag((3, 0.3), (3, 1.3))
    studio.fill(studio.field("/grid/legend/z/cost"), "5")
    studio.fill(studio.field("/links/0/seconds"), "2")
    studio.click("xy")
    stored = world.save()
    assert stored["grid"]["legend"] == {**legend, "z": {"kind": "mud", "cost": 5}} and stored["up"] == "-y"
    assert stored["links"] == [{**link, "from": {"x": 3.5, "y": 2.5}, "to": {"x": 6.5, "y": 2.5}, "seconds": 2}]
    assert places(stored["areas"][0]["points"]) == box(2, 1, 4, 2) and not studio.all("main img, #injected")


def test_an_encounters_obstacles_and_doors_are_edited(studio):
    world = World(studio).open("encounters/creep")
    world.type("s")
    world.click((24.5, 7.5))
    world.type(Keys.DELETE)
    studio.click("Add to locked_doors")
    stored = world.save()
    assert (len(stored["obstacles"]), stored["locked_doors"], stored["closed_doors"]) == (2, ["gate"], ["gate"])


def test_a_monsters_form_has_the_fields_of_its_mode_and_its_costs(studio):
    studio.open("brains/hopper").click("Monster")
    studio.field("/movement/jump_height")
    assert not studio.all("[data-pointer='/movement/altitude']")
    studio.click("Add to costs")
    studio.fill(studio.control("Name"), "ladder" + Keys.ENTER)
    studio.click("Add to forbid")
    studio.fill(studio.field("/movement/forbid/0"), "lava")
    studio.click("Save")
    studio.see("Revision", ".draft-status")
    movement = studio.service.get("/v1/monsters/hopper").json["movement"]
    assert (movement["costs"], movement["forbid"]) == ({"ladder": 1}, ["lava"])


def test_a_tower_defence_opens_ready_to_build_and_is_lost_with_its_base(studio):
    studio.open("play/creep").see("place or remove a wall", ".keys")
    play_for(studio, 1)
    drag(studio, (20.5, 8.5))
    play_for(studio, 4)
    moment = saved(studio)
    assert [each.get("see_through") for each in moment["obstacles"]] == [True] * 4
    shot = {"source": "creep-1", "position": {"x": 29, "y": 8.5}, "velocity": {"x": -9}, "damage": 500}
    begin(studio, {**moment, "projectiles": [shot]})
    studio.press("p")
    studio.see("The base fell to creep-1", ".end")


RANDOM_RUNS = """
const [snapshot, runs, done] = arguments;
Promise.all(["assets", "platformer"].map((name) => import(`/studio/play/${name}.js`))).then(
    async ([{loadAssets}, {movePlatformer, FIRST_FOOTING}]) => {
        const assets = await loadAssets(snapshot), limits = {speed: 6, gravity: 30, jumpSpeed: 13};
        done(runs.map(({dt, moves}) => {
            let now = {body: {at: {x: 14, y: 15.6}, height: 0, radius: 0.4}, footing: FIRST_FOOTING};
            return moves.map((move) =>
                (now = movePlatformer(assets, now.body, now.footing, move, limits, {closed_doors: []}, dt)).body.at);
        }));
    });
"""


def test_a_player_who_presses_any_keys_in_a_side_view_stays_out_of_the_ground(studio):
    chance = random.Random(1)
    runs = [{"dt": dt, "moves": [move for _ in range(150) for move in
                                 [{"x": chance.randint(-1, 1), "y": chance.choice([-1, -1, 0, 1])}] * round(0.8 / dt)]}
            for dt in (0.05, 0.05, 0.1, 0.4)]
    start = studio.service.post("/v1/encounters/hopper/spawn", {}).json
    shapes = studio.service.get("/v1/maps/hopper-heights").json["obstacles"]
    solid = unary_union([Polygon(places(shape["points"])) for shape in shapes if not shape.get("one_way")])
    studio.open("balance").see("battle-tank")
    points = [Point(at["x"], at["y"]) for run in studio.driver.execute_async_script(RANDOM_RUNS, start, runs)
              for at in run]
    assert min(solid.distance(point) for point in points) > 0.35
    assert min(point.y for point in points) < 8 and 19 < max(point.y for point in points) < 23
