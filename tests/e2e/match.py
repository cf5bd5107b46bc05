"""Plays the game's side: posts ticks, and applies the replies."""

from service import ground, vector


def monster(brain, **fields):
    return {"brain": brain, **fields}


def rules(*children, **fields):
    return {"do": "rules", "children": list(children), **fields}


def sequence(*children, **fields):
    return {"do": "sequence", "children": list(children), **fields}


def melee(name="hit", **fields):
    return {"name": name, "type": "melee", "range": 2, "damage": 10, **fields}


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


class Match:
    def __init__(self, service, map_id="open-xy", dt=0.1, plane="xy", **fields):
        self.service, self.plane = service, plane
        self.snapshot = {"map": map_id, "dt": dt, "agents": [], "targets": [], **fields}
        self.ticks = 0
        self.events = []  # each with the `time` at the end of its tick
        self.trails = {}  # by agent: every point that it has walked through
        self.decisions = {}

    @property
    def time(self):
        return round(self.ticks * self.snapshot["dt"], 9)

    def agent(self, monster_id, at=(0, 0), id="m", **fields):
        agent = {"id": id, "monster": monster_id, "position": vector(at, self.plane), "hp": 100, **fields}
        self.snapshot["agents"].append(agent)
        self.trails[id] = [ground(agent["position"], self.plane)]
        return agent

    def target(self, at, id="p", **fields):
        target = {"id": id, "position": vector(at, self.plane), **fields}
        self.snapshot["targets"].append(target)
        return target

    def move(self, body, to):
        body["position"] = vector(to, self.plane)

    def where(self, id="m"):
        return self.trails[id][-1]

    def apply(self, reply):
        self.ticks += 1
        self.reply = reply
        bodies = {body["id"]: body for body in self.snapshot["agents"] + self.snapshot["targets"]}
        for decision in reply["agents"]:
            self.decisions[decision["id"]] = decision
            bodies[decision["id"]].update(position=decision["position"], memory=decision["memory"])
            self.trails[decision["id"]] += [ground(point, self.plane)
                                            for point in decision.get("via", []) + [decision["position"]]]
        for event in reply["events"]:
            self.events.append({**event, "time": self.time})
            if event["type"] == "damage" and "hp" in bodies[event["target"]]:
                bodies[event["target"]]["hp"] -= event["amount"]
            if event["type"] == "respawn":
                bodies[event["source"]].update(hp=event["amount"], position=event["position"])

    def step(self):
        """Returns the first agent's decision."""
        self.apply(self.service.tick(self.snapshot))
        assert self.reply["problems"] == []
        return self.reply["agents"][0]

    def run(self, seconds):
        return [self.step() for _ in range(round(seconds / self.snapshot["dt"]))]

    def until(self, condition, seconds=60):
        deadline = self.time + seconds
        while not condition(decision := self.step()):
            assert self.time < deadline, decision
        return decision

    def happened(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def times_of(self, kind):
        return [event["time"] for event in self.happened(kind)]
