"""Builders of documents, and `Match`, which plays the game's side of the loop as the clients do."""

import math
from itertools import groupby

from service import ground, vector

CARRIED = ("alarms", "projectiles", "effects", "variables")
POSTED_ONCE = ("hits", "variables", "task_result", "velocity")


def monster(brain, **fields):
    return {"brain": brain, **fields}


def rules(*children, **fields):
    return {"do": "rules", "children": list(children), **fields}


def sequence(*children, **fields):
    return {"do": "sequence", "children": list(children), **fields}


def selector(*children, **fields):
    return {"do": "selector", "children": list(children), **fields}


def node(do, *children, **fields):
    return {"do": do, **({"children": list(children)} if children else {}), **fields}


def wait(name, seconds, **fields):
    return {"name": name, "do": "wait", "seconds": seconds, **fields}


def idle(name, **fields):
    return {"name": name, "do": "idle", **fields}


def check(when, **fields):
    return {"do": "check", "when": when, **fields}


def emit(event, **fields):
    return {"do": "emit", "event": event, **fields}


def use(skill, **fields):
    return {"do": "use_skill", "skill": skill, **fields}


def pick(name, among, **fields):
    return {"do": "pick", "as": name, "among": among, **fields}


def gun(name="gun", **fields):
    return {"name": name, "type": "projectile", "range": 50, "damage": 10, "speed": 10, **fields}


def melee(name="hit", **fields):
    return {"name": name, "type": "melee", "range": 2, "damage": 10, **fields}


def effect(name, seconds, **fields):
    return {"name": name, "seconds": seconds, **fields}


def variables(**values):
    return [{"name": name, "value": value} for name, value in values.items()]


def path(points, plane="xy", **fields):
    return {"points": [vector(point, plane) for point in points], **fields}


def grid(*rows, plane="xy", **fields):
    return {"plane": plane, "grid": {"rows": list(rows), **fields}}


def outline(points, plane="xy"):
    return [vector(point, plane) for point in points]


def box(left, low, right, high):
    return [(left, low), (right, low), (right, high), (left, high)]


def obstacles(*polygons, plane="xy", **fields):
    return {"plane": plane, "obstacles": [{"points": outline(p, plane)} for p in polygons], **fields}


def stretches(decisions, field="state"):
    """The field's values, with each run of equal values reduced to one."""
    return [value for value, _ in groupby(decision.get(field) for decision in decisions)]


def degrees(direction, plane="xy"):
    """Counter-clockwise from +x on the ground."""
    x, y = ground(direction, plane)
    return math.degrees(math.atan2(y, x))


def swing(before, after):
    return abs((after - before + 180) % 360 - 180)


