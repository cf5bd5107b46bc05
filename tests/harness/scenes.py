"""Matches that tests and benchmarks both play. Each is a Match, and a function that moves its players."""

import math
import random

from match import Match

PRESETS = ["grunt", "villager", "sentry-tank", "stalker", "watchman", "battle-tank", "charger", "guard-robot"]

# Where the player circles in each preset's encounter, so that it is fought: centre and radius.
RINGS = {"grunt": ((6, 0), 3), "villager": ((6, 0), 3), "sentry-tank": ((0, 0), 190), "stalker": ((0, 0), 6),
         "watchman": ((10, -10), 4), "battle-tank": ((0, -2), 4), "charger": ((0, 0), 5),
         "guard-robot": ((22, 7.9), 0.7)}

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
