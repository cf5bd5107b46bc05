"""Matches that tests and benchmarks both play. One with players comes with a function that moves them."""

import math
import random
from bisect import bisect_left

from match import Match, box, grid, monster, obstacles, outline, path

PRESETS = ["grunt", "villager", "sentry-tank", "stalker", "watchman", "battle-tank", "charger", "guard-robot",
           "creep", "hopper", "bat"]

# The presets above, and the encounters of several monsters.
ENCOUNTERS = [*PRESETS, "firefight", "dungeon", "manor", "escort"]

# Where the player circles in each preset's encounter, so that it is fought: centre and radius.
RINGS = {"grunt": ((6, 0), 3), "villager": ((6, 0), 3), "sentry-tank": ((0, 0), 190), "stalker": ((0, 0), 6),
         "watchman": ((10, -10), 4), "battle-tank": ((0, -2), 4), "charger": ((0, 0), 5),
         "guard-robot": ((22, 7.9), 0.7), "creep": ((22, 8), 1), "hopper": ((30, 14.6), 1), "bat": ((30, 11), 0.6),
         "firefight": ((11, 15), 2), "dungeon": ((21, 17), 1.5), "manor": ((6, 11), 2), "escort": ((44, 18), 2)}

SPEED = 2


def circle(match, body, centre, radius, phase=0):
    angle = phase + match.time * SPEED / radius
    match.move(body, (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)))


def fight(service, preset, dt=0.1, seed=1):
    """The preset's encounter, against a noisy player who never dies and who hits back now and then."""
    match = Match.of_encounter(service, preset, dt, seed)
    match.player["noise"] = 1

    def direct():
        match.player["hp"] = 100
        circle(match, match.player, *RINGS[preset])
        if match.ticks % round(4 / dt) == 0:
            match.hurt(match.me, 1, "player")
    return match, direct


def battle(service, agents, players, dt=1 / 30):
    """The presets that fit tank-arena, mixed and spread over it, against noisy players who circle."""
    kinds = ["battle-tank", "guard-robot", "charger", "watchman", "stalker"]
    rng = random.Random(1)
    groups = [{"monster": kind, "count": agents // len(kinds), "spread": 48, "path": "tank-arena-loop"}
              for kind in kinds]
    service.store("encounters", "battle", {"map": "tank-arena", "groups": groups})
    match = Match.of_encounter(service, "battle", dt)
    road = [(point["x"], point["z"]) for point in service.get("/v1/paths/tank-arena-loop").json["points"]]
    rings = [(rng.choice(road), rng.uniform(1, 2.5), rng.uniform(0, 7)) for _ in range(players)]
    for number in range(players):
        match.target((0, 0), id=f"p{number}", noise=1)

    def direct():
        for player, ring in zip(match.snapshot["targets"], rings):
            circle(match, player, *ring)
    return match, direct


class Crowd(Match):
    """Agents of one size, each with a goal of its own or a shared one."""

    def __init__(self, service, map_id="open-xy", dt=0.1, radius=0.5, **movement):
        super().__init__(service, map_id, dt)
        self.radius, self.movement = radius, movement
        self.goals, self.paths = {}, {}
        self.nearest = math.inf  # the nearest that any two have been at the end of a tick, as a share of touching
        self.walker = self.kind("walker", {"do": "patrol"})

    def kind(self, name, brain, **movement):
        return self.service.store("monsters", name,
                                  monster(brain, radius=self.radius, movement={**self.movement, **movement}))

    def send(self, start, goal, **fields):
        if goal not in self.paths:
            self.paths[goal] = self.service.store("paths", f"goal{len(self.paths)}", path([goal], mode="once"))
        name = f"m{len(self.trails)}"
        self.goals[name] = goal
        return self.agent(fields.pop("monster", self.walker), start, id=name, path=self.paths[goal], **fields)

    def apply(self, reply):
        super().apply(reply)
        self.nearest = min(self.nearest, self.spacing())

    def spacing(self):
        """The distance between the nearest two agents, as a share of that at which they touch; at most 2."""
        places, least = sorted(map(self.where, self.trails)), 4 * self.radius
        for first, place in enumerate(places):
            for other in places[first + 1:bisect_left(places, (place[0] + least,))]:
                least = min(least, math.dist(place, other))
        return least / (2 * self.radius)

    def is_still(self):
        return all(decision["speed"] == 0 for decision in self.decisions.values())

    def short_of_goal(self):
        return [name for name, goal in self.goals.items() if math.dist(self.where(name), goal) > 0.5]


def ring(service, count=40, across=24, **options):
    """Each agent walks to the opposite point."""
    crowd = Crowd(service, **options)
    for number in range(count):
        x, y = (across / 2 * wave(2 * math.pi * number / count) for wave in (math.cos, math.sin))
        crowd.send((x, y), (-x, -y))
    return crowd


def doorway(thickness=1, width=3, of_cells=True):
    """A wall from x = 0 to `thickness`, with a door in it round y = 0."""
    if of_cells:
        rows = ["." * 30 + ("." if 20 <= row < 20 + width else "#") * thickness + "." * 40 for row in range(40 + width)]
        return grid(*rows, origin={"x": -30, "y": -20 - width / 2})
    return obstacles(box(0, width / 2, thickness, 30), box(0, -30, thickness, -width / 2),
                     bounds=outline(box(-30, -20 - width / 2, 40 + thickness, 20 + width / 2)))


def ranks(count, front, facing=1, abreast=15, apart=1.4):
    """Places for a block of agents whose front rank is at x = `front`."""
    return [(front - facing * apart * (number // abreast), apart * (number % abreast - (abreast - 1) / 2))
            for number in range(count)]


def door(service, count=200, level=None, goal=20, **options):
    """All agents walk to one goal beyond the door."""
    crowd = Crowd(service, service.store("maps", "doorway", level or doorway()), **options)
    for start in ranks(count, -3):
        crowd.send(start, (goal, 0))
    return crowd


def short_of_door(crowd, thickness=1):
    return [name for name in crowd.trails if crowd.where(name)[0] < thickness]
