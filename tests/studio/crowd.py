"""An encounter of many presets on a map from a real game."""

import random

import pytest
from service import DATA

MONSTERS = ["guard-robot", "charger", "watchman", "battle-tank"]


def store_crowd(service, count=500, name="den520d"):
    if not DATA.is_dir():
        pytest.skip(f"there are no real maps in {DATA}")
    text = (DATA / "movingai" / f"{name}.map").read_text()
    service.store("maps", name, text, "?format=movingai")
    rows = text.splitlines()[4:]
    floor = [{"x": x + 0.5, "y": y + 0.5} for y, row in enumerate(rows) for x, cell in enumerate(row) if cell == "."]
    middle = min(floor, key=lambda point: abs(point["x"] - len(rows[0]) / 2) + abs(point["y"] - len(rows) / 2))
    posts = {"mode": "random", "start": "random", "arrive": 3, "points": random.Random(1).sample(floor, 40)}
    groups = [{"monster": monster, "count": count // len(MONSTERS), "position": middle, "spread": 130,
               "path": service.store("paths", "posts", posts)} for monster in MONSTERS]
    return service.store("encounters", "crowd", {"map": name, "groups": groups,
                                                 "targets": [{"id": "player", "position": middle}]})
