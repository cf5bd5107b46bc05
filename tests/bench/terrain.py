"""What obstacles, links and costly areas add to routes and ticks on a real map, beside the same map with none."""

import json
import math
import random
import sys
import tempfile
import time
from pathlib import Path

from cpu import cpu_clock
from match import Match, grid, monster
from service import DATA, Service, vector

AGENTS, TICKS, ROUTES, RADIUS = 200, 100, 200, 0.4
BRAINS = {"chase": {"do": "chase"}, "own goals": {"do": "move_to", "position": {"x": "var.x", "y": "var.y"}}}


def timed_post(service, url, body):
    """Returns the reply, and the milliseconds of the service's CPU."""
    request, clock = json.dumps(body, separators=(",", ":")).encode(), cpu_clock(service.process)
    before = time.clock_gettime(clock)
    reply = service.post(url, request).expect(200)
    return reply.json, 1e3 * (time.clock_gettime(clock) - before)


def variants(rows, free):
    """Each variant's map and snapshot fields."""
    rng = random.Random(1)
    muddy = [list(row) for row in rows]
    for centre in rng.sample(free, len(free) // 500):
        reach = rng.uniform(2, 7)
        for x, y in (cell for cell in free if math.dist(cell, centre) < reach):
            muddy[int(y)][int(x)] = "m"
    links = [{"id": str(i), "from": vector(start),
              "to": vector(min(rng.sample(free, 30), key=lambda end: abs(math.dist(start, end) - 15)))}
             for i, start in enumerate(rng.sample(free, 20))]
    crates = [{"position": vector(at), "radius": 0.7} for at in rng.sample(free, 20)]
    return {"plain": (grid(*rows), {}), "20 obstacles": (grid(*rows), {"obstacles": crates}),
            "20 links": ({**grid(*rows), "links": links}, {}),
            "mud": (grid(*map("".join, muddy), legend={"m": {"cost": 3, "speed": 0.5}}), {})}


def play(service, brain, fields, free):
    """Returns the milliseconds of the first tick, and of a later tick on average."""
    rng, match, times = random.Random(2), Match(service, "level", 0.05, **fields), []
    kind, centre = service.store("monsters", "walker", monster(brain, radius=RADIUS)), rng.choice(free)
    player = match.target(centre)
    for i in range(AGENTS):
        goal = [{"name": name, "value": value} for name, value in zip("xy", rng.choice(free))]
        match.agent(kind, rng.choice(free), id=str(i), target="p", variables=goal)
    for tick in range(TICKS):
        match.move(player, (centre[0] + math.cos(tick / 8), centre[1] + math.sin(tick / 8)))
        reply, taken = timed_post(service, "/v1/tick", match.snapshot)
        match.apply(reply)
        times.append(taken)
    return times[0], sum(times[1:]) / (TICKS - 1)


def measure(service, name):
    lines = (DATA / "movingai" / f"{name}.map").read_text().split()[7:]
    rows = ["".join("." if cell in ".G" else "#" for cell in line) for line in lines]
    free = [(x + 0.5, y + 0.5) for y in range(1, len(rows) - 1) for x in range(1, len(rows[0]) - 1)
            if all(row[x - 1:x + 2] == "..." for row in rows[y - 1:y + 2])]
    rng = random.Random(3)
    queries = [{"from": vector(rng.choice(free)), "to": vector(rng.choice(free))} for _ in range(ROUTES)]
    for variant, (level, fields) in variants(rows, free).items():
        service.store("maps", "level", level)
        _, taken = timed_post(service, "/v1/maps/level/routes", {"radius": RADIUS, "queries": queries, **fields})
        ticks = " | ".join("{:.1f}, {:.2f}".format(*play(service, brain, fields, free)) for brain in BRAINS.values())
        print(f"| `{name}`, {variant} | {1e3 * taken / ROUTES:.0f} | {ticks} |", flush=True)


def main():
    print(f"\nA route in microseconds; the first and a later JSON tick of {AGENTS} agents in milliseconds.\n\n"
          f"| Map | Route | {' | '.join(BRAINS)} |")
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder), ("--listen", "127.0.0.1:0", "--threads", "1"), binary=sys.argv[1])
        try:
            for name in ("den520d", "brc202d"):
                measure(service, name)
        finally:
            service.stop()


main()
