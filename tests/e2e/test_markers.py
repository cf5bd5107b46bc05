"""Maps' markers from every format, how picks find them, and the facing of a path's point."""

import math
import random
from xml.etree import ElementTree

import pytest
from levels import block, mesh_of, obj
from match import Match, box, degrees, grid, idle, monster, node, outline, path, pick, sequence, swing, variables
from navmeshes import navmesh, slab
from service import ground, vector
from test_map_features import FLOOR, SVG, edge, level as raw_level, mesh
from test_tiled_features import point, properties
from tiled_maps import as_json, as_xml, level, object_layer, rectangle

POST = {"id": "<post>", "position": {"x": 3, "y": 0, "z": 4}, "facing": {"x": 0, "y": 0, "z": -1},
        "tags": ["guard", "a&b"], "variables": variables(wait=2.5)}
MAPS = {"open": {"plane": "xz"}, "grid": grid(*["." * 20] * 10, plane="xz"), "navmesh": navmesh([slab(0, 0, 20, 10)]),
        "bounds": {"plane": "xz", "bounds": outline(box(0, 0, 20, 10), "xz")}, "level": raw_level([FLOOR])}


def picked(match):
    """The ids of the candidates of the first agent's pick."""
    trace = match.service.tick({**match.snapshot, "explain": True})["agents"][0]["trace"]
    return {found["id"] for step in trace["steps"] for found in step.get("candidates", [])}


def seeker(prowl, document, within=100, plane="xz", **fields):
    match = Match(prowl, prowl.store("maps", "marked", document), plane=plane, **fields)
    brain = sequence(pick("spot", "objects", within=within), idle("found"))
    match.agent(prowl.store("monsters", "seeker", monster(brain)), (5, 5))
    return match


@pytest.mark.parametrize("sort", MAPS)
def test_every_sort_of_map_lists_draws_and_offers_its_markers(prowl, sort):
    document = {**MAPS[sort], "markers": [POST]}
    shown = mesh(prowl, document)
    assert shown["markers"] == [POST] and shown["summary"]["markers"] == 1
    picture = ElementTree.fromstring(prowl.get("/v1/maps/shown/mesh?format=svg").expect(200).body)
    titles = picture.findall(f"{SVG}path[@class='marker']/{SVG}title")
    assert [title.text for title in titles] == ["<post> (guard, a&b)"]
    assert picked(seeker(prowl, document, obstacles=[{"position": {"x": 12, "z": 5}, "radius": 1}])) == {"<post>"}


@pytest.mark.parametrize("markers, code, pointer", [
    ([POST, POST], "duplicate", "/markers/1/id"), ([{"id": "a"}], "required", "/markers/0/position"),
    ([{**POST, "position": {"x": 1e8}}], "out_of_range", "/markers/0/position/x"),
    ([{**POST, "tags": [str(i) for i in range(33)]}], "limit", "/markers/0/tags"),
    ([{"id": str(i), "position": {"x": i}} for i in range(100_001)], "limit", "/markers")],
    ids=["duplicate", "no position", "far", "tags", "many"])
def test_a_bad_marker_is_refused_at_its_place(prowl, markers, code, pointer):
    error = prowl.put("/v1/maps/bad", {"plane": "xz", "markers": markers}).error()
    assert (error["code"], error["pointer"]) == (code, pointer)


def test_a_pick_finds_exactly_those_in_range_and_an_object_hides_its_marker(prowl):
    chance = random.Random(1)
    for within in (0.5, 4, 9):
        markers, objects = ({str(i): (chance.uniform(-9, 19), chance.uniform(-9, 19)) for i in ids}
                            for ids in (range(300), range(200, 400)))
        listed = [{"id": id, "position": vector(at, "xz")} for id, at in markers.items()]
        match = seeker(prowl, {"plane": "xz", "markers": listed}, within)
        for id, at in objects.items():
            match.object(at, id)
        assert picked(match) == {id for id, at in {**markers, **objects}.items() if math.dist(at, (5, 5)) <= within}


def test_a_flat_maps_markers_are_at_any_height(prowl):
    match = seeker(prowl, {"plane": "xz", "markers": [POST]}, within=3)
    match.me["position"]["y"] = 50
    assert picked(match) == {"<post>"}


