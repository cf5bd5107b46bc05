"""What designers' work costs, and what it costs a game that is playing meanwhile."""

import json
import statistics
import sys
import tempfile
import time
from itertools import count
from multiprocessing import Event, Process
from pathlib import Path

from cpu import cpu_clock
from match import Match
from scenes import battle
from service import DATA, Client, Service

SEEDS, SECONDS, TICKS = list(range(20)), 30, 3000


def processor_time(service, work):
    clock = cpu_clock(service.process)
    before = time.clock_gettime(clock)
    work()
    return time.clock_gettime(clock) - before


def compare_with_a_game(service, encounter):
    matches = [Match.of_encounter(service, encounter, seed=seed) for seed in SEEDS]
    played = processor_time(service, lambda: [match.run(SECONDS) for match in matches])
    simulated = processor_time(service, lambda: service.simulate(encounter=encounter, seeds=SEEDS, duration=SECONDS))
    each = 1e6 / sum(match.ticks * len(match.snapshot["agents"]) for match in matches)
    print(f"{encounter:12} {played * each:10.2f} {simulated * each:10.2f} {played / simulated:6.1f} "
          f"{len(SEEDS) * SECONDS / simulated:18.0f}", flush=True)


def simulate(client, _):
    client.simulate(encounter="battle-tank", seeds=SEEDS * 5, timeline=False)


def edit(client, number):
    client.patch("/v1/monsters/battle-tank", {"max_hp": 100 + number}).expect(200)


def put_maps(client, number):
    maps = [{"id": file.stem, "format": "movingai", "parameters": {"scale": str(1 + number)},
             "lines": file.read_text().split("\n")} for file in sorted((DATA / "movingai").glob("*.map"))]
    client.post("/v1/bundle", {"bundle": 1, "maps": maps}).expect(200)


def repeat(work, port, done):
    client = Client(port)
    for number in count():
        work(client, number)
        if done.is_set():
            break


def latencies(service, request, work):
    done, took = Event(), []
    designer = Process(target=repeat, args=(work, service.port, done))
    if work:
        designer.start()
    for _ in range(TICKS):
        before = time.perf_counter()
        service.post("/v1/tick", request).expect(200)
        took.append(1e3 * (time.perf_counter() - before))
    done.set()
    if work:
        designer.join()
        assert designer.exitcode == 0
    return statistics.median(took), statistics.quantiles(took, n=100)[-1]


def main():
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder), binary=sys.argv[1])
        try:
            print("\nThe service's processor time, in microseconds per agent per tick.\n\n"
                  "encounter     over HTTP  simulated  ratio  times real speed")
            for encounter in ("grunt", "guard-robot", "battle-tank"):
                compare_with_a_game(service, encounter)
            match, _ = battle(service, 100, 5)
            request = json.dumps(match.snapshot)
            print("\nA tick of 100 agents, in milliseconds.\n\nmeanwhile     p50    p99  p99 ratio")
            alone = latencies(service, request, None)
            for work in (None, simulate, edit, put_maps):
                p50, p99 = latencies(service, request, work) if work else alone
                print(f"{work.__name__ if work else 'nothing':10} {p50:6.2f} {p99:6.2f} {p99 / alone[1]:10.2f}")
        finally:
            service.stop()


if __name__ == "__main__":
    main()
