"""Random grids with doors, and the shortest lengths for a body on them."""

from contextlib import suppress
from pathlib import Path

from geometry import Floor, floor_of_rows, parts_of
from match import box, grid, obstacles, outline
from service import wait_for
from shapely.geometry import Point, Polygon
from shapely.ops import unary_union
from shapely.prepared import prep


def scattered(rng, size, floor_cells_per_wall):
    rows = ["".join(rng.choices(".#", [floor_cells_per_wall, 1], k=size)) for _ in range(size)]
    corners = [(rng.randrange(size - 4), rng.randrange(size - 4)) for _ in range(20)]
    return rows, [box(x, y, x + 1, y + 4) for x, y in corners]


def rooms(rng, size=71, width=10):
    """Each inner wall has a doorway 2 wide, with a door."""
    cells = [["." if x % width and y % width else "#" for x in range(size)] for y in range(size)]
    doors = []
    for wall in range(width, size - 1, width):
        for room in range(0, size - 1, width):
            x, y = (room + rng.randint(1, width - 2) for _ in range(2))
            cells[wall][x] = cells[wall][x + 1] = cells[y][wall] = cells[y + 1][wall] = "."
            doors += [box(x, wall, x + 2, wall + 1), box(wall, y, wall + 1, y + 2)]
    return ["".join(row) for row in cells], doors


def fences(rng, size=120):
    """Long straight walls in a forest."""
    cells = [rng.choices(".#", [60, 1], k=size) for _ in range(size)]
    for _ in range(14):
        line, first, count = rng.randrange(size), rng.randrange(size - 40), rng.randint(15, 40)
        is_row = rng.random() < 0.5
        for i in range(first, first + count):
            cells[line if is_row else i][i if is_row else line] = "#"
    return ["".join(row) for row in cells], []


KINDS = {"noise": lambda rng: scattered(rng, 50, 6), "forest": lambda rng: scattered(rng, 100, 40), "rooms": rooms}


def with_doors(level, outlines):
    return {**level, "doors": [{"id": f"d{i}", "points": outline(points)} for i, points in enumerate(outlines)]}


def build_index(service, map_id, pairs):
    """Asks for routes until the map's index is built, which shows only in the memory that the idle service holds."""
    def is_idle():
        with suppress(FileNotFoundError, ProcessLookupError):
            return all(") S " in stat.read_text() for stat in Path(f"/proc/{service.process.pid}/task").glob("*/stat"))

    def held():
        wait_for(is_idle)
        return service.metrics()["prowl_memory_bytes"]
    before = held()
    wait_for(lambda: service.routes(map_id, pairs) and held() > before)


class Ground:
    """Stores the grid as `ground`, for a body of one radius.

    A body's shortest route is a point's on a map whose walls have grown by the radius, and a point's route is exact.
    That map's arcs are polygons just inside the true arcs, so its lengths are lower bounds."""

    def __init__(self, service, rows, doors, radius):
        self.service, self.radius, self.area = service, radius, floor_of_rows(rows)
        self.doors = {f"d{i}": Polygon(points) for i, points in enumerate(doors)}
        self.map = service.store("maps", "ground", with_doors(grid(*rows), doors))
        room = max(parts_of(self.area.buffer(-0.999 * radius, 6)), key=lambda part: part.area)
        grown = obstacles(*[hole.coords[1:] for hole in room.interiors], bounds=outline(room.exterior.coords[1:]))
        service.store("maps", "grown", with_doors(
            grown, [door.buffer(0.999 * radius, 6).exterior.coords[1:] for door in self.doors.values()]))
        self.box, self.room = room.bounds, prep(room)

    def floor(self, closed=()):
        return Floor(self.area.difference(unary_union([self.doors[name] for name in closed])) if closed else self.area)

    def holds(self, place):
        """Whether the place has room for the body whichever doors are closed, and is on the main floor."""
        point = Point(place)
        return self.room.contains(point.buffer(0.05, 1)) and all(
            door.distance(point) > self.radius for door in self.doors.values())

    def place(self, rng):
        while not self.holds(place := (rng.uniform(*self.box[0::2]), rng.uniform(*self.box[1::2]))):
            pass
        return place

    def shortest(self, pairs, closed=()):
        """None where there is no route."""
        routes = self.service.ask("grown", "routes", pairs, closed_doors=list(closed))["routes"]
        return [route["length"] if route["status"] == "complete" else None for route in routes]

    def trips(self, rng, count, closed=()):
        """Up to `count` of (start, goal, shortest length)."""
        pairs = [(self.place(rng), self.place(rng)) for _ in range(count)]
        return [(*pair, length) for pair, length in zip(pairs, self.shortest(pairs, closed)) if length]
