"""How quickly each limit refuses, and what a storm of bad requests does to memory and to a game."""

import json
import re
import statistics
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from limits import LIMITS, MIB, NEEDED, put, tick
from match import grid
from service import Client, Service

CAP, STORM_SECONDS, CLIENTS = "384M", 30, 24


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


def measure_storm(binary, folder):
    keys = json.dumps({f"{i:x}": {} for i in range(2_000_000)}, separators=(",", ":"))
    checkerboard = grid(*[(".#" * 2048, "#." * 2048)[row % 2] for row in range(4096)])
    requests = [(method, url, body if isinstance(body, bytes) else body.encode()) for method, url, body in [
        tick(99000), tick(25000), tick(400, "noisy"), ("POST", "/v1/tick", keys), put("maps", checkerboard),
        ("PUT", "/v1/bundle", b" " * (200 * MIB))]]
    service, end = start(binary, folder), time.monotonic() + STORM_SECONDS

    def repeat(request, pause):
        client, results = Client(service.port), []
        while time.monotonic() < end:
            results.append(timed(client, request))
            time.sleep(pause)
        return results

    with ThreadPoolExecutor(CLIENTS) as pool:
        storm = [pool.submit(repeat, requests[i % len(requests)], 0.5) for i in range(CLIENTS)]
        game = repeat(tick(100), 1 / 30)
        statuses = Counter(status for client in storm for status, _ in client.result())
    cuts = statistics.quantiles([1000 * seconds for _, seconds in game], n=100)
    print(f"\nstorm under a cap of {CAP}: {dict(statuses)}, peak {peak_mebibytes(service):.0f} MiB")
    statuses = Counter(status for status, _ in game)
    print(f"a game meanwhile: {dict(statuses)}, p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.0f} ms")
    service.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure_limits(sys.argv[1], scratch)
        measure_storm(sys.argv[1], scratch)
