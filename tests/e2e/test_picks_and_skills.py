"""What becomes of a running skill when its pick changes."""

import pytest
from match import Match, gun, idle, melee, monster, node, pick, rules, sequence, use

MEND = {"name": "mend", "type": "direct", "range": 20, "heal": 10, "windup": 1, "cooldown": 30}
PATIENT = pick("patient", "allies", where="it.hp_ratio < 0.9", score="-it.hp")


def ward(prowl, brain, dt=0.1):
    """A healer, a patient `a`, and a less hurt one, `b`."""
    match = Match.of_brain(prowl, brain, dt, skills=[MEND])
    prowl.store("monsters", "dummy", monster(idle("still")))
    match.agent("dummy", (3, 0), "a", hp=50)
    match.agent("dummy", (0, 3), "b", hp=60)
    return match


def healed(match):
    return sorted(event["target"] for event in match.happened("heal"))


@pytest.mark.parametrize("change", [("b", 5), ("a", 95)], ids=["another is worse", "it no longer qualifies"])
@pytest.mark.parametrize("brain", [rules(PATIENT, use("mend", on="patient")),
                                   node("parallel", idle("on"), use("mend", on="patient"), PATIENT)],
                         ids=["rules", "parallel"])
def test_a_skill_lands_on_the_body_that_it_began_on(prowl, brain, change, dt):
    match = ward(prowl, brain, dt)
    match.until(lambda decision: decision["action"] == "use_skill")
    match.body(change[0])["hp"] = change[1]
    match.run(2)
    assert healed(match) == ["a"]
    assert match.decisions["m"]["facing"]["x"] == 1


def test_a_skill_outlasts_a_forget_and_its_next_use_takes_the_new_pick(prowl):
    brain = node("parallel", idle("on"), sequence(PATIENT, use("mend", on="patient")),
                 node("forget", pick="patient", when="var.drop"))
    match = ward(prowl, brain)
    prowl.store("monsters", "thinker", monster(brain, skills=[{**MEND, "cooldown": 1}]))
    match.run(0.3)
    match.set(drop=1)
    match.step()
    match.set(drop=0)
    match.body("b")["hp"] = 5
    match.run(3)
    assert [event["target"] for event in match.happened("heal")] == ["a", "b"]


@pytest.mark.parametrize("movement", [{}, {"mode": "fly"}], ids=["walker", "flyer"])
def test_a_skill_keeps_its_body_through_an_edit_that_renumbers_the_picks(prowl, movement):
    others = [pick(f"other{i}", "objects") for i in range(7)]
    match = ward(prowl, idle("new"))
    prowl.store("monsters", "thinker",
                monster(rules(*others, PATIENT, use("mend", on="patient")), skills=[MEND], movement=movement))
    match.run(0.5)
    prowl.store("monsters", "thinker",
                monster(rules(PATIENT, use("mend", on="patient")), skills=[MEND], movement=movement))
    match.body("b")["hp"] = 5
    match.run(1)
    assert healed(match) == ["a"]


@pytest.mark.parametrize("skill", [melee("hit", windup=1, cooldown=9), gun("hit", windup=1, cooldown=9)],
                         ids=["melee", "shot"])
def test_an_attack_lands_on_the_target_that_it_began_on(prowl, skill, dt):
    match = Match.of_brain(prowl, rules(pick("target", "enemies", score="-it.hp"), use("hit")), dt, skills=[skill])
    match.target((1.5, 0), "a", hp=50)
    other = match.target((0, 1.5), "b", hp=60)
    match.run(0.6)
    other["hp"] = 5
    assert match.run(1.5)[0]["target"] == "b"
    assert [event["target"] for event in match.happened("damage")] == ["a"]


def test_an_edit_may_remove_a_skill_that_has_kept_its_body(prowl):
    match = ward(prowl, rules(PATIENT, use("mend", on="patient")))
    match.step()
    match.body("b")["hp"] = 5
    match.step()
    prowl.store("monsters", "thinker",
                monster(rules(PATIENT, use("cure", on="patient")), skills=[{**MEND, "name": "cure"}]))
    match.run(2)
    assert healed(match) == ["b"]


@pytest.mark.parametrize("parent", [rules, sequence])
def test_the_loser_of_an_exclusive_pick_turns_to_another_with_no_cooldown(prowl, parent, dt):
    match = ward(prowl, parent({**PATIENT, "exclusive": True}, use("mend", on="patient")), dt)
    match.agent("thinker", (-2, 0), "second")
    match.run(2)
    assert healed(match) == ["a", "b"]
