"""A skill's numbers may be expressions, which are worked out once for each use."""

from itertools import pairwise

import pytest
from match import effect, gun, idle, melee, monster, node, rules, sequence, stretches, use
from pytest import approx
from walled_field import BITER, field, fighter


def duel(prowl, skill, brain=BITER, dt=0.1, at=(1, 0), **fields):
    match = fighter(field(prowl, dt=dt), brain, skills=[skill], **fields)
    match.target(at)
    return match


def amounts(match):
    return [event["amount"] for event in match.happened("damage")]


def test_a_use_keeps_the_numbers_that_it_began_with(prowl, dt):
    match = duel(prowl, melee(damage="var.n", windup="0.3 * var.n", cooldown="0.6 * var.n",
                              effects=[effect("slow", "10 * var.n", speed="var.n / 4")]), dt=dt)
    match.set(n=2)
    match.step()
    match.set(n=1)
    match.run(0.9)
    assert match.effects_on("p")["slow"]["speed"] == 0.5 and match.effects_on("p")["slow"]["seconds"] > 19
    match.run(1.5)
    assert amounts(match) == [2, 1] and match.times_of("damage") == [0.6, 2.1]


def test_an_interrupted_use_has_its_own_cooldown(prowl):
    brain = rules(idle("stop", when="var.stop"), use("hit"), idle("rest"))
    match = duel(prowl, melee(windup=5, cooldown="var.n"), brain)
    match.set(n=1)
    match.step()
    match.set(n=50, stop=1)
    match.step()
    match.set(stop=0)
    match.run(1.5)
    assert match.times_of("skill") == [0.1, 1.2]


def test_a_random_cooldown_is_drawn_for_each_use(prowl):
    match = duel(prowl, melee(cooldown="random(1, 3)"), dt=0.3)
    match.run(45)
    gaps = [round(b - a, 3) for a, b in pairwise(match.times_of("damage"))]
    assert 0.9 <= min(gaps) < 1.6 and 2.4 < max(gaps) <= 3.3


def test_a_random_range_does_not_waver(prowl, dt):
    for seed in range(4):
        match = duel(prowl, melee(range="random(2, 8)", min_range="random(0.5, 1.5)"),
                     node("chase"), dt, (6, 0))
        match.snapshot["seed"] = seed
        match.run(1.5)
        assert len({str(decision["position"]) for decision in match.run(0.9)}) == 1
        assert 1 <= match.distance() < 2.2


def test_a_random_range_starts_the_skill_at_once_or_not_at_all(prowl):
    starts = set()
    for seed in range(8):
        match = duel(prowl, melee(range="random(2, 8)", cooldown=9), rules(use("hit"), idle("rest")), at=(5, 0))
        match.snapshot["seed"] = seed
        match.run(1)
        starts.add(tuple(match.times_of("skill")))
    assert starts == {(), (0.1,)}


def test_a_range_is_worked_out_when_it_is_tested(prowl):
    brain = rules(sequence(node("set", variable="var.reach", value=6, when="var.go"), use("hit")), idle("rest"))
    match = duel(prowl, melee(range="var.reach"), brain, at=(5, 0))
    match.run(0.3)
    match.set(go=1)
    match.step()
    assert match.times_of("damage") == [0.4]


def test_expressions_read_picks_the_target_and_params(prowl):
    brain = sequence(node("pick", **{"as": "post", "among": "objects"}), use("hit", on="post"))
    skill = {"name": "hit", "type": "area", "range": 9, "radius": 9,
             "damage": "post.distance * power + target.distance"}
    match = duel(prowl, skill, brain, params={"power": 10})
    match.object((0, 3))
    match.step()
    assert amounts(match) == [31]


def test_agents_of_one_monster_have_their_own_numbers(prowl):
    match = duel(prowl, gun("hit", speed="var.n", range="10 * var.n"), at=(9, 0))
    other = match.agent("fighter", (0, 3), "n")
    match.set(n=2)
    other["variables"] = [{"name": "n", "value": 0.5}]
    match.step()
    assert [(shot["source"], shot["velocity"]["x"]) for shot in match.snapshot["projectiles"]] == [("m", 2)]


def test_values_are_clamped_to_their_fields(prowl):
    match = duel(prowl, melee(damage="0 - 5", heal="0 - 1", windup="0.2", lock="9", arc="1e9", cooldown="1 / 0 - 1",
                              first_cooldown={"min": "0.3", "max": "0.1"}))
    decisions = match.run(0.5)
    assert stretches(decisions, "phase")[:2] == [None, "locked"] and amounts(match) == [0]


def test_a_default_follows_the_formula_that_it_depends_on(prowl, dt):
    rush = {"name": "hit", "type": "rush", "range": "2 * 3", "damage": 1, "speed_factor": "2", "cooldown": 9}
    match = duel(prowl, rush, rules(use("hit"), idle("rest")), dt, (4, 0))
    match.run(0.6)
    assert match.where() == approx((6, 0))


@pytest.mark.parametrize("speed, at, run", [(0.5, 0, 3), (0.5, 0.3, 6), (0, 0.3, 3)])
def test_a_rush_keeps_the_speed_of_its_start_unless_it_is_rooted(prowl, dt, speed, at, run):
    rush = {"name": "hit", "type": "rush", "range": 6, "damage": 1, "speed_factor": 2, "cooldown": 9}
    match = duel(prowl, rush, rules(use("hit"), idle("rest")), dt, (4, 0))
    match.run(at)
    match.afflict(match.me, "slow", 9, speed=speed)
    match.run(0.6 - at)
    assert match.where() == approx((run, 0))


@pytest.mark.parametrize("edit, amount", [({"recover": 1}, 2), ({"damage": "10 * var.n"}, 30), ({"damage": 7}, 7)])
def test_an_edit_in_mid_use_changes_only_the_numbers_that_it_touches(prowl, edit, amount):
    skill = melee(damage="var.n", windup=0.5, cooldown=9)
    match = duel(prowl, skill)
    match.set(n=2)
    match.step()
    match.set(n=3)
    prowl.store("monsters", "fighter", monster(BITER, skills=[{**skill, **edit}]))
    match.run(1)
    assert amounts(match) == [amount] and match.times_of("damage") == [0.5]


def test_a_pause_shows_the_uses_own_numbers(prowl):
    match = duel(prowl, {"name": "hit", "type": "area", "range": 5, "radius": "2 + 2", "windup": "1 + 2"})
    before = match.step()
    match.snapshot["paused"] = True
    after = match.step()
    assert (before["skill_radius"], before["phase_left"]) == (after["skill_radius"], after["phase_left"]) == (4, 2.9)


def test_a_stored_skill_keeps_its_expressions(prowl):
    document = monster(BITER, skills=[melee(damage="1 + 1", box={"half": "2"})])
    assert prowl.get(f"/v1/monsters/{prowl.store('monsters', 'kept', document)}").json == document


@pytest.mark.parametrize("fields, pointer, words", [
    ({"damage": "targt.hp"}, "/damage", "target.hp"), ({"box": {"half": "1 +"}}, "/box/half", "column"),
    ({"effects": [effect("slow", "it.hp")]}, "/effects/0/seconds", "pick"), ({"damage": -1}, "/damage", "at least 0"),
    ({"speed": "3"}, "/speed", "projectile"), ({"moving": "1"}, "/moving", "true or false")])
def test_mistakes_are_refused(prowl, fields, pointer, words):
    [error] = prowl.put("/v1/monsters/wrong", monster(BITER, skills=[melee(**fields)])).errors()
    assert error["pointer"] == "/skills/0" + pointer and words in error["detail"]
