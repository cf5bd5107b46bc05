"""Obstacles and doors that monsters open, through each client's core."""

import json

import pytest
from link_maps import store_link_maps
from match import box, outline
from pytest import approx
from scripts import AWAIT_ERROR, LOOK, SAVE, SETTLE, START, agent, step, ticks, when
from service import ground
from shapely.geometry import Point, Polygon

CRATE = box(8, 4, 10, 8)
RUNNER = agent("m", "runner", (4, 6))
ADD_CRATE = step("add_obstacle", id="crate", points=outline(CRATE))
ADD_POND = step("add_obstacle", id="pond", position=(0, 20), radius=2, see_through=True)
LOCK_GATE = [step("door", id="gate", closed=True), step("lock", id="gate", locked=True)]
POND = {"id": "pond", "position": {"y": 20}, "radius": 2, "see_through": True}


def trail(log):
    return [ground(position) for position in log.seen("m", "position")]


def posted(relay):
    return [{each["id"]: each for each in post.snapshot.get("obstacles", [])} for post in relay.posts]


def corners(obstacle):
    return [(point.get("x", 0), point.get("y", 0)) for point in obstacle["points"]]


def test_an_agent_walks_round_a_polygon_and_a_circle(run):
    barrel = step("add_obstacle", id="barrel", position=(12, 6), radius=1)
    places = trail(run(RUNNER, ADD_CRATE, barrel, START, ticks(20, LOOK)).clean())
    assert min(Polygon(CRATE).distance(Point(place)) for place in places) > 0.2
    assert min(Point(12, 6).distance(Point(place)) for place in places) > 1.2
    assert Point(14, 6).distance(Point(places[-1])) < 0.51


def test_each_change_is_on_the_next_post(run, relay):
    run(RUNNER, ADD_CRATE, START, ADD_POND, ticks(1), step("move_obstacle", id="crate", position=(30, 30)), ticks(1),
        step("move_obstacle", id="pond", position=(1, 21)), step("remove_obstacle", id="crate"), ticks(1),
        step("remove_obstacle", id="pond"), ticks(1)).clean()
    posts = posted(relay)[1:]
    assert [sorted(each) for each in posts] == [["crate"], ["crate", "pond"], ["crate", "pond"], ["pond"], []]
    assert corners(posts[1]["crate"]) == list(CRATE) and posts[1]["pond"] == posts[2]["pond"] == POND
    assert corners(posts[2]["crate"]) == list(box(29, 28, 31, 32))
    assert posts[3]["pond"]["position"] == {"x": 1, "y": 21}


def test_a_world_with_none_posts_nothing_that_an_older_service_would_refuse(run, relay):
    saved, = run(RUNNER, START, SAVE).clean()["saved"]
    assert not any(name in text for name in ("obstacles", "locked") for text in (saved, str(relay.posts[0].body)))


def test_a_bad_obstacle_is_refused_at_the_call(run, relay):
    many = [(i, i * i) for i in range(257)]
    bad = [({"id": "crate", "position": (1, 1), "radius": 1}, "already"),
           ({"id": "", "position": (1, 1), "radius": 1}, "id"),
           ({"id": "line", "points": outline([(0, 0), (1, 1), (2, 2)])}, '"line" must enclose an area'),
           ({"id": "pair", "points": outline([(0, 0), (1, 0)])}, '"pair" must enclose an area'),
           ({"id": "long", "points": outline(many)}, '"long" must be at most 256'),
           ({"id": "lost", "points": [{"x": "NaN"}, {"x": 1}, {"y": 1}]}, "finite"),
           ({"id": "dot", "position": (1, 1), "radius": 0}, '"dot" must be over 0'),
           ({"id": "odd", "position": (1, 1), "radius": "NaN"}, "finite")]
    log = run(RUNNER, ADD_CRATE, [step("add_obstacle", **fields) for fields, _ in bad],
              step("move_obstacle", id="crate", position={"x": "NaN"}), START)
    causes = [cause for _, cause in bad] + ["finite"]
    assert [cause in message for cause, message in zip(causes, log["refused"], strict=True)] == [True] * len(causes)
    assert list(posted(relay)[0]) == ["crate"] and corners(posted(relay)[0]["crate"]) == list(CRATE)


def test_an_obstacle_that_the_service_refuses_is_named_and_left_out(run, relay):
    upright = step("add_obstacle", id="fence", points=[{"x": 0}, {"x": 1}, {"x": 1, "z": 1}])
    log = run(RUNNER, ADD_POND, upright, AWAIT_ERROR, SETTLE, ticks(1),
              step("move_obstacle", id="fence", position=(3, 3)), ticks(2), LOOK)
    assert [(error["code"], error["body"]) for error in log["error"]] == [("no_area", "fence")]
    assert all(list(each) == ["pond"] for each in posted(relay)[1:]) and trail(log)[0][0] > 5


def test_a_save_has_obstacles_and_locks_and_is_a_snapshot(run, relay, prowl):
    saved, = run(RUNNER, ADD_CRATE, ADD_POND, LOCK_GATE, SAVE, map="yard").clean()["saved"]
    assert prowl.post("/v1/tick", json.loads(saved)).json["problems"] == []
    later = [step("add_obstacle", id="crate", position=(0, 0), radius=1),
             step("add_obstacle", id="tower", position=(5, 5), radius=1), step("lock", id="other", locked=True)]
    run(later, step("restore", text=saved), START, step("move_obstacle", id="crate", position=(30, 30)),
        ticks(1)).clean()
    first, _, second = posted(relay)
    assert (sorted(first), corners(first["crate"]), first["pond"]) == (["crate", "pond"], list(CRATE), POND)
    assert corners(second["crate"]) == list(box(29, 28, 31, 32))
    assert relay.posts[0].snapshot["locked_doors"] == ["gate"]


def test_a_snapshots_obstacles_get_ids_and_an_old_save_has_none(run, relay):
    old = {"map": "open-xy", "agents": [{"id": "m", "monster": "runner", "position": {}}]}
    circle = {"position": {"x": 40}, "radius": 1}
    spawned = {**old, "obstacles": [circle, {**circle, "id": "obstacle-1"}, {"points": outline(CRATE), "position": {}}]}
    run(step("restore", text=json.dumps(spawned)), START, step("restore", text=json.dumps(old)), START).clean()
    assert [sorted(each) for each in posted(relay)[::2]] == [["obstacle-1", "obstacle-2", "obstacle-3"], []]


@pytest.mark.parametrize("obstacles", [[{"radius": 1}], [{"id": "a", "position": {}, "radius": 1}] * 2])
def test_a_save_with_a_bad_obstacle_changes_nothing(run, relay, obstacles):
    text = json.dumps({"map": "yard", "obstacles": obstacles})
    log = run(RUNNER, ADD_POND, step("restore", text=text), START)
    assert "not a saved world" in log["refused"][0] and posted(relay)[0] == {"pond": POND}


def test_a_monster_asks_for_a_door_unless_it_is_locked(run, prowl):
    store_link_maps(prowl)
    log = run(agent("m", "butler", (5, 1.5)), LOCK_GATE,
              when("open_door", LOOK, step("door", id="gate", closed=False)), START, ticks(8), SAVE,
              step("lock", id="gate", locked=False), ticks(20), LOOK, map="yard").clean()
    kinds = [kind for line in log.lines for kind in line]
    assert kinds.index("saved") < kinds.index("event") and log.events("open_door")[0]["name"] == "gate"
    asked, arrived = trail(log)
    assert asked[0] < 9 and arrived == approx((14, 1.5), abs=0.3)
