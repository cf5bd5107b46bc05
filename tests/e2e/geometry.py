"""Brute-force geometry, by shapely, to check the service's answers against."""

import heapq
import math

import pytest
from service import DATA, ground
from shapely.affinity import scale
from shapely.geometry import LineString, Point, Polygon, box
from shapely.ops import unary_union
from shapely.prepared import prep

REAL_MAPS = ["arena", "den312d", "den520d", "lak303d", "ost003d", "brc202d", "orz100d", "Aftershock"]


def real_map(name):
    """The file's bytes, and rows of (start, goal, shortest length for a point)."""
    file = DATA / "movingai" / f"{name}.map"
    if not file.exists():
        pytest.skip(f"{file} is absent")
    rows = [[float(cell) for cell in line.split()] for line in file.with_suffix(".optimal.tsv").open()]
    return file.read_bytes(), [((a, b), (c, d), length) for a, b, c, d, length in rows]


def floor_of_rows(rows, floors="."):
    strips = []
    for y, row in enumerate(rows):
        start = None
        for x, cell in enumerate(row + "\0"):
            if cell in floors and start is None:
                start = x
            elif cell not in floors and start is not None:
                strips.append(box(start, y, x, y + 1))
                start = None
    return unary_union(strips)


def floor_of_file(content):
    return floor_of_rows(content.decode().splitlines()[4:], ".GS")


def line(points):
    return LineString(points) if len(set(points)) > 1 else Point(points[0])


def length(points):
    return sum(map(math.dist, points, points[1:]))


def assert_nearly_shortest(lengths, shortest):
    """What every route and walk promises: at most 1% too long on average, and 5% at worst."""
    ratios = [found / least for found, least in zip(lengths, shortest, strict=True)]
    assert 1 - 1e-6 < min(ratios) <= max(ratios) <= 1.05, ratios.index(max(ratios))
    assert sum(ratios) / len(ratios) <= 1.01


def assert_equally_short(lengths, others, radius):
    """For the same trips on two maps of one floor. Only a point's routes are exact."""
    assert lengths == (pytest.approx(others, rel=0.05) if radius else pytest.approx(others, abs=1e-5))
    assert sum(lengths) == pytest.approx(sum(others), rel=0.01)


def points_of(route, plane="xy"):
    return [ground(point, plane) for point in route["points"]]


def parts_of(area):
    return [part for part in getattr(area, "geoms", [area]) if part.geom_type == "Polygon" and not part.is_empty]


class Floor:
    def __init__(self, area):
        self.area, self.edge = area, area.boundary
        self.generous = prep(area.buffer(1e-7, join_style=2))

    def clearance(self, points):
        """Below 0 if the way leaves the floor."""
        return self.edge.distance(line(points)) if self.generous.covers(line(points)) else -1

    def shortest(self, start, goal):
        """A* over every pair of vertices. Only for floors whose walls do not touch at a point."""
        nodes = {goal} | {point for part in parts_of(self.area) for ring in [part.exterior, *part.interiors]
                          for point in ring.coords}
        queue, done = [(0, 0, start, start)], set()
        while queue:
            _, walked, node, previous = heapq.heappop(queue)
            if node in done or not self.generous.covers(line([previous, node])):
                continue
            if node == goal:
                return walked
            done.add(node)
            for other in nodes - done:
                total = walked + math.dist(node, other)
                heapq.heappush(queue, (total + math.dist(other, goal), total, other, node))
        return None


def floor_of_map(document):
    """The floor of a JSON map, with its doors open."""
    def polygon(points):
        return Polygon([ground(point, document["plane"]) for point in points])
    floor = polygon(document["bounds"]) if "bounds" in document else box(-1e4, -1e4, 1e4, 1e4)
    if "grid" in document:
        cell = document["grid"].get("cell", 1)
        floor = scale(floor_of_rows(document["grid"]["rows"]), cell, cell, origin=(0, 0))
    return floor.difference(unary_union([polygon(shape["points"]) for shape in document.get("obstacles", [])]))
