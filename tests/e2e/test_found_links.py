"""The drops and jumps that a raw level's bake finds."""

import math
import random

import pytest
from levels import block, mesh_of, obj, random_level, real_file, stairs
from match import box
from navmeshes import raised, slab, xzy
from service import SEEDS, vector
from solids import Solids, faces_of_obj

GROUND = slab(0, 0, 30, 30)
TERRACE = [GROUND, *block(0, 0, 10, 30, 3)]
BARS = [face for i in range(38) for face in block(9.9, i * 0.8, 10, i * 0.8 + 0.05, 9, 3)]


def links_of(prowl, faces, **settings):
    return mesh_of(prowl, obj(faces), "level-obj", **settings)["links"]


def chasm(width, far_height=0):
    return [*block(0, 0, 10, 20, 0, -20), *block(10 + width, 0, 30, 20, far_height, -20)]


def test_a_level_finds_no_links_unless_it_is_asked_to(prowl):
    assert links_of(prowl, TERRACE) == links_of(prowl, chasm(1)) == []


def test_drops_go_one_way_and_are_spaced_along_the_ledge(prowl):
    links = links_of(prowl, TERRACE, drop_height=3)
    assert all((link["kind"], link["from"]["y"], link["to"]["y"]) == ("drop", 3, 0) for link in links)
    assert all(link["one_way"] for link in links)
    assert {link["id"] for link in links} == {f"drop-{i + 1}" for i in range(len(links))}
    assert all(9 < link["from"]["x"] < 10 < link["to"]["x"] < 11 for link in links)
    along = sorted(link["from"]["z"] for link in links)
    assert along[0] < 6 and along[-1] > 24 and all(3 < b - a < 9 for a, b in zip(along, along[1:]))


def test_a_drop_is_no_higher_than_asked(prowl):
    assert links_of(prowl, TERRACE, drop_height=2.9, jump_distance=5) == []


def test_a_drop_from_a_deck_lands_beside_it(prowl):
    links = links_of(prowl, [GROUND, slab(0, 0, 10, 30, 3)], drop_height=4)
    assert links and all(10.3 < link["to"]["x"] < 11.5 and link["to"]["y"] == 0 for link in links)


@pytest.mark.parametrize("width, is_jumped", [(0.6, True), (2, True), (2.9, True), (3.5, False)])
def test_jumps_cross_a_gap_both_ways(prowl, width, is_jumped):
    links = links_of(prowl, chasm(width), jump_distance=3)
    assert {(link["kind"], link["one_way"]) for link in links} == ({("jump", False)} if is_jumped else set())
    assert len(links) <= 5


def test_a_jump_to_a_lower_floor_is_a_drop(prowl):
    assert links_of(prowl, chasm(2, -2), jump_distance=3) == links_of(prowl, chasm(2, -2), drop_height=3) == []
    links = links_of(prowl, chasm(2, -2), jump_distance=3, drop_height=3)
    assert {(link["kind"], link["to"]["y"]) for link in links} == {("drop", -2)}


@pytest.mark.parametrize("barrier", [block(9.9, 0, 10, 20, 4, 3), block(10, 0, 10.05, 30, 9, 4.5),
                                     [slab(10, 0, 14, 30, 1.5, 8)],
                                     BARS],
                         ids=["railing", "lintel", "roof", "bars"])
def test_a_body_must_clear_the_geometry(prowl, barrier):
    links = links_of(prowl, TERRACE + barrier, drop_height=3)
    assert [link for link in links if link["from"]["z"] < 20.4 and link["from"]["x"] < 10] == []


def test_no_drop_is_made_beside_stairs(prowl):
    level = [GROUND, *block(10, 0, 30, 30, 0.9), *stairs(8.8, 14, 16, 3, 0.3, 0.4)]
    along = [link["from"]["z"] for link in links_of(prowl, level, drop_height=3, jump_distance=3)]
    assert len(along) >= 2 and not any(11.5 < z < 18.5 for z in along)


def json_level(faces, **fields):
    corners = [point for face in faces for i in range(2, len(face)) for point in (face[0], face[i], face[i - 1])]
    return {"plane": "xz", **fields, "level": {"vertices": [vector(point, "xz") for point in corners],
                                               "indices": list(range(len(corners))), "drop_height": 3}}


def test_found_ids_make_way_for_the_designers(prowl):
    ladder = {"id": "drop-1", "from": vector((12, 5, 0), "xz"), "to": vector((8, 5, 3), "xz"), "kind": "ladder"}
    prowl.store("maps", "named", json_level(TERRACE, links=[ladder],
                                            doors=[{"id": "drop-3", "points": raised(box(20, 0, 21, 30), 0)}]))
    kinds = {link["id"]: link["kind"] for link in prowl.get("/v1/maps/named/mesh").json["links"]}
    assert (kinds["drop-1"], kinds["drop-2"], kinds["drop-4"]) == ("ladder", "drop", "drop") and "drop-3" not in kinds


def test_an_obstacle_along_a_ledge_stops_drops(prowl):
    prowl.store("maps", "fenced", json_level(TERRACE, obstacles=[{"points": raised(box(8.5, 0, 9, 30), 3)}]))
    assert prowl.get("/v1/maps/fenced/mesh").json["links"] == []


def assert_clear(faces, links):
    solids = Solids(faces)
    for link in links:
        (x, z, top), (to_x, to_z, bottom) = xzy(link["from"]), xzy(link["to"])
        assert abs(top - bottom) <= 0.502 if link["kind"] == "jump" else 0.5 < top - bottom <= 6.002
        length = math.dist((x, z), (to_x, to_z))
        assert length <= 5 + 1.5
        for side in (-0.45, 0, 0.45):
            dx, dz = (to_z - z) * side / length, (x - to_x) * side / length
            for lift in (0.55, 1.2, 1.9):
                level = max(top, bottom) + lift
                turn = (to_x + dx, to_z + dz, level)
                assert not solids.block((x + dx, z + dz, level), turn), link
                assert not solids.block(turn, (*turn[:2], bottom + 0.55)), link


@pytest.mark.parametrize("seed", SEEDS[:4])
def test_every_link_is_clear_and_within_the_limits(prowl, seed):
    faces = random_level(random.Random(seed))
    links = links_of(prowl, faces, drop_height=6, jump_distance=5, cell=0.25)
    assert len(links) > 20
    assert_clear(faces, links)


def test_a_real_level(prowl):
    text = real_file("levels/nav_test.obj").read_text()
    links = mesh_of(prowl, text, "level-obj", drop_height=6, jump_distance=5)["links"]
    assert {link["kind"] for link in links} == {"drop", "jump"}
    assert_clear(faces_of_obj(text), links)
