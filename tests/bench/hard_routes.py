"""Routes that are apt to be slow, over HTTP, beside ordinary ones on the same map."""

import json
import random
import sys
import tempfile
import time
from pathlib import Path

from cpu import cpu_clock
from match import box, grid, outline
from service import DATA, Service, vector

ROUTES, BATCHES, DOORS, MAX_WARM_UP_BATCHES = 500, 8, 12, 20


def door_sites(rows, rng):
    """Boxes across passages of 3 to 8 cells."""
    sites = []
    for y, row in enumerate(rows):
        walls = [x for x, cell in enumerate(row) if cell == "#"]
        sites += [box(left, y, right + 1, y + 1) for left, right in zip(walls, walls[1:]) if 4 <= right - left <= 9]
    return rng.sample(sites, DOORS)


def cost(service, trip, batches=BATCHES, routes=ROUTES, fields=dict):
    """Microseconds of service CPU a route, and the share that are partial."""
    clock, seconds, partial = cpu_clock(service.process), 0, 0
    for _ in range(batches):
        queries = [dict(zip(("from", "to"), map(vector, trip()))) for _ in range(routes)]
        request = json.dumps({"queries": queries, **fields()}, separators=(",", ":"))
        before = time.clock_gettime(clock)
        reply = service.post("/v1/maps/level/routes", request).expect(200).body
        seconds += time.clock_gettime(clock) - before
        partial += reply.count(b"partial")
    return 1e6 * seconds / batches / routes, partial / batches / routes


def await_index(service, trip):
    """Posts routes until the service builds its index, on a thread of its own, and waits for that thread to end."""
    def threads():
        return len(list(Path(f"/proc/{service.process.pid}/task").iterdir()))

    idle = threads()
    for _ in range(MAX_WARM_UP_BATCHES):
        if threads() == idle:
            cost(service, trip, 1)
    while threads() > idle:
        time.sleep(0.01)


def measure(service, rows):
    rng, width = random.Random(1), len(rows[0])
    cells = {kind: [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == kind]
             for kind in ".#"}
    doors = [{"id": str(number), "points": outline(site)} for number, site in enumerate(door_sites(rows, rng))]
    service.store("maps", "level", {**grid(*[row * 2 for row in rows]), "doors": doors})

    def place(kind=".", shift=0):
        x, y = rng.choice(cells[kind])
        return round(x + shift + rng.uniform(0.01, 0.99), 3), round(y + rng.uniform(0.01, 0.99), 3)

    def ordinary():
        return place(), place()

    def steady(trip, **fields):
        return cost(service, trip, fields=lambda: fields)

    def some_doors():
        return {"closed_doors": [door["id"] for door in rng.sample(doors, 3)]}

    await_index(service, ordinary)
    results = [
        ("ordinary", steady(ordinary)),
        ("to the other copy, an island", steady(lambda: (place(), place(shift=width)))),
        ("into a wall", steady(lambda: (place(), place("#")))),
        ("radius 1.5, with gaps too narrow", steady(ordinary, radius=1.5)),
        ("3 doors closed", steady(ordinary, **some_doors())),
        ("other doors for each 100 routes", cost(service, ordinary, 20, 100, some_doors)),
        ("a new radius for each 100 routes",
         cost(service, ordinary, 20, 100, lambda: {"radius": rng.uniform(0.1, 0.4)}))]
    for name, (each, partial) in results:
        print(f"| {name:34} | {each:7.1f} | {each / results[0][1][0]:5.1f} | {partial:4.0%} |")


def main():
    file = DATA / "movingai" / "brc202d.map"
    if not file.exists():
        return print(f"Skipped: {file} is absent.")
    print("\nTwo copies of brc202d with 12 doors, in µs of service CPU for each route over /routes.\n"
          "The index is ready.\n\n"
          "| Routes | µs each | Relative to ordinary routes | Partial |\n| --- | ---: | ---: | ---: |")
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder), ("--listen", "127.0.0.1:0", "--threads", "1"), binary=sys.argv[1])
        try:
            measure(service, ["".join("." if cell in ".GS" else "#" for cell in row)
                              for row in file.read_text().splitlines()[4:]])
        finally:
            service.stop()


main()
