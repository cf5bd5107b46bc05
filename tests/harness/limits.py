"""A request that is just past each limit, and the words that name the limit."""

import json
from functools import reduce

from match import grid, monster

MIB = 1 << 20
IDLE = {"do": "idle"}
NOISY = monster({"do": "sequence", "children": [{"do": "emit", "event": "e" * 128}] * 1000})
THINKER = monster({"do": "selector", "children": [{**IDLE, "when": "+".join(["self.hp"] * 120) + "<0"}] * 1000})
NEEDED = {"noisy": NOISY, "thinker": THINKER}


def tick(count=1, name="grunt", **fields):
    agents = [{"id": f"m{i}", "monster": name, "position": {"x": 3 * i}, **fields} for i in range(count)]
    return "POST", "/v1/tick", json.dumps({"map": "open-xy", "dt": 1, "agents": agents})


def put(kind, document, query=""):
    return "PUT", f"/v1/{kind}/big{query}", document if isinstance(document, (str, bytes)) else json.dumps(document)


def movingai(width, height):
    return f"type octile\nheight {height}\nwidth {width}\nmap\n" + ("." * width + "\n") * height


def nested(depth):
    return reduce(lambda child, _: {"do": "sequence", "children": [child]}, range(depth - 1), IDLE)


# Each request is made only when it is needed, since some are large.
LIMITS = {
    "a tick's bytes": (lambda: ("POST", "/v1/tick", b" " * (32 * MIB + 1)), "32 MiB"),
    "a tick's elements": (lambda: ("POST", "/v1/tick", '{"noises":[' + "{}," * (10 * MIB) + "{}]}"), "100,000"),
    "a batch's elements": (lambda: ("POST", "/v1/maps/open-xy/routes", json.dumps({"queries": [{}] * 100001})),
                           "100,000"),
    "a memory": (lambda: tick(memory="A" * 4100), "4096|4,096"),
    "a coordinate": (lambda: put("paths", {"points": [{"x": 1.0000001e7}]}), r"1e\+?0?7|10000000"),
    "a map's bytes": (lambda: put("maps", b" " * (64 * MIB + 1)), "64 MiB"),
    "a map's cells": (lambda: put("maps", grid(*["." * 4097] * 4096)), "4,?096"),
    "a map file's cells": (lambda: put("maps", movingai(4096, 4097), "?format=movingai"), "4,?096"),
    "a bundle's bytes": (lambda: ("PUT", "/v1/bundle", b" " * (256 * MIB + 1)), "256 MiB"),
    "a document's bytes": (lambda: put("monsters", b" " * (MIB + 1)), "1 MiB"),
    "a brain's nodes": (lambda: put("monsters", monster({"do": "sequence", "children": [IDLE] * 1024})), "1,?024"),
    "a brain's depth": (lambda: put("monsters", monster(nested(33))), "32"),
    "an expression": (lambda: put("monsters", monster({**IDLE, "when": "1+" * 512 + "1"})), "1,?024|1 KiB"),
    "a reply's bytes": (lambda: tick(400, "noisy"), "64 MiB"),
    "a tick's steps": (lambda: tick(20000, "thinker"), "work budget"),
}
