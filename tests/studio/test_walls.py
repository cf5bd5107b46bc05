"""The studio's own geometry agrees with the service's, on seeded samples of real maps."""

import math
import random

import pytest
from crowd import store_crowd
from shapely.geometry import Point, Polygon

WITH_WALLS = """
const [id, cases, done] = arguments;
Promise.all(["canvas/level", "play/walls", "play/sight_cone"].map((name) => import(`/studio/${name}.js`))).then(
    async ([{loadLevel}, {Walls}, {sightCone}]) => {
        const walls = new Walls(await loadLevel(id), false);
        done(cases.map(({at, doors, angle, turns}) => { %s }));
    });
"""
CONES = WITH_WALLS % """
const near = walls.near({at, height: 0, radius: 1}, 12, {closed_doors: doors}).filter((wall) => !wall.isSeeThrough);
return [2, 2 * Math.PI].map((width) => sightCone(at, angle, width, 12, near));
"""
WALKS = WITH_WALLS % """
let body = {at, height: 0, radius: 0.4};
return [at, ...turns.flatMap((turn) => Array.from({length: 20}, () =>
    (body = walls.slide(body, {x: body.at.x + Math.cos(turn), y: body.at.y + Math.sin(turn)},
                        {closed_doors: doors})).at))];
"""


@pytest.fixture(params=[("tank-arena", "xz", []), ("stealth-lab", "xz", ["vault"]), ("den520d", "xy", [])],
                ids=lambda case: case[0])
def level(request, studio):
    """A map's id, its plane, and cases at places where a body fits."""
    map_id, plane, doors = request.param
    store_crowd(studio.service)
    middle = {"den520d": {"x": 128, "y": 128}, "stealth-lab": {"x": 18, "z": 12}}.get(map_id, {})
    groups = [{"monster": "watchman", "count": 25, "position": middle, "spread": 100}]
    studio.service.store("encounters", "spots", {"map": map_id, "groups": groups})
    chance = random.Random(map_id)
    cases = [{"at": {"x": agent["position"]["x"], "y": agent["position"][plane[1]]}, "doors": doors,
              "angle": chance.uniform(-math.pi, math.pi), "turns": [chance.uniform(0, 7) for _ in range(5)]}
             for agent in studio.service.post("/v1/encounters/spots/spawn", {"seed": 3}).expect(200).json["agents"]]
    studio.open("balance").see("battle-tank")
    return map_id, plane, cases


def pair(point):
    return point["x"], point["y"]


def test_a_cone_holds_just_what_the_service_says_is_in_sight(studio, level):
    map_id, plane, cases = level
    chance, verdicts = random.Random(1), set()
    for case, cones in zip(cases, studio.driver.execute_async_script(CONES, map_id, cases)):
        x, y = pair(case["at"])
        for half, cone in zip([1, math.pi], cones):
            rays = [(case["angle"] + chance.uniform(-half, half), chance.uniform(0.1, 11.9)) for _ in range(60)]
            ends = [(x + reach * math.cos(angle), y + reach * math.sin(angle)) for angle, reach in rays]
            seen = studio.service.ask(map_id, "sight", [((x, y), end) for end in ends], plane,
                                      closed_doors=case["doors"])["visible"]
            shape = Polygon(map(pair, cone))
            assert [(end, is_seen) for end, is_seen in zip(ends, seen)
                    if shape.contains(Point(end)) != is_seen and shape.exterior.distance(Point(end)) > 0.01] == []
            verdicts.update(seen)
    assert verdicts == {True, False}


def test_the_player_never_walks_into_or_through_a_wall(studio, level):
    map_id, plane, cases = level
    for case, walk in zip(cases, studio.driver.execute_async_script(WALKS, map_id, cases)):
        steps = list(zip(map(pair, walk), map(pair, walk[1:])))
        routes = studio.service.ask(map_id, "routes", steps, plane, radius=0.35, closed_doors=case["doors"])["routes"]
        assert [route for route in routes if route["status"] != "complete" or route["length"] > 1.5] == []
        assert sum(route["length"] for route in routes) > 5
