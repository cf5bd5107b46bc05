"""Obstacles, doors, links and movement modes reach the engine by every request, and bad ones are refused by place."""

import math

import protobuf
import pytest
from match import Match, box, grid, monster, node, outline
from service import ground, vector
from test_protobuf import EMPTY, agree

SQUARE = outline(box(2, -1, 4, 1))
BARREL = {"position": {"x": 3}, "radius": 1}
CHASER = monster(node("chase"), senses={"through_walls": True, "sight": 50})

# Two rooms, joined by a door at the top and by a link at the bottom. The left room has mud and a pond.
KEEP = {**grid(".....#.....",
               "..mm.#.....",
               "..mm.#.....",
               ".~...#.....",
               "...........", legend={"m": {"kind": "mud", "cost": 4}}),
        "doors": [{"id": "gate", "points": outline(box(5, 4, 6, 5))}],
        "links": [{"id": "hatch", "kind": "crawl", "from": vector((4.5, 0.5)), "to": vector((6.5, 0.5)), "seconds": 1}]}


@pytest.fixture(autouse=True)
def keep(prowl):
    prowl.store("maps", "keep", KEEP)


def refusal(response):
    error = response.error()
    return error["code"], error["pointer"]


def put_movement(service, movement):
    return service.put("/v1/monsters/mover?dry_run=true", monster(node("idle"), movement=movement))


