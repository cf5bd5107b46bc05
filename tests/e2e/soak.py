"""Crowds that patrol random points of a real map, and measures of how freely they move."""

import math
import random
from itertools import accumulate, combinations
from operator import mul, sub

from geometry import REAL_MAPS
from levels import query, real_file
from match import Match
from service import ground
from shapely.geometry import Polygon

# Every real map that Prowl reads, with its format and parameters. A Tiled map is scaled to two units a tile.
MAPS = {
    **{f"movingai/{name}.map": ("movingai", {}) for name in REAL_MAPS},
    "navmesh/unity_needle.obj": ("navmesh-obj", {}),
    "navmesh/godot4_tower_defense.tres": ("godot", {}),
    "levels/dungeon.obj": ("level-obj", {}),
    "levels/nav_test.obj": ("level-obj", {}),
    "tiled/manaworld_cave.tmx": ("tiled", {"scale": 2 / 32}),
    "tiled/phaser_shapes.tmx": ("tiled", {"scale": 2 / 64}),
    "tiled/phaser_walls.tmx": ("tiled", {"scale": 2 / 25}),
    "tiled/taba_town.tmx": ("tiled", {"scale": 2 / 16}),
    "tiled/arcade/level_1.json": ("tiled", {"scale": 2 / 128, "walls": "Platforms"}),
    "tiled/arcade/map_with_ladders.json": ("tiled", {"scale": 2 / 128, "walls": "Platforms"}),
}

# A patrol has this many points, each within this walk of one centre.
POINTS, WITHIN = 6, 30

# In radii: the least distance between points or starts, the circle that a held agent stays in, the shortest step that
# a player would see, and the distance at which two bodies are inside each other.
APART, HELD_WITHIN, VISIBLE_STEP, INSIDE = 2.5, 2, 0.02, 1.7


class Level:
    """A real map, stored in the service."""

    def __init__(self, service, name):
        file_format, parameters = MAPS[name]
        self.service = service
        self.id = service.store("maps", "soak", real_file(name).read_bytes(), query(file_format, **parameters))
        mesh = service.get(f"/v1/maps/{self.id}/mesh").expect(200).json
        self.plane, self.area = mesh["summary"]["plane"], mesh["summary"]["walkable_area"]
        corners = [mesh["floor"]["vertices"][index] for index in mesh["floor"]["indices"]]
        self.triangles = [corners[i:i + 3] for i in range(0, len(corners), 3)]
        self.areas = list(accumulate(Polygon([ground(corner, self.plane) for corner in triangle]).area
                                     for triangle in self.triangles))

    def random_point(self, rng):
        [triangle] = rng.choices(self.triangles, cum_weights=self.areas)
        low, high = sorted((rng.random(), rng.random()))
        return {axis: sum(share * corner[axis] for share, corner in zip((low, high - low, 1 - high), triangle))
                for axis in "xyz"}

    def places(self, rng, count, radius, apart, within):
        """Random places where a body fits, at least `apart` from each other, and `within` a walk of one centre."""
        for _ in range(100):
            centre, found = self.random_point(rng), []
            near = [point for point in (self.random_point(rng) for _ in range(1000))
                    if self.distance(point, centre) < within]
            queries = [{"from": centre, "to": point} for point in near[:8 * count]]
            reply = self.service.post(f"/v1/maps/{self.id}/routes", {"queries": queries, "radius": radius})
            for route in reply.expect(200).json["routes"]:
                end = route["points"][-1]
                if (route["status"] == "complete" and route["length"] < within
                        and all(self.distance(end, other) >= apart for other in found)):
                    found.append(end)
            if len(found) >= count:
                return found[:count]
        raise AssertionError("the map has no room for the crowd")

    def distance(self, one, other):
        return math.dist(ground(one, self.plane), ground(other, self.plane))


def longest_hold(trail, reach):
    """The most ticks for which a trail stays within `reach` of the point where those ticks began."""
    longest = 0
    for start, place in enumerate(trail):
        end = start + longest + 1
        if end < len(trail) and all(math.dist(place, trail[tick]) <= reach for tick in range(end, start, -1)):
            while end + 1 < len(trail) and math.dist(place, trail[end + 1]) <= reach:
                end += 1
            longest = end - start
    return longest


def longest_vibration(trail, least):
    """The most ticks in a row on which a step longer than `least` goes back against the step before."""
    steps = [tuple(map(sub, after, before)) for before, after in zip(trail, trail[1:])]
    longest = run = 0
    for a, b in zip(steps, steps[1:]):
        run = run + 1 if sum(map(mul, a, b)) < 0 and min(math.hypot(*a), math.hypot(*b)) > least else 0
        longest = max(longest, run)
    return longest


class Patrol(Match):
    """A crowd of one preset, whose agents each pick at random from the same few points."""

    def __init__(self, level, preset, count, seed, dt=0.1):
        super().__init__(level.service, level.id, dt, level.plane, seed=seed)
        self.radius = level.service.get(f"/v1/monsters/{preset}").json.get("radius", 0.5)
        places = level.places(random.Random(seed), max(count, POINTS), self.radius, APART * self.radius, WITHIN)
        beat = level.service.store("paths", "soak", {"points": places[:POINTS], "mode": "random", "start": "random"})
        for number, place in enumerate(places[:count]):
            self.agent(preset, id=f"m{number}", position=place, path=beat)
        self.frames = []  # each tick's positions, with heights

    def apply(self, reply):
        super().apply(reply)
        self.frames.append([tuple(decision["position"].values()) for decision in reply["agents"]])

    def longest_hold(self):
        """In seconds."""
        return max(longest_hold(trail, HELD_WITHIN * self.radius) for trail in zip(*self.frames)) * self.snapshot["dt"]

    def longest_vibration(self):
        return max(longest_vibration(trail, VISIBLE_STEP * self.radius) for trail in zip(*self.frames))

    def overlap(self):
        """The share of its time that an agent spends inside another."""
        frames = self.frames[::5]
        inside = sum(len({place for pair in combinations(frame, 2) if math.dist(*pair) < INSIDE * self.radius
                          for place in pair}) for frame in frames)
        return inside / len(frames) / len(frames[0])
