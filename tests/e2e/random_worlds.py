"""Random brains, monsters and matches, each from a seed."""

from match import Match, box, grid, obstacles, outline, path

SIZE = 16

NUMBERS = ["self.hp", "self.hp_ratio", "self.home_distance", "self.leash_distance", "target.distance", "target.angle",
           "target.route_distance", "target.unseen_for", "target.hp", "target.hp_ratio", "enemy.count",
           "enemy.distance", "ally.count", "ally.distance", "clue.distance", "clue.age", "var.a", "var.b", "global.g",
           "0", "1", "3", "1e300"]
TRUTHS = ["self.hurt", "target.exists", "target.alive", "target.visible", "target.reachable", "enemy.visible",
          "enemy.heard", "clue.exists", "alarm.active", "ready(a)", "ready(b)", "chance(0.5)", "chance(0.9)", "true"]
STATE = ["state.done", "state.failed", "state.time > 0.4"]
COMPOSITES = ["rules", "rules", "states", "sequence", "selector", "parallel", "utility", "random", "invert", "succeed",
              "repeat"]


def number(rng):
    return rng.choice(["{}", "{}", "{} + {}", "{} - {}", "{} * {}", "{} / {}", "-abs({})", "min({}, {})"]).format(
        rng.choice(NUMBERS), rng.choice(NUMBERS))


def condition(rng, more=()):
    return rng.choice(["{}", "{}", "not {}", "{} or {}", "{} and {}"]).format(
        *[rng.choice([*TRUTHS, *more, *more, f"{number(rng)} < {number(rng)}"]) for _ in range(2)])


def amount(rng, most):
    return rng.choice([0, number(rng), *[round(rng.uniform(0, most), 2)] * 4])


def leaf(rng):
    do, fields = rng.choice([
        ("idle", {"timeout": 1}), ("wait", {"seconds": amount(rng, 1)}), ("patrol", {}),
        ("chase", {"stop_at": amount(rng, 3), "jitter": amount(rng, 40)}), ("investigate", {"seconds": amount(rng, 1)}),
        ("return_home", {"to": rng.choice(["leash", "spawn"])}), ("wander", {"radius": amount(rng, 9)}),
        ("move_to", {"position": {"x": amount(rng, SIZE), "y": amount(rng, SIZE)}, "speed": rng.uniform(0, 9)}),
        ("flee", {"distance": amount(rng, 9)}), ("keep_distance", {"min": amount(rng, 3), "max": number(rng)}),
        ("face_target", {}), ("perform", {"task": "t"}), *[("use_skill", {"skill": name}) for name in "aabbcc"],
        ("check", {"when": condition(rng)}), ("check", {"when": condition(rng)}), ("select_target", {}),
        ("drop_target", {}), ("raise_alarm", {"radius": amount(rng, 9)}), ("clear_alarm", {}),
        ("set", {"variable": rng.choice(["var.a", "var.b", "global.g"]), "value": number(rng)}),
        ("emit", {"event": "e", "amount": number(rng)})])
    return {"do": do, **fields}


def composite(rng, depth):
    do = rng.choice(COMPOSITES)
    children = [brain(rng, depth - 1) for _ in range(1 if do in ("invert", "succeed", "repeat") else rng.randint(2, 5))]
    names = [f"n{index}" for index in range(len(children))]

    def transitions():
        return [{"when": condition(rng, STATE), "to": rng.choice(names)} for _ in range(rng.randint(0, 2))]
    for name, child in zip(names, children):
        child.update(name=name, **{
            "rules": {"hold": rng.random() < 0.4, "interrupts": rng.sample(names, rng.randint(0, 1))},
            "states": {"transitions": transitions()}, "utility": {"score": number(rng)},
            "random": {"weight": amount(rng, 3)}}.get(do, {}))
    abort = {"abort": rng.choice(["none", "self", "lower_priority", "both"])}
    return {"do": do, "children": children, **{
        "states": {"any_state": transitions()}, "sequence": abort, "selector": abort,
        "utility": {"stickiness": amount(rng, 2)}, "repeat": {"count": amount(rng, 3)}}.get(do, {})}


