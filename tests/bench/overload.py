"""How quickly each limit refuses, and what slow or bad requests do to memory and to other games."""

import json
import random
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from cpu import cpu_clock
from limits import LIMITS, MIB, NEEDED, THINKER, put, tick
from match import grid, monster
from service import Client, Service

CAP, STORM_SECONDS, CLIENTS = "384M", 30, 24
LARGE_GAME, GAME_SECONDS = 5000, 10


def start(binary, folder):
    service = Service(Path(tempfile.mkdtemp(dir=folder)), binary=binary, PROWL_MAX_MEMORY=CAP, PROWL_THREADS="2")
    for name, document in NEEDED.items():
        service.store("monsters", name, document)
    return service


def peak_mebibytes(service):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{service.process.pid}/status").read_text())[1]) / 1024


def timed(client, request):
    began = time.perf_counter()
    return client.request(*request).status, time.perf_counter() - began


def measure_limits(binary, folder):
    print(f"\n{'past the limit on':22} status  seconds  peak MiB")
    for name, (make, _) in LIMITS.items():
        service = start(binary, folder)
        status, seconds = timed(service, make())
        print(f"{name:22} {status:6} {seconds:8.3f} {peak_mebibytes(service):9.0f}")
        service.stop()


def slow_requests(service):
    """Stores a level of scattered walls, and returns a request past the work limit for each kind of work."""
    rng, size = random.Random(1), 256
    rows = ["".join(".#"[rng.random() < 0.2] for _ in range(size)) for _ in range(size)]
    floor = [{"x": x + 0.5, "y": y + 0.5} for y in range(size) for x in range(size) if rows[y][x] == "."]
    service.store("maps", "noise", grid(*rows))
    senses = {"sight": 2 * size, "lose_sight": 2 * size, "through_walls": True}
    service.store("monsters", "chaser", monster({"do": "chase"}, radius=0.4, senses=senses))
    service.store("monsters", "coward", monster({"do": "flee", "distance": size}, radius=0.4, senses=senses))

    def crowd(name):
        agents = [{"id": f"m{i}", "monster": name, "position": rng.choice(floor)} for i in range(20000)]
        return "POST", "/v1/tick", json.dumps({"map": "noise", "dt": 0.1, "agents": agents,
                                               "targets": [{"id": "p", "position": floor[0]}]})

    def routes(radius):
        queries = [{"from": rng.choice(floor), "to": rng.choice(floor)} for _ in range(20000)]
        return "POST", "/v1/maps/noise/routes", json.dumps({"radius": radius, "queries": queries})

    return {"expressions": tick(20000, "thinker"), "chases": crowd("chaser"), "flights": crowd("coward"),
            "a point's routes": routes(0), "a body's routes": routes(0.4), "routes with no room": routes(3)}


def measure_work_limit(binary, folder):
    service = start(binary, folder)
    clock = cpu_clock(service.process)
    print(f"\n{'past the work limit in':22} status  seconds  of CPU")
    for name, request in slow_requests(service).items():
        before = time.clock_gettime(clock)
        status, seconds = timed(service, request)
        print(f"{name:22} {status:6} {seconds:8.2f} {time.clock_gettime(clock) - before:7.2f}")
    service.stop()


def repeat(service, request, pause, end):
    client, results = Client(service.port), []
    while time.monotonic() < end:
        results.append(timed(client, request))
        time.sleep(pause)
    return results


def summary(results):
    milliseconds = [1000 * seconds for _, seconds in results]
    return (f"{dict(Counter(status for status, _ in results))}, median {statistics.median(milliseconds):.0f} ms, "
            f"worst {max(milliseconds):.0f} ms")


def measure_starvation(binary, folder):
    """The game takes too many steps for an I/O thread, so it runs where the slow requests do."""
    large, slow = tick(LARGE_GAME, "planner"), tick(5000, "thinker")
    print(f"\na game of {LARGE_GAME} agents, beside clients that keep posting ticks past the work limit")
    for clients in 0, 2, 8:
        service = start(binary, folder)
        service.store("monsters", "planner", monster({"do": "selector", "children": THINKER["brain"]["children"][:10]}))
        end = time.monotonic() + GAME_SECONDS
        with ThreadPoolExecutor(1 + clients) as pool:
            others = [pool.submit(repeat, service, slow, 0, end) for _ in range(clients)]
            game = repeat(service, large, 0.1, end)
        refusals = [result for client in others for result in client.result()]
        print(f"{clients} clients: the game {summary(game)}", f"; the clients {summary(refusals)}" if clients else "",
              sep="")
        service.stop()


def measure_storm(binary, folder):
    keys = json.dumps({f"{i:x}": {} for i in range(2_000_000)}, separators=(",", ":"))
    checkerboard = grid(*[(".#" * 2048, "#." * 2048)[row % 2] for row in range(4096)])
    requests = [(method, url, body if isinstance(body, bytes) else body.encode()) for method, url, body in [
        tick(99000), tick(25000), tick(400, "noisy"), ("POST", "/v1/tick", keys), put("maps", checkerboard),
        ("PUT", "/v1/bundle", b" " * (200 * MIB))]]
    service, end = start(binary, folder), time.monotonic() + STORM_SECONDS
    with ThreadPoolExecutor(CLIENTS) as pool:
        storm = [pool.submit(repeat, service, requests[i % len(requests)], 0.5, end) for i in range(CLIENTS)]
        game = repeat(service, tick(100), 1 / 30, end)
        statuses = Counter(status for client in storm for status, _ in client.result())
    cuts = statistics.quantiles([1000 * seconds for _, seconds in game], n=100)
    print(f"\nstorm under a cap of {CAP}: {dict(statuses)}, peak {peak_mebibytes(service):.0f} MiB")
    statuses = Counter(status for status, _ in game)
    print(f"a game meanwhile: {dict(statuses)}, p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.0f} ms")
    service.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure_limits(sys.argv[1], scratch)
        measure_work_limit(sys.argv[1], scratch)
        measure_starvation(sys.argv[1], scratch)
        measure_storm(sys.argv[1], scratch)
