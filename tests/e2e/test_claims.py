"""A node with a `claim` runs only while its agent holds a token."""

import random

import pytest
from match import Match, check, emit, idle, monster, node, pick, rules, selector, sequence, stretches, variables, wait


def attack(most=2, seconds=0.9, **claim):
    return wait("attack", seconds, claim={"name": "attack", "max": most, **claim})


def squad(prowl, brain, count=5, dt=0.1, **fields):
    match = Match(prowl, dt=dt)
    prowl.store("monsters", "soldier", monster(brain, **fields))
    for i in range(count):
        match.agent("soldier", (0, 1.5 * i), f"s{i}")
    match.target((4, 3))
    return match


def attackers(match):
    match.step()
    return {decision["id"] for decision in match.reply["agents"]
            if decision["state"] == "attack" and decision["action"] == "wait"}


PARENTS = {
    "rules": rules(attack(), idle("circle")),
    "held fallback": rules(attack(), wait("circle", 0.6, hold=True)),
    "selector": selector(attack(), wait("circle", 0.6)),
    "sequence": sequence(wait("aim", 0.3), attack()),
    "utility": node("utility", {**attack(), "score": 1}, idle("circle")),
    "random": node("random", attack(), wait("circle", 0.3)),
    "states": node("states", attack()),
    "parallel": node("parallel", node("repeat", emit("x")), attack()),
    "root": attack(),
}


@pytest.mark.parametrize("parent", PARENTS)
def test_never_more_than_max_hold_one_and_all_get_a_turn(prowl, parent, dt):
    match = squad(prowl, PARENTS[parent], dt=dt)
    ticks = [attackers(match) for _ in range(round(9 / dt))]
    assert max(map(len, ticks)) == 2
    assert set().union(*ticks) == {f"s{i}" for i in range(5)}


@pytest.mark.parametrize("think_interval", [0, 5])
def test_those_who_wait_take_turns(prowl, think_interval):
    match = squad(prowl, rules(attack(1), idle("circle")), 3, think_interval=think_interval)
    ticks = [attackers(match) for _ in range(62)]
    assert ticks[0] == set()
    assert stretches([{"state": min(ids)} for ids in ticks if ids])[:6] == ["s0", "s1", "s2"] * 2


def test_a_lone_agent_keeps_its_token_from_one_attack_to_the_next(prowl):
    match = squad(prowl, rules(attack(1, 0.3), idle("circle")), 1)
    assert [attackers(match) for _ in range(12)] == [set()] + [{"s0"}] * 11


def test_a_token_does_not_wait_long_for_an_agent_that_never_comes_back(prowl):
    match = squad(prowl, rules(attack(1, 0.5), idle("circle")), 1)
    prowl.store("monsters", "idler", monster(selector(attack(1), idle("circle"))))
    match.agent("idler", (0, 5), "z")
    match.run(3)
    assert [attackers(match) for _ in range(12)] == [{"s0"}] * 12


def test_an_agent_with_no_token_does_something_else(prowl):
    match = squad(prowl, rules(attack(1, 9), idle("circle")), 2)
    match.snapshot["explain"] = True
    match.run(0.3)
    holder, other = match.reply["agents"]
    assert other["state"] == "circle"
    assert holder["trace"]["claims"] == [{"name": "attack", "on": "p", "held": True}]
    assert other["trace"]["claims"] == [{"name": "attack", "on": "p", "held": False}]


@pytest.mark.parametrize("fate", ["dies", "leaves", "is stunned"])
def test_a_token_goes_back_with_its_holder(prowl, fate):
    match = squad(prowl, rules(attack(1, 60), idle("circle")), 2)
    match.run(0.3)
    assert attackers(match) == {"s0"}
    if fate == "dies":
        match.me["hp"] = 0
    elif fate == "leaves":
        del match.snapshot["agents"][0]
    else:
        match.afflict(match.me, "bash", 9, stun=True)
        match.step()
    assert attackers(match) == {"s1"}


def test_tokens_are_counted_for_each_team_and_target(prowl):
    match = squad(prowl, rules(attack(1, 60), idle("circle")), 6, senses={"sight": 50})
    match.target((-4, 3), "q")
    for agent, team, target in zip(match.snapshot["agents"], "aaaabb", "ppqqpp"):
        agent.update(team=team, target=target)
    match.step()
    assert attackers(match) == {"s0", "s2", "s4"}
    match.me["target"] = "q"
    assert attackers(match) == {"s2", "s4"}
    assert attackers(match) == {"s1", "s2", "s4"}


def test_on_counts_tokens_for_another_pick(prowl):
    match = squad(prowl, sequence({"do": "pick", "as": "gun", "among": "objects"}, attack(1, 60, on="gun")), 4)
    match.object((1, 0), "low")
    match.object((1, 4.5), "high")
    match.step()
    assert attackers(match) == {"s0", "s2"}


def test_a_lower_max_takes_tokens_back(prowl):
    match = squad(prowl, rules(attack("global.most", 60), idle("circle")))
    for most in [3, 1, 0, 4]:
        match.snapshot["variables"] = [{"name": "most", "value": most}]
        match.step()
        assert len(attackers(match)) == most