class Match:
    def __init__(self, service, map_id="open-xy", dt=0.1, plane="xy", **fields):
        self.service, self.plane = service, plane
        self.snapshot = {"map": map_id, "dt": dt, "agents": [], "targets": [], **fields}
        self.ticks = 0
        self.removes_despawned = False  # tests of the service go on posting the dead
        self.opens_doors = False  # whether the game answers `open_door`
        self.events = []  # each with the `time` at the end of its tick
        self.trails = {}  # by agent: every point that the agent has walked through
        self.decisions = {}

    @classmethod
    def of_encounter(cls, service, encounter, dt=0.1, seed=1):
        first = service.post(f"/v1/encounters/{encounter}/spawn", {"seed": seed}).expect(200).json
        match = cls(service, plane=service.get(f"/v1/maps/{first['map']}").json["plane"])
        match.snapshot = {**first, "dt": dt}
        match.opens_doors = True
        match.trails = {agent["id"]: [ground(agent["position"], match.plane)] for agent in first["agents"]}
        return match

    @classmethod
    def of_brain(cls, service, brain, dt=0.1, map_id="open-xy", at=(0, 0), **fields):
        match = cls(service, map_id, dt)
        match.agent(service.store("monsters", "thinker", monster(brain, **fields)), at)
        return match

    @property
    def me(self):
        return self.snapshot["agents"][0]

    @property
    def player(self):
        return self.snapshot["targets"][0]

    @property
    def time(self):
        return round(self.ticks * self.snapshot["dt"], 9)

    def tick_of(self, time):
        """The end of the tick in which that time falls."""
        return round(math.ceil(time / self.snapshot["dt"] - 1e-6) * self.snapshot["dt"], 9)

    def agent(self, monster_id, at=(0, 0), id="m", **fields):
        agent = {"id": id, "monster": monster_id, "position": vector(at, self.plane), "hp": 100, **fields}
        self.snapshot["agents"].append(agent)
        self.trails[id] = [ground(agent["position"], self.plane)]
        return agent

    def target(self, at, id="p", **fields):
        target = {"id": id, "position": vector(at, self.plane), **fields}
        self.snapshot["targets"].append(target)
        return target

    def object(self, at, id="o", **fields):
        thing = {"id": id, "position": vector(at, self.plane), **fields}
        self.snapshot.setdefault("objects", []).append(thing)
        return thing

    def relate(self, first, second, stance):
        self.snapshot.setdefault("relations", []).append({"teams": [first, second], "stance": stance})

    def body(self, id):
        """None if no agent or target has that id."""
        return next((body for body in self.snapshot["agents"] + self.snapshot["targets"] if body["id"] == id), None)

    def afflict(self, body, name, seconds, **fields):
        """Adds an effect of the game's own, in place of any of that name."""
        self.dispel(body, name)
        self.snapshot["effects"].append(effect(name, seconds, target=body["id"], **fields))

    def dispel(self, body, name):
        self.snapshot["effects"] = [kept for kept in self.snapshot.get("effects", [])
                                    if (kept["target"], kept["name"]) != (body["id"], name)]

    def effects_on(self, id):
        """By name."""
        return {found["name"]: found for found in self.snapshot.get("effects", []) if found["target"] == id}

    def factor(self, id, name):
        """The product of `speed`, `damage_dealt` or `damage_taken` over a body's effects."""
        return math.prod(found.get(name, 1) for found in self.effects_on(id).values())

    def move(self, body, to):
        body["position"] = vector(to, self.plane)

    def where(self, id=None):
        return self.trails[id or self.me["id"]][-1]

    def beside(self, offset, id=None):
        """The position at that offset from an agent."""
        return tuple(a + b for a, b in zip(self.where(id), offset))

    def distance(self):
        """The distance from the first agent to the first target."""
        return math.dist(self.where(), ground(self.player["position"], self.plane))

    def hurt(self, body, amount, source, origin=None):
        """Deals the game's own damage, to which the game applies the effects of both bodies."""
        self.damage(body, amount * self.factor(source, "damage_dealt") * self.factor(body["id"], "damage_taken"),
                    source, origin)

    def damage(self, body, amount, source, origin):
        if body.get("hp") is not None:
            body["hp"] = max(0, body["hp"] - amount)
        if "monster" in body:
            place = {} if origin is None else {"position": origin}
            body.setdefault("hits", []).append({"source": source, "amount": amount, **place})

    def heal(self, body, amount):
        if (body.get("hp") or 0) > 0:
            full = body.get("max_hp") or self.decisions.get(body["id"], {}).get("max_hp", math.inf)
            body["hp"] = max(body["hp"], min(full, body["hp"] + amount))

    def spawn(self, event, summoner):
        """The new agent has no `hp`, which is full HP, until its first decision tells how much that is."""
        team = {"team": summoner["team"]} if "team" in summoner else {}
        self.snapshot["agents"].append({"id": event["target"], "monster": event["name"], "position": event["position"],
                                        **team})
        self.trails[event["target"]] = [ground(event["position"], self.plane)]

    def open_door(self, door):
        if door not in self.snapshot.get("locked_doors", []):
            self.snapshot["closed_doors"] = [closed for closed in self.snapshot["closed_doors"] if closed != door]

    def set(self, **values):
        self.me["variables"] = variables(**values)

    def apply_decision(self, agent, decision):
        if agent.get("hp") is None and "max_hp" in decision:
            agent["hp"] = max(0, decision["max_hp"] - sum(hit.get("amount", 0) for hit in agent.get("hits") or []))
        for key in POSTED_ONCE:
            agent.pop(key, None)
        agent.update(position=decision["position"], memory=decision["memory"])
        if agent.get("facing"):
            agent["facing"] = decision["facing"]
        self.decisions[agent["id"]] = decision
        walked = decision.get("via", []) + [decision["position"]]
        self.trails.setdefault(agent["id"], []).extend(ground(point, self.plane) for point in walked)

    def apply(self, reply):
        self.ticks += 1
        self.reply = reply
        bodies = {body["id"]: body for body in self.snapshot["agents"] + self.snapshot["targets"]}
        self.snapshot.update({key: reply[key] for key in CARRIED if reply[key] or key in self.snapshot})
        self.snapshot.pop("noises", None)
        for decision in reply["agents"]:
            self.apply_decision(bodies[decision["id"]], decision)
        for event in reply["events"]:
            self.events.append({**event, "time": self.time})
            if event["type"] == "damage":
                self.damage(bodies[event["target"]], event["amount"], event["source"], event["origin"])
            if event["type"] == "heal":
                self.heal(bodies[event["target"]], event["amount"])
            if event["type"] == "spawn":
                self.spawn(event, bodies[event["source"]])
            if event["type"] == "despawn" and self.removes_despawned:
                self.snapshot["agents"].remove(bodies[event["source"]])
            if event["type"] == "open_door" and self.opens_doors:
                self.open_door(event["name"])
            if event["type"] == "respawn":
                bodies[event["source"]].update(hp=event["amount"], position=event["position"])

    def step(self):
        """Returns the first agent's decision."""
        self.apply(self.service.tick(self.snapshot))
        assert self.reply["problems"] == []
        return self.reply["agents"][0]

    def run(self, seconds):
        return [self.step() for _ in range(round(seconds / self.snapshot["dt"]))]

    def states(self, ticks):
        return [self.step()["state"] for _ in range(ticks)]

    def until_state(self, state, seconds=60):
        return self.until(lambda decision: decision["state"] == state, seconds)

    def emitted(self):
        return [(event["name"], event["time"]) for event in self.happened("custom")]

    def until(self, condition, seconds=60):
        deadline = self.time + seconds
        while not condition(decision := self.step()):
            assert self.time < deadline, decision
        return decision

    def happened(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def times_of(self, kind):
        return [event["time"] for event in self.happened(kind)]