def brain(rng, depth):
    chosen = composite(rng, depth) if depth > 0 and rng.random() < 0.4 + 0.2 * depth else leaf(rng)
    extras = {"when": condition(rng), "timeout": amount(rng, 2), "cooldown": amount(rng, 1)}
    return {**{key: value for key, value in extras.items() if rng.random() < 0.2}, **chosen}


def skill(rng, name, kind, **fields):
    windup = rng.choice([0, 0.25, 0.7])
    return {"name": name, "type": kind, "range": rng.uniform(2, 12), "damage": 9, "windup": windup,
            "lock": windup * rng.choice([0, 0.5, 1]), "recover": rng.choice([0, 0.2]), "cooldown": rng.choice([0, 0.6]),
            "moving": rng.random() < 0.4, **fields}


def monster(rng):
    return {"brain": brain(rng, 3), "radius": rng.choice([0, 0.2, 0.45]), "think_interval": rng.choice([0, 0, 0.35]),
            "movement": {"turn_rate": rng.choice([0, 200]), "turn_ease": rng.choice([0, 3]),
                         "forward_only": rng.random() < 0.3, "turret": rng.random() < 0.3,
                         "axis": rng.choice([None] * 7 + ["x"])},
            "senses": {"fov": rng.choice([360, 200]), "hearing": rng.choice([0, 8]),
                       "forget_after": rng.choice([0, 2])},
            "targeting": {"prefer": rng.choice(["nearest", "weakest", "threat"]), "automatic": rng.random() < 0.8},
            "death": {"respawn_after": 1},
            "skills": [skill(rng, "a", "melee", box=rng.choice([None, {"ahead": 1, "half": 2}])),
                       skill(rng, "b", "projectile", speed=rng.choice([8, 300]), muzzle=1, splash=rng.choice([0, 2])),
                       skill(rng, "c", "rush", speed_factor=3, distance=5)]}


def place(rng):
    return rng.uniform(0, SIZE), rng.uniform(0, SIZE)


def level(rng):
    if rng.random() < 0.5:
        return grid(*["".join(rng.choices(".#~", [14, 2, 1], k=SIZE)) for _ in range(SIZE)])
    corners = [place(rng) for _ in range(6)]
    return obstacles(*[[(x, y), (x + rng.uniform(1, 5), y + rng.uniform(-1, 1)), (x + 0.1, y + rng.uniform(2, 5))]
                       for x, y in corners], bounds=outline(box(0, 0, SIZE, SIZE)))


def match(service, rng, on_floor=lambda level, point: True):
    """`on_floor(level, point)` says where an agent may start."""
    drawn = level(rng)
    played = Match(service, service.store("maps", "random", drawn), rng.choice([0.02, 0.1, 0.3, 1.5]),
                   seed=rng.randrange(99))
    service.store("paths", "random", path([place(rng) for _ in range(3)], mode="random", wait=0.2))
    for kind in range(6):
        service.store("monsters", f"random{kind}", monster(rng))
    places = (point for point in iter(lambda: place(rng), None) if on_floor(drawn, point))
    for index in range(18):
        played.agent(f"random{index % 6}", next(places), id=f"m{index}", team=rng.choice("ab"), path="random",
                     noise=rng.randint(0, 1))
    played.target(next(places), noise=1)
    return played


def meddle(rng, played):
    """What a game and a designer do between ticks."""
    agent = rng.choice(played.snapshot["agents"])
    agent.update(task_result=rng.choice(["success", "failure"]), hidden=rng.random() < 0.2)
    played.move(played.player, place(rng))
    played.snapshot.update(noises=[{"position": played.player["position"]}][:rng.randint(0, 1)],
                           paused=rng.random() < 0.05)
    if rng.random() < 0.05:
        played.service.store("monsters", agent["monster"], monster(rng))
