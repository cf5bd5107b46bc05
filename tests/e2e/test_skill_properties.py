"""Random monsters with every type of skill, used on any pick, with expressions for numbers."""

import random

import pytest
import random_worlds
from match import node, rules, sequence, use
from service import SEEDS

PARAMETERS = {"melee": ["arc"], "projectile": ["speed", "count", "spread"], "rush": ["speed_factor"], "direct": [],
              "area": ["radius"], "summon": ["radius", "count", "limit"]}
AMONG = ["enemies", "allies", "allies", "dead", "objects", "places"]


def number(rng, most):
    return rng.choice([rng.randint(1, most), f"random(0, {most})", f"min(mark.distance, {most})",
                       f"min({random_worlds.number(rng)}, {most})"])


def skill(rng, name, kind):
    effects = [{"name": "e", "seconds": number(rng, 2), "speed": number(rng, 2), "stun": rng.random() < 0.1}]
    extras = {"damage": number(rng, 30), "heal": number(rng, 9), "effects": effects, "min_range": "random(0, 3)",
              "affects": rng.choice(["enemies", "allies", "all"]), "windup": "random(0, 0.6)", "lock": "0.2",
              "cooldown": number(rng, 1), "moving": True, "blind": True}
    return {"name": name, "type": kind, "range": number(rng, 12), **{key: number(rng, 4) for key in PARAMETERS[kind]},
            **({"monster": "random0"} if kind == "summon" else {}),
            **{key: value for key, value in extras.items() if rng.random() < 0.4}}


def monster(rng):
    plain = random_worlds.monster(rng)
    on = [rng.choice(["mark", "mark", "target", "self", "home"]) for _ in range(3)]
    marked = sequence(node("pick", **{"as": "mark", "among": rng.choice(AMONG), "within": 8}),
                      rules(*(use(name, on=pick) for name, pick in zip("abc", on)), node("chase", on="mark")),
                      timeout=1)
    kinds = [*rng.choices(list(PARAMETERS), k=2), rng.choice(["area", "summon"])]
    return {**plain, "brain": rules(marked, plain["brain"]), "death": {"skill": "c", "respawn_after": 1},
            "movement": rng.choice([plain["movement"], plain["movement"], {"mode": "fly"}]),
            "skills": [skill(rng, name, kind) for name, kind in zip("abc", kinds)]}


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_the_order_of_agents_changes_nothing_and_every_new_id_is_free(prowl, seed):
    rng = random.Random(seed)
    match = random_worlds.match(prowl, rng)
    match.object(random_worlds.place(rng))
    for tick in range(30):
        if tick % 15 == 0:
            for kind in range(6):
                prowl.store("monsters", f"random{kind}", monster(rng))
        agents = match.snapshot["agents"]
        rng.choice(agents).update(hp=0)
        rng.choice(agents).pop("memory", None)
        reply, other = prowl.tick(match.snapshot), prowl.tick({**match.snapshot, "agents": agents[::-1]})
        assert {**other, "agents": other["agents"][::-1], "problems": []} == {**reply, "problems": []}
        assert {problem["code"] for problem in reply["problems"]} <= {"summon_limit", "no_room"}
        match.apply(reply)
        assert len({agent["id"] for agent in agents}) == len(agents)
    assert match.happened("skill")
