"""Maps and monsters for the tests of links, doors, flyers and platformers."""

from match import box, node, obstacles, outline


def gorge(**link):
    """Two banks on xy, at x < 10 and x > 30, which one link joins."""
    return obstacles(box(10, -1, 30, 13), bounds=outline(box(0, 0, 40, 12)),
                     links=[{"id": "over", "from": {"x": 9, "y": 6}, "to": {"x": 31, "y": 6}, **link}])


def ledges(**fields):
    """A navmesh on xz: a floor at z < 4, and one that is 2 higher at z > 8."""
    vertices = [{"x": x, "y": y, "z": z + start} for start, y in [(-4, 0), (8, 2)] for x, z in box(-4, 0, 4, 8)]
    return {"plane": "xz", "navmesh": {"vertices": vertices, "indices": [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7]}, **fields}


def pit(up):
    """A side view, with ground at y = 0 and a pit from x = 10 to 12.5."""
    down = -4 if up == "+y" else 4
    low, high = sorted((0, down))
    return obstacles(box(0, low, 10, high), box(12.5, low, 30, high), bounds=outline(box(0, -12, 30, 12)), up=up)


def mover(goal, **movement):
    return {"movement": {"speed": 4, **movement}, "radius": 0.25, "brain": node("move_to", position=goal, arrive=0.1)}


def store_link_maps(service):
    service.connection.close()
    service.store("maps", "ledges", ledges(links=[
        {"id": "up", "kind": "jump", "from": {"z": 3.5}, "to": {"y": 2, "z": 8.5}, "seconds": 1}]))
    service.store("maps", "pit-up", pit("+y"))
    service.store("maps", "pit-down", pit("-y"))
    service.store("monsters", "climber", mover({"y": 2, "z": 12}))
    service.store("monsters", "flapper", mover({"z": 3}, mode="fly", altitude=3))
    service.store("monsters", "leaper", mover({"x": 16}, mode="platform"))
    service.store("monsters", "butler", mover({"x": 14, "y": 1.5}, speed=8, opens_doors=True))
    service.store("monsters", "crosser", mover({"x": 35, "y": 6}))
