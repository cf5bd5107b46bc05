"""A raw level's faces, to test lines against. A point is (x, z, height)."""

import math


def volume(p, q, r, s):
    u, v, w = ([a - b for a, b in zip(point, p)] for point in (q, r, s))
    return sum(u[i] * (v[i - 2] * w[i - 1] - v[i - 1] * w[i - 2]) for i in range(3))


def crosses(start, end, a, b, c):
    return volume(a, b, c, start) * volume(a, b, c, end) < 0 and \
        len({volume(start, end, p, q) > 0 for p, q in ((a, b), (b, c), (c, a))}) == 1


def cells_under(points, side=4):
    spans = ([math.floor(point[axis] / side) for point in points] for axis in (0, 1))
    columns, rows = (range(min(span), max(span) + 1) for span in spans)
    return [(column, row) for column in columns for row in rows]


def faces_of_obj(text):
    rows = [line.split() for line in text.splitlines() if line.strip()]
    points = [(float(row[1]), float(row[3]), float(row[2])) for row in rows if row[0] == "v"]
    return [[points[int(word.split("/")[0]) - 1] for word in row[1:]] for row in rows if row[0] == "f"]


class Solids:
    def __init__(self, faces):
        self.cells = {}
        for triangle in ((face[0], face[i - 1], face[i]) for face in faces for i in range(2, len(face))):
            for cell in cells_under(triangle):
                self.cells.setdefault(cell, []).append(triangle)

    def block(self, start, end, lift=0.002):
        """A line may skim a floor."""
        start, end = ((x, z, height + lift) for x, z, height in (start, end))
        low, high = sorted((start[2], end[2]))
        return any(crosses(start, end, a, b, c) for cell in cells_under([start, end])
                   for a, b, c in self.cells.get(cell, [])
                   if min(a[2], b[2], c[2]) <= high and max(a[2], b[2], c[2]) >= low)
