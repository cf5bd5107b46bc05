"""How well crowds get through over HTTP, and what avoiding each other costs the service."""

import json
import sys
import tempfile
import time
from pathlib import Path

from cpu import cpu_clock
from scenes import Crowd, door, ring, short_of_door
from service import Service

GIVE_UP_AFTER, REPEATS = 180, 5


def timed_tick(service, snapshot):
    request, clock = json.dumps(snapshot, separators=(",", ":")).encode(), cpu_clock(service.process)
    before = time.clock_gettime(clock)
    reply = service.post("/v1/tick", request).expect(200)
    return reply, time.clock_gettime(clock) - before


def play(crowd, stragglers):
    """Returns the microseconds per agent per tick."""
    seconds = 0
    while stragglers(crowd) and crowd.time < GIVE_UP_AFTER:
        reply, taken = timed_tick(crowd.service, crowd.snapshot)
        crowd.apply(reply.json)
        seconds += taken
    return 1e6 * seconds / crowd.ticks / len(crowd.trails)


def measure(service, name, scene, stragglers, dt):
    cost_off = play(scene(service, dt=dt, avoid=False), stragglers)
    crowd = scene(service, dt=dt)
    cost_on = play(crowd, stragglers)
    print(f"{name:12} {dt:6.3f} {crowd.nearest:13.3f} {crowd.time:8.1f} {len(stragglers(crowd)):6} {cost_on:8.2f} "
          f"{cost_off:9.2f}", flush=True)


def first_tick_cost(service, apart, avoid):
    crowd = Crowd(service, avoid=avoid)
    for number in range(10000):
        crowd.send((number % 100 * apart, number // 100 * apart), (-1000, 0))
    return min(timed_tick(service, crowd.snapshot)[1] for _ in range(REPEATS)) * 1e6 / 10000


def main():
    print("\nCrowds of radius 0.5 and speed 5. The nearest pair is a share of touching, and service CPU is in "
          "microseconds per agent per tick.\n\n"
          "scene            dt  nearest pair  seconds  stuck   CPU on   CPU off")
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder), ("--listen", "127.0.0.1:0", "--threads", "1"), binary=sys.argv[1])
        try:
            for dt in (1 / 30, 0.1, 0.25):
                measure(service, "ring of 40", ring, Crowd.short_of_goal, dt)
                measure(service, "door for 200", door, short_of_door, dt)
            print("\n10,000 walkers   CPU on   CPU off")
            for name, apart in [("10 apart", 10), ("1.2 apart", 1.2), ("on one spot", 0)]:
                on, off = (first_tick_cost(service, apart, avoid) for avoid in (True, False))
                print(f"{name:14} {on:8.2f} {off:9.2f}", flush=True)
        finally:
            service.stop()


main()