@pytest.mark.parametrize("movement, code, field, cause", [
    ({"mode": "flying"}, "unknown_word", "mode", "flying"),
    ({"gravity": 9}, "misplaced", "gravity", '"platform"'),
    ({"mode": "fly", "jump_height": 1}, "misplaced", "jump_height", '"platform"'),
    ({"mode": "fly", "jump_distance": 1}, "misplaced", "jump_distance", '"platform"'),
    ({"mode": "platform", "altitude": 1}, "misplaced", "altitude", '"fly"'),
    ({"mode": "platform", "gravity": 0}, "out_of_range", "gravity", "more than 0"),
    ({"mode": "platform", "forward_only": True}, "conflict", "forward_only", "vehicle"),
    ({"mode": "platform", "axis": "x"}, "conflict", "axis", "up and down"),
    ({"costs": {"mud": 0.5}}, "out_of_range", "costs/mud", "at least 1"),
    ({"costs": {"a/b": [3]}}, "wrong_type", "costs/a~1b", "a number"),
    ({"costs": {"": 2}}, "bad_name", "costs/", "1 to 128 bytes"),
    ({"costs": {str(kind): 2 for kind in range(65)}}, "limit", "costs", "64"),
    ({"costs": ["mud"]}, "wrong_type", "costs", "an object"),
    ({"forbid": "lava"}, "wrong_type", "forbid", "a list"),
    ({"forbid": ["lava", ""]}, "bad_name", "forbid/1", "1 to 128 bytes"),
    ({"forbid": ["lava"] * 65}, "limit", "forbid", "64"),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_wrong_movement_is_refused(prowl, movement, code, field, cause):
    response = put_movement(prowl, movement)
    assert refusal(response) == (code, f"/movement/{field}") and cause in response.error()["detail"]


@pytest.mark.parametrize("movement", [
    {"mode": "", "altitude": 0, "gravity": 0, "jump_height": 0, "jump_distance": 0, "costs": {}, "forbid": []},
    {"mode": "platform", "axis": "", "forward_only": False, "altitude": 0, "jump_height": 0},
    {"mode": "fly", "forward_only": True}, {"mode": "fly", "axis": "x"}])
def test_an_engines_empty_values_and_a_flyers_steering_are_accepted(prowl, movement):
    put_movement(prowl, movement).expect(201)


WRONG_OBSTACLES = [
    ({}, "no_area", ""),
    ({"see_through": True}, "no_area", ""),
    ({"position": {}}, "no_area", "/radius"),
    ({"position": {}, "radius": -1}, "out_of_range", "/radius"),
    ({"radius": 1}, "required", "/position"),
    ({"points": SQUARE, "radius": 1}, "conflict", "/radius"),
    ({"points": SQUARE, "position": {"x": 1}}, "conflict", "/position"),
    ({"points": SQUARE[:2]}, "no_area", "/points"),
    ({"points": outline([(0, 0), (1, 1), (3, 3)])}, "no_area", "/points"),
    ({"points": outline(box(0, 0, 1, 1), "xz")}, "no_area", "/points"),
    ({"points": outline((math.cos(i), math.sin(i)) for i in range(257))}, "limit", "/points"),
]


@pytest.mark.parametrize("obstacle, code, field", WRONG_OBSTACLES, ids=range(len(WRONG_OBSTACLES)))
def test_a_wrong_obstacle_is_refused_alike_everywhere(prowl, obstacle, code, field):
    fields = {"obstacles": [BARREL, obstacle]}
    answer = prowl.post("/v1/tick", {**EMPTY, **fields})
    assert refusal(answer) == (code, f"/obstacles/1{field}")
    for other in [protobuf.post(prowl, {**EMPTY, **fields}), prowl.post("/v1/maps/open-xy/routes", fields),
                  prowl.post("/v1/maps/open-xy/sight", fields),
                  prowl.put("/v1/encounters/wrong", {"map": "open-xy", **fields})]:
        assert other.errors() == answer.errors()
    simulated = prowl.post("/v1/simulate", {"snapshot": EMPTY, "changes": [{"time": 1, **fields}]})
    assert refusal(simulated) == (code, f"/changes/0/obstacles/1{field}")


def test_the_limit_on_obstacles_holds_on_both_wires(prowl):
    posts = [{"position": vector((3 * (i % 100), 3 * (i // 100))), "radius": 1} for i in range(10_001)]
    for post in (lambda snapshot: prowl.post("/v1/tick", snapshot), lambda snapshot: protobuf.post(prowl, snapshot)):
        post({**EMPTY, "obstacles": posts[:-1]}).expect(200)
        assert refusal(post({**EMPTY, "obstacles": posts})) == ("limit", "/obstacles")


def sighting(service, *obstacles):
    """The reply to a monster that looks along x at a target."""
    match = Match.of_brain(service, node("idle"))
    match.target((6, 0))
    return {**match.snapshot, "obstacles": list(obstacles)}


@pytest.mark.parametrize("obstacle, sees", [
    (BARREL, False), ({"points": SQUARE, "id": "crate"}, False), ({**BARREL, "see_through": True}, True),
    ({"points": SQUARE, "one_way": True}, True), ({"points": SQUARE, "position": {}, "radius": 0}, False),
    ({"position": {"x": 3, "y": 2}, "radius": 1}, True)])
def test_an_obstacle_is_the_same_on_both_wires_and_in_a_sight_query(prowl, obstacle, sees):
    assert bool(agree(prowl, sighting(prowl, obstacle))["agents"][0]["target"]) == sees
    assert prowl.ask("open-xy", "sight", [((0, 0), (6, 0))], obstacles=[obstacle])["visible"] == [sees]


def test_an_obstacle_that_fell_out_of_the_world_is_dropped_from_a_tick_only(prowl):
    fallen = [{**BARREL, "position": {"x": 3, "z": -2e7}}, {"points": [*SQUARE, {"y": 1e30}]}]
    reply = agree(prowl, sighting(prowl, *fallen))
    assert reply["agents"][0]["target"] == "p"
    assert [(problem["code"], problem["pointer"]) for problem in reply["problems"]] == [
        ("out_of_world", "/obstacles/0/position"), ("out_of_world", "/obstacles/1/points")]
    reply = protobuf.tick(prowl, sighting(prowl, {"points": [{"x": math.nan}] * 3}, BARREL))
    assert "target" not in reply["agents"][0] and reply["problems"][0]["pointer"] == "/obstacles/0/points"
    for answer in [prowl.post("/v1/maps/open-xy/routes", {"obstacles": fallen}),
                   prowl.put("/v1/encounters/wrong", {"map": "open-xy", "obstacles": fallen})]:
        assert [error["pointer"] for error in answer.errors()] == ["/obstacles/0/position/z", "/obstacles/1/points/4/y"]


@pytest.mark.parametrize("field", ["closed_doors", "locked_doors"])
def test_an_unknown_door_is_a_problem_in_a_tick_and_an_error_elsewhere(prowl, field):
    doors = {field: ["gate", "hatch", "hatsh"]}
    problem, = agree(prowl, {"map": "keep", "dt": 0.1, **doors})["problems"]
    assert (problem["code"], problem["pointer"]) == ("unknown_door", f"/{field}/2")
    for answer in [prowl.post("/v1/maps/keep/routes", doors),
                   prowl.put("/v1/encounters/wrong", {"map": "keep", **doors})]:
        assert refusal(answer) == ("unknown_door", f"/{field}/2") and '"hatch"' in answer.error()["detail"]


def chase_through_keep(service, movement, **fields):
    """Returns the match and its decisions, each of which was the same on both wires."""
    match = Match(service, "keep", explain=True, **fields)
    match.agent(service.store("monsters", "keeper", {**CHASER, "radius": 0.3, "movement": movement}), (2.5, 1.5))
    match.target((9.5, 1.5))
    decisions = []
    for _ in range(30):
        match.apply(agree(service, match.snapshot))
        decisions.append(match.reply["agents"][0])
    return match, decisions


def test_a_crossing_is_reported_on_both_wires(prowl):
    match, decisions = chase_through_keep(prowl, {}, closed_doors=["gate"])
    links = [decision["link"] for decision in decisions if "link" in decision]
    assert {(link["id"], link["kind"]) for link in links} == {("hatch", "crawl")} and 9 <= len(links) <= 11
    assert [link["progress"] for link in links] == sorted({link["progress"] for link in links})
    assert decisions[0]["trace"]["links"] == ["hatch"] and decisions[0]["trace"]["area"] == "mud"
    assert "link" not in decisions[-1] and match.where()[0] > 6


def test_a_wait_at_a_door_is_reported_on_both_wires(prowl):
    match, decisions = chase_through_keep(prowl, {"opens_doors": True}, closed_doors=["gate", "hatch"],
                                          locked_doors=["hatch"])
    assert {(event["source"], event["name"]) for event in match.happened("open_door")} == {("m", "gate")}
    assert decisions[-1]["trace"]["waits_for"] == "gate" and "goal_cut_off" not in decisions[-1]["trace"]


def test_a_goal_behind_locked_doors_is_cut_off(prowl):
    both = ["gate", "hatch"]
    match, decisions = chase_through_keep(prowl, {"opens_doors": True}, closed_doors=both, locked_doors=both)
    assert decisions[0]["trace"]["goal_cut_off"] is True and match.happened("open_door") == []


def route_in_keep(service, start, goal, **fields):
    return service.ask("keep", "routes", [(start, goal)], **fields)["routes"][0]


def test_a_route_names_its_links_and_goes_straight_along_each(prowl):
    route = route_in_keep(prowl, (3.5, 0.5), (7.5, 0.5))
    assert (route["links"], route["length"], "cost" in route) == (["hatch"], 4, False)
    assert [ground(point) for point in route["points"]] == [(3.5, 0.5), (4.5, 0.5), (6.5, 0.5), (7.5, 0.5)]


@pytest.mark.parametrize("fields, status, links", [
    ({"closed_doors": ["hatch"]}, "complete", None),
    ({"forbid": ["crawl"]}, "complete", None),
    ({"costs": {"crawl": 99}}, "complete", None),
    ({"costs": {"no such": 9}, "forbid": ["nor this"]}, "complete", ["hatch"]),
    ({"closed_doors": ["hatch", "gate"]}, "partial", None),
    ({"closed_doors": ["gate"], "forbid": ["crawl"], "opens_doors": True}, "complete", None),
    ({"closed_doors": ["gate"], "forbid": ["crawl"], "opens_doors": True, "locked_doors": ["gate"]}, "partial", None),
    ({"closed_doors": ["hatch"], "obstacles": [{"position": vector((5.5, 4.5)), "radius": 1}]}, "partial", None),
], ids=str)
def test_a_batchs_fields_choose_the_way(prowl, fields, status, links):
    route = route_in_keep(prowl, (3.5, 0.5), (7.5, 0.5), **fields)
    assert (route["status"], route.get("links")) == (status, links)


def test_a_route_has_a_cost_only_where_that_is_not_its_length(prowl):
    ends = (2.25, 1.5), (2.75, 1.5)
    assert route_in_keep(prowl, *ends)["cost"] == pytest.approx(2, abs=1e-3)
    assert route_in_keep(prowl, *ends, costs={"mud": 2})["cost"] == pytest.approx(1, abs=1e-3)
    assert "cost" not in route_in_keep(prowl, *ends, costs={"mud": 1})
    assert "cost" not in route_in_keep(prowl, *ends, mode="fly")


def test_a_flyers_route_crosses_the_pond(prowl):
    ends = (0.5, 3.5), (2.5, 3.5)
    assert route_in_keep(prowl, *ends, mode="fly")["length"] == 2 < route_in_keep(prowl, *ends)["length"]
    assert refusal(prowl.post("/v1/maps/keep/routes", {"mode": "platform"})) == ("unknown_word", "/mode")


def test_an_encounter_spawns_with_its_obstacles_and_doors_and_no_agent_inside_them(prowl):
    setting = {"obstacles": [{"id": "well", "position": {"x": 8.5, "y": 2.5, "z": 0}, "radius": 1, "see_through": True},
                             {"points": [{**point, "z": 0} for point in outline(box(10, 0, 11, 5))]}],
               "closed_doors": ["gate"], "locked_doors": ["gate"]}
    prowl.store("monsters", "mite", monster(node("idle"), radius=0.2))
    group = {"monster": "mite", "count": 30, "position": {"x": 7, "y": 3.5}, "spread": 5}
    prowl.store("encounters", "furnished", {"map": "keep", "groups": [group], **setting})
    for seed in range(5):
        first = prowl.post("/v1/encounters/furnished/spawn", {"seed": seed}).expect(200).json
        assert {name: first[name] for name in setting} == setting and prowl.tick(first)["problems"] == []
        places = [ground(agent["position"]) for agent in first["agents"]]
        assert all(math.dist(at, (8.5, 2.5)) > 1.19 and 6.19 < at[0] < 9.81 for at in places), places


def test_a_map_that_loses_an_encounters_door_is_stored_with_a_warning(prowl):
    prowl.store("maps", "rebuilt", KEEP)
    prowl.store("encounters", "gated", {"map": "rebuilt", "closed_doors": ["gate"]})
    warning, = prowl.patch("/v1/maps/rebuilt", {"doors": None}).expect(200).json["warnings"]
    assert (warning["encounter"], warning["pointer"], warning["code"]) == ("gated", "/closed_doors/0", "unknown_door")


def test_an_encounters_obstacles_count_toward_what_a_tick_may_have(prowl):
    encounter = {"map": "open-xy", "groups": [{"monster": "grunt", "count": 99_996}], "obstacles": [{"points": SQUARE}]}
    assert refusal(prowl.put("/v1/encounters/wrong", encounter)) == ("limit", "/groups/0/count")
