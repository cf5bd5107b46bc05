"""Platform levels drawn as text, a judge of each move in them, and a brute-force reference for what can be reached.

Everything here has up as +y. `#` is solid, `=` one-way, `H` a ladder, `^` spikes and `m` mud.
"""

import math
from itertools import product

from match import Match, melee, monster, rules, use
from service import ground

LEGEND = {"=": {"one_way": True}, "H": {"kind": "ladder"}, "^": {"kind": "spikes"},
          "m": {"kind": "mud", "speed": 0.5}}
SEES_ALL = {"sight": 1000, "through_walls": True}
BITER = rules(use("hit"), {"do": "chase"})
GRAVITY = 30


def hopper(brain=BITER, radius=0.4, skills=None, **movement):
    return monster(brain, radius=radius, senses=SEES_ALL, skills=[melee(range=1)] if skills is None else skills,
                   movement={"mode": "platform", "speed": 5, **movement})


class Level:
    def __init__(self, picture):
        self.rows = picture.split()[::-1]
        self.width, self.height = len(self.rows[0]), len(self.rows)

    def document(self, up=1, **fields):
        """With `up` -1, the same level with y negated."""
        return {"plane": "xy", "up": "+y" if up > 0 else "-y", **fields,
                "grid": {"rows": self.rows[::up], "legend": LEGEND,
                         "origin": {"x": 0, "y": 0 if up > 0 else -self.height}}}

    def cell(self, column, row):
        return self.rows[row][column] if 0 <= column < self.width and 0 <= row < self.height else "#"

    def room(self, x, y, kinds="#"):
        """The distance to the nearest cell of those kinds, up to 1."""
        return min((math.hypot(max(column - x, 0, x - column - 1), max(row - y, 0, y - row - 1))
                    for column, row in product(range(int(x) - 1, int(x) + 2), range(int(y) - 1, int(y) + 2))
                    if self.cell(column, row) in kinds), default=1)

    def holds_up(self, column, row):
        """Whether a body can stand on the cell."""
        kind, above = self.cell(column, row), self.cell(column, row + 1)
        return above != "#" and (kind in "#=" or (kind == "H" and above != "H"))

    def platforms(self):
        """Each run of ground, as its left, right and height."""
        found = []
        for row, column in product(range(-1, self.height), range(self.width)):
            if not self.holds_up(column, row):
                continue
            if found and found[-1][1:] == (column, row + 1):
                found[-1] = (found[-1][0], column + 1, row + 1)
            else:
                found.append((column, column + 1, row + 1))
        return found

    def is_clear(self, start, end, rise, radius, margin=0):
        """Tests a parabola by small steps."""
        up, down = math.sqrt(rise), math.sqrt(start[1] + rise - end[1])
        steps, before = 12 + int(12 * (abs(end[0] - start[0]) + up * up + down * down)), start[1]
        for step in range(1, steps):
            share = step / steps
            x = start[0] + share * (end[0] - start[0])
            y = start[1] + rise - (share * (up + down) - up) ** 2
            if self.room(x, y) < radius + margin * min(1, 8 * share, 8 - 8 * share) - 1e-9:
                return False
            top = math.floor(before - radius - 1e-9)
            if y - radius < top - 1e-9 and any(
                    self.cell(column, top - 1) != "#" and self.holds_up(column, top - 1)
                    for column in (math.floor(x - 0.1), math.floor(x + 0.1))):
                return False
            before = y
        return True

    def can_jump(self, one, other, radius, height, distance):
        def places(platform):
            left, right, top = platform
            return [(x / 2, top + radius) for x in range(2 * left, 2 * right + 1)
                    if self.room(x / 2, top + radius) >= radius - 1e-9]
        climb = other[2] - one[2]
        rises = [rise for rise in {0, climb + 0.25, climb + 0.5, 0.5, 1, height} if max(climb, 0) <= rise <= height]
        return any(self.is_clear(start, end, rise, radius, margin=0.03)
                   for start, end, rise in product(places(one), places(other), rises)
                   if abs(start[0] - end[0]) <= distance and (rise > 0 or climb < 0 and start[0] == end[0]))

    def can_climb(self, one, other):
        """Whether one unbroken ladder stands on, or passes beside, both platforms."""
        low, high = sorted((one[2], other[2]))
        return any(all(self.cell(column, row) == "H" for row in range(low, high))
                   for column in range(max(one[0], other[0]) - 1, min(one[1], other[1]) + 1)) and low < high

    def reachable(self, start, radius, height, distance):
        found, rest = [start], set(self.platforms()) - {start}
        for one in found:
            for other in sorted(rest):
                if self.can_climb(one, other) or self.can_jump(one, other, radius, height, distance):
                    found.append(other)
                    rest.remove(other)
        return found


def random_level(rng, width=22, height=13):
    cells = [["."] * width for _ in range(height)]
    for _ in range(rng.randint(10, 16)):
        kind, row, left = rng.choice("##="), rng.randrange(height - 2), rng.randrange(width)
        for column in range(left, min(left + rng.randint(1, 6), width)):
            for depth in range(rng.choice([1, 1, 1, 3]) if kind == "#" else 1):
                cells[max(row - depth, 0)][column] = kind
    for _ in range(rng.randint(0, 2)):
        column, bottom = rng.randrange(width), rng.randrange(height - 5)
        for row in range(bottom, bottom + rng.randint(2, 5)):
            cells[row][column] = "H"
    return Level("\n".join("".join(row) for row in reversed(cells)))


def middle(platform, radius=0.4):
    left, right, top = platform
    return (left + right) / 2, top + radius


def match_on(service, level, definition, start, dt=0.1, **fields):
    document = level.document(**fields) if isinstance(level, Level) else level
    match = Match(service, service.store("maps", "side", document), dt)
    match.agent(service.store("monsters", "jumper", definition), start)
    return match


def kind_of(decision):
    return decision.get("link", {}).get("kind")


def flights(decisions):
    """The positions at the ends of the ticks that one jump or drop outlasts, for each, with its kind."""
    found, progress = [], 1
    for decision in decisions:
        link = decision.get("link", {})
        if link.get("kind") not in ("jump", "drop") or link["progress"] == 1:
            progress = 1
            continue
        if link["progress"] < progress:
            found.append((link["kind"], []))
        progress = link["progress"]
        found[-1][1].append((progress, *ground(decision["position"])))
    return found


def fit_arc(samples):
    """The start, the end and the apex height of the parabola through samples of progress, x and y."""
    (p0, x0, y0), (p1, _, y1), (p2, x2, y2) = samples[0], samples[len(samples) // 2], samples[-1]
    curve = ((y2 - y1) / (p2 - p1) - (y1 - y0) / (p1 - p0)) / (p2 - p0)
    slope = (y1 - y0) / (p1 - p0) - curve * (p0 + p1)

    def at(progress):
        return (x0 + (x2 - x0) * (progress - p0) / (p2 - p0),
                y0 + slope * (progress - p0) + curve * (progress ** 2 - p0 ** 2))
    return at, at(min(max(-slope / (2 * curve), 0), 1))[1]