def test_a_pause_and_an_edit_keep_the_holders(prowl):
    match = squad(prowl, rules(attack(2, 60), idle("circle")))
    match.snapshot["agents"][0]["hp"] = 0
    match.run(0.2)
    match.snapshot["agents"][0]["hp"] = 100
    match.snapshot["paused"] = True
    assert attackers(match) == {"s1", "s2"}
    match.snapshot["paused"] = False
    prowl.store("monsters", "soldier", monster(rules(idle("never", when=False), attack(2, 50), idle("circle"))))
    assert attackers(match) == {"s1", "s2"}


@pytest.mark.parametrize("think_interval", [0, 0.5])
@pytest.mark.parametrize("brief", [sequence(node("patrol"), idle("never")), emit("bark")],
                         ids=["cannot start", "instant"])
def test_a_claim_that_takes_no_time_leaves_the_next_rule_running(prowl, brief, think_interval):
    brain = rules({**brief, "claim": {"name": "turn", "max": 2}}, idle("circle"))
    match = squad(prowl, brain, 3, think_interval=think_interval)
    match.step()
    for _ in range(30):
        match.step()
        assert [decision["state"] for decision in match.reply["agents"]] == ["circle"] * 3


def test_a_node_that_could_not_start_with_its_token_starts_soon_after_it_can(prowl):
    brain = rules(sequence(check("var.go"), wait("attack", 9), claim={"name": "attack"}), idle("circle"))
    match = squad(prowl, brain, 4)
    match.run(1)
    match.snapshot["agents"][3]["variables"] = variables(go=1)
    match.run(0.4)
    assert attackers(match) == {"s3"}


@pytest.mark.parametrize("parent", [lambda dodge: rules({**dodge, "hold": True}, idle("circle")), lambda dodge: dodge,
                                    lambda dodge: selector(dodge, wait("circle", 0.1))],
                         ids=["held rule", "root", "selector"])
def test_a_when_that_is_true_for_one_think_is_enough(prowl, parent):
    match = squad(prowl, parent({**attack(), "when": "self.hurt"}), 1)
    match.run(0.3)
    match.hurt(match.me, 1, "p")
    match.step()
    assert attackers(match) == {"s0"}


def test_a_claim_on_a_pick_that_only_its_own_node_makes_is_refused(prowl):
    brain = sequence(pick("gun", "objects"), node("move_to", on="gun"), claim={"name": "man", "on": "gun"})
    error = prowl.put("/v1/monsters/gunner", monster(brain)).error()
    assert error["pointer"] == "/brain/claim/on"
    assert "before this node" in error["detail"]
    prowl.store("monsters", "gunner", monster(rules(brain, pick("gun", "objects"))))


def random_brain(rng, most, depth=0):
    """Each node named `attack` has the claim, and is a `wait`, or is above only such actions."""
    if depth > 0 and rng.random() < 0.35:
        claim = {"name": "attack", "max": most}
        return rng.choice([attack(most, rng.uniform(0.1, 1)),
                           sequence(wait(None, 0.2),
                                    {"do": "pick", "as": "target", "among": "enemies", "score": "random(0, 1)"},
                                    wait(None, 0.4), name="attack", claim=claim)])
    if depth == 3 or (depth > 0 and rng.random() < 0.4):
        return rng.choice([wait(None, rng.uniform(0.1, 1)), node("chase", timeout=0.5),
                           node("check", when="chance(0.7)")])
    children = [random_brain(rng, most, depth + 1) for _ in range(rng.randint(2, 3))]
    return node(rng.choice(["rules", "sequence", "selector", "utility", "random", "parallel"]), *children)


@pytest.mark.parametrize("seed", range(12))
def test_no_claim_is_ever_over_its_max(prowl, seed):
    rng = random.Random(seed)
    most = rng.randint(1, 3)
    brain = node("parallel", random_brain(rng, most), rules(attack(most), idle("circle"), cooldown=1))
    match = squad(prowl, brain, 8, rng.choice([0.02, 0.1, 0.3]), think_interval=rng.choice([0, 0.5]),
                  senses={"sight": 99})
    match.target((-4, 3), "q")
    match.snapshot["explain"] = True
    claimed = {pointer for pointer, found in nodes_of(brain) if "claim" in found}
    busiest = 0
    for _ in range(60):
        agent = rng.choice(match.snapshot["agents"])
        change = rng.choice([{"hp": 0}, {"hp": 100}, {"team": rng.choice("ab")},
                             {"target": rng.choice(["p", "q", None])},
                             {"memory": rng.choice(match.snapshot["agents"]).get("memory")}, {}, {}, {}])
        agent.update(change)
        rng.shuffle(match.snapshot["agents"])
        match.step()
        pools = [(match.body(decision["id"]).get("team"), decision["target"]) for decision in match.reply["agents"]
                 if claimed & set(decision["trace"]["running"])]
        busiest = max([busiest, *map(pools.count, pools)])
    assert 0 < busiest <= most


def nodes_of(brain, pointer="/brain"):
    yield pointer, brain
    for i, child in enumerate(brain.get("children", [])):
        yield from nodes_of(child, f"{pointer}/children/{i}")