@pytest.mark.parametrize("write", [as_json, as_xml])
def test_tiled_points_become_markers(prowl, write):
    post = properties(Tags="guard, north", facing="Up", wait=2, lit=True, rank="3", note="text")
    source = level(
        object_layer("Collision", rectangle(0, 0, 16, 16)),
        object_layer("Things", point(32, 48, name="post", type="Marker", properties=post), point(1, 1, name="coin"),
                     rectangle(64, 64, 8, 8, type="marker"), offsetx=16),
        object_layer("Markers", point(80, 16, name="post", properties=properties(facing=180)), point(96, 16, id=7),
                     point(112, 16, name="post-2"), properties=properties(tags="cover")))
    first, *others = mesh_of(prowl, write(source), "tiled", scale=1 / 16)["markers"]
    assert first == {"id": "post", "position": {"x": 3, "y": 3, "z": 0}, "facing": {"x": 0, "y": -1, "z": 0},
                     "tags": ["guard", "north"], "variables": variables(wait=2, lit=1, rank=3)}
    assert [(marker["id"], marker["tags"]) for marker in others] == [
        ("post-3", ["cover"]), ("7", ["cover"]), ("post-2", ["cover"])]
    assert others[0]["facing"] == {"x": -1, "y": 0, "z": 0} and "facing" not in others[1]


def test_a_bad_tiled_marker_is_refused_unless_a_store_has_accepted_the_map(prowl):
    source = as_json(level(object_layer("Collision", rectangle(0, 0, 16, 16)), object_layer(
        "Markers", point(32, 48, name="post", properties=properties(facing="sideways")), point(8, 40, name="good"))))
    error = prowl.put("/v1/maps/bad?format=tiled", source).error()
    assert error["code"] == "wrong_type" and all(word in error["detail"] for word in ('"post"', "Markers", "facing"))
    mesh_of(prowl, source.replace("sideways", "east"), "tiled")
    bundle = prowl.get("/v1/bundle").expect(200).body.replace(b"east", b"sideways")
    prowl.put("/v1/bundle", bundle).expect(200)
    assert [marker["id"] for marker in prowl.get("/v1/maps/meshed/mesh").json["markers"]] == ["good"]


def test_an_objs_named_objects_become_markers(prowl):
    text = "".join(["o prowl:marker(post,_tags=guard+north,_Wait=2,_lit).001\n", edge((3, 4, 0), (3, 6, 0)),
                    "o prowl:marker(post)\n", obj(block(10, 2, 12, 4, 2)), "o prowl:marker()\nv 7 1 8\n",
                    "o floor\n", obj([FLOOR])])
    shown = mesh_of(prowl, text, "navmesh-obj")
    assert shown["markers"] == [
        {"id": "post", "position": {"x": 3, "y": 0, "z": 4}, "facing": {"x": 0, "y": 0, "z": 1},
         "tags": ["guard", "north"], "variables": variables(wait=2, lit=1)},
        {"id": "post-2", "position": {"x": 11, "y": 0, "z": 3}}, {"id": "marker", "position": {"x": 7, "y": 1, "z": 8}}]
    assert shown["summary"]["walkable_area"] == 200
    error = prowl.put("/v1/maps/bad?format=navmesh-obj", text.replace("tags=", "tag=")).error()
    assert 'did you mean "tags"' in error["detail"]


def guard(prowl, dt, points, movement, **fields):
    match = Match.of_brain(prowl, node("patrol"), dt, movement={"speed": 4, "turn_rate": 180, **movement})
    match.me["path"] = prowl.store("paths", "posts", {"points": points, **fields})
    return match


@pytest.mark.parametrize("mode", ["loop", "random", "ping_pong", "once"])
@pytest.mark.parametrize("dt, movement", [(0.02, {}), (0.1, {"forward_only": True}), (0.3, {})])
def test_a_patrol_waits_facing_the_way_of_each_point(prowl, dt, movement, mode):
    points = [{"x": 3, "facing": {"y": 1}}, {"x": 8, "facing": {"y": -5}}]
    match = guard(prowl, dt, points, movement, wait=1.5, mode=mode)
    standing = [(round(ground(decision["position"], "xy")[0] / 4), round(degrees(decision["facing"])))
                for decision in match.run(6.6) if decision["speed"] == 0]
    assert standing.count((1, 90)) * dt > 0.5 and standing.count((2, -90)) * dt > 0.5


def test_a_facing_changes_no_timing_and_a_lone_point_holds_its_facing(prowl):
    plain = path([(3, 0), (8, 0), (8, 4)])["points"]
    trails = []
    for points in (plain, [{**each, "facing": {"x": -1}} for each in plain]):
        match = guard(prowl, 0.3, points, {}, wait=0.5)
        match.run(9)
        trails.append(match.trails["m"])
    assert trails[0] == trails[1]
    assert swing(degrees(guard(prowl, 0.1, [{"x": 3, "facing": {"y": 1}}], {}).run(2)[-1]["facing"]), 90) < 1e-3
