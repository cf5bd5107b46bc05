"""A slow and plain reading of Tiled maps, with shapely, to check the service against."""

import base64
import math
import random
import struct
import zlib
from xml.etree.ElementTree import fromstring

from geometry import assert_equally_short, parts_of
from match import obstacles, outline
from shapely.affinity import affine_transform, rotate, scale, translate
from shapely.geometry import LineString, Point, Polygon, box
from shapely.ops import unary_union

THIN = 0.0005
ROUND = Polygon([(math.cos(turn) / math.cos(math.pi / 32), math.sin(turn) / math.cos(math.pi / 32))
                 for turn in ((number + 0.5) * math.pi / 16 for number in range(32))])


def numbers(element, *names):
    return [float(element.get(name, 0)) if element is not None else 0 for name in names]


def placed(shape, element):
    x, y, rotation = numbers(element, "x", "y", "rotation")
    return translate(rotate(shape, rotation, origin=(0, 0)), x, y)


def shape_of(element):
    width, height = numbers(element, "width", "height")
    shape = box(0, 0, width, height)
    for child in element:
        points = [tuple(map(float, pair.split(","))) for pair in child.get("points", "").split()]
        if child.tag == "ellipse":
            shape = scale(translate(ROUND, 1, 1), width / 2, height / 2, origin=(0, 0))
        elif child.tag == "polygon":
            shape = Polygon(points)
        elif child.tag == "polyline":
            shape = unary_union([LineString(ends).buffer(THIN, cap_style=3) for ends in zip(points, points[1:])])
    return placed(shape, element)


def gids_of(holder, data):
    if data.get("encoding") == "csv":
        return [int(gid) for gid in holder.text.split(",")]
    raw = zlib.decompress(base64.b64decode(holder.text))
    return struct.unpack(f"<{len(raw) // 4}I", raw)


def cells_of(layer):
    """Yields the column, row and gid of each cell that is not empty."""
    data = layer.find("data")
    for holder in data.findall("chunk") or [data]:
        left, top = numbers(holder, "x", "y")
        width = int(holder.get("width", layer.get("width")))
        yield from ((left + at % width, top + at // width, gid) for at, gid in enumerate(gids_of(holder, data)) if gid)


def tile_shapes(root, gid):
    """With the bottom left corner of the tile, as it is drawn, at the origin."""
    number = gid & 0xfffffff
    tileset = [one for one in root.findall("tileset") if int(one.get("firstgid")) <= number][-1]
    tile = tileset.find(f"tile[@id='{number - int(tileset.get('firstgid'))}']")
    if tile is None:
        return []
    width, height = numbers(tileset, "tilewidth", "tileheight")
    if tile.find("image") is not None:
        width, height = numbers(tile.find("image"), "width", "height")
    shapes = [shape_of(element) for element in tile.findall("objectgroup/object")]
    if not shapes and tile.find("properties/property[@name='collides'][@value='true']") is not None:
        shapes = [box(0, 0, width, height)]
    if gid >> 29 & 1:
        shapes, width, height = [affine_transform(shape, (0, 1, 1, 0, 0, 0)) for shape in shapes], height, width
    x, y = numbers(tileset.find("tileoffset"), "x", "y")
    return [translate(scale(shape, -1 if gid >> 31 else 1, -1 if gid >> 30 & 1 else 1, origin=(width / 2, height / 2)),
                      x, y - height) for shape in shapes]


def walls_in(root, holder, by_name, is_chosen=False):
    width, height = numbers(root, "tilewidth", "tileheight")
    for layer in holder:
        chosen = is_chosen or layer.get("name", "").lower() == "collision"
        shapes = []
        if layer.tag == "group" and (by_name or layer.get("visible") != "0"):
            shapes = walls_in(root, layer, by_name, chosen)
        elif layer.tag == "objectgroup" and chosen:
            shapes = map(shape_of, layer.findall("object"))
        elif layer.tag == "layer" and chosen:
            shapes = [box(x * width, y * height, (x + 1) * width, (y + 1) * height) for x, y, _ in cells_of(layer)]
        elif layer.tag == "layer" and not by_name and layer.get("visible") != "0":
            shapes = [translate(shape, x * width, (y + 1) * height)
                      for x, y, gid in cells_of(layer) for shape in tile_shapes(root, gid)]
        yield from (translate(shape, *numbers(layer, "offsetx", "offsety")) for shape in shapes)


def walls_of(tmx):
    """Returns the walls of a TMX in CSV or zlib, and the size of the map, or None if it is infinite."""
    root = fromstring(tmx)
    by_name = any(layer.get("name", "").lower() == "collision" for layer in root.iter()
                  if layer.tag in ("layer", "objectgroup", "group"))
    columns, rows, width, height = numbers(root, "width", "height", "tilewidth", "tileheight")
    return ([part for shape in walls_in(root, root, by_name) for part in parts_of(shape)],
            None if root.get("infinite") == "1" else (columns * width, rows * height))


def drawn_as_obstacles(walls, size):
    bounds = {"bounds": outline(box(0, 0, *size).exterior.coords[:-1])} if size else {}
    return obstacles(*[wall.exterior.coords[:-1] for wall in walls], **bounds)


def open_pairs(walls, size, count, seed=0):
    """Random pairs of points on the floor."""
    chance, solid = random.Random(seed), unary_union(walls)
    left, top, right, bottom = (0, 0, *size) if size else solid.buffer(20).bounds
    points = []
    while len(points) < 2 * count:
        point = (round(chance.uniform(left, right), 3), round(chance.uniform(top, bottom), 3))
        points += [] if solid.intersects(Point(point)) else [point]
    return list(zip(points[::2], points[1::2]))


def assert_same_answers(prowl, one, other, pairs, radius=0):
    ours, theirs = (prowl.routes(name, pairs, radius) for name in (one, other))
    assert [route["status"] for route in ours] == [route["status"] for route in theirs]
    assert_equally_short(*[[route["length"] for route in routes if route["status"] == "complete"]
                           for routes in (ours, theirs)], radius)
    assert prowl.sight(one, pairs) == prowl.sight(other, pairs)
    return ours


def cells_in_json(layer):
    """The gids of a layer that are a list, or in base64 and zlib."""
    if isinstance(layer["data"], list):
        return layer["data"]
    raw = zlib.decompress(base64.b64decode(layer["data"]))
    return struct.unpack(f"<{len(raw) // 4}I", raw)
