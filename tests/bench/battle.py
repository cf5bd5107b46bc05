"""A battle of mixed presets over HTTP, beside what plain jansson takes just to read and write the same JSON."""

import ctypes
import ctypes.util
import json
import sys
import tempfile
import time
from pathlib import Path

from cpu import cpu_clock
from scenes import battle
from service import Service

WARM_UP_TICKS, TICKS = 30, 120
COMPACT_WITH_12_DIGITS = 0x20 | 12 << 11

libc = ctypes.CDLL(None)
jansson = ctypes.CDLL(ctypes.util.find_library("jansson"))
jansson.json_loads.restype = jansson.json_dumps.restype = ctypes.c_void_p


def jansson_seconds(request, reply):
    loaded = ctypes.c_void_p(jansson.json_loads(reply, ctypes.c_size_t(0), None))
    before = time.thread_time()
    jansson.json_delete(ctypes.c_void_p(jansson.json_loads(request, ctypes.c_size_t(0), None)))
    libc.free(ctypes.c_void_p(jansson.json_dumps(loaded, ctypes.c_size_t(COMPACT_WITH_12_DIGITS))))
    seconds = time.thread_time() - before
    jansson.json_delete(loaded)
    return seconds


def measure(service, agents, players, explain):
    match, direct = battle(service, agents, players)
    match.snapshot["explain"] = explain
    clock, own, peer, fighting = cpu_clock(service.process), 0, 0, 0
    for tick in range(-WARM_UP_TICKS, TICKS):
        direct()
        request = json.dumps(match.snapshot, separators=(",", ":")).encode()
        before = time.clock_gettime(clock)
        reply = service.post("/v1/tick", request).expect(200).body
        match.apply(json.loads(reply))
        if tick >= 0:
            own += time.clock_gettime(clock) - before
            peer += jansson_seconds(request, reply)
            fighting += sum(bool(decision["target"]) for decision in match.reply["agents"])
    each = 1e6 / TICKS / agents
    print(f"{agents:7} {players:8} {'on' if explain else 'off':>8} {own * each:12.2f} {peer * each:9.2f} "
          f"{own / peer:7.2f} {fighting / TICKS / agents:14.0%}", flush=True)


def main():
    print("\nFive presets against noisy players on tank-arena at 30 Hz, in microseconds per agent per tick.\n\n"
          " agents  players  explain  service CPU   jansson   ratio  with a target")
    with tempfile.TemporaryDirectory() as folder:
        service = Service(Path(folder), ("--listen", "127.0.0.1:0", "--threads", "1"), binary=sys.argv[1])
        try:
            for agents, players, explain in [(100, 5, False), (1000, 50, False), (1000, 50, True)]:
                measure(service, agents, players, explain)
        finally:
            service.stop()


main()
