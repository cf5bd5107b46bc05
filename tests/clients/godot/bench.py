"""Prints the median milliseconds of CPU time for each kind of frame."""

import tempfile
from pathlib import Path

from engine import PROJECT, godot
from service import Service

CHASER = {"senses": {"sight": 1000}, "brain": {"do": "chase"}}

with tempfile.TemporaryDirectory() as temporary:
    service = Service(Path(temporary) / "service")
    try:
        service.store("monsters", "chaser", CHASER)
        played = godot(PROJECT, "--script", "tests/bench.gd", PROWL_URL=service.url, SCENE="frames_of_a_crowd")
    finally:
        service.stop()
    for title, costs in played.complains_of().notes.items():
        print(f"{title}:", ", ".join(f"{kind} {cost:.2f}" for kind, cost in costs.items()))
