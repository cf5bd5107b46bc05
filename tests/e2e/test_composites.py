"""The nodes that have children, and the fields that any node may have."""

import pytest
from match import Match, check, emit, idle, melee, monster, node, rules, selector, sequence, stretches, use, wait
from pytest import approx

play = Match.of_brain


def follow(match, *steps):
    """Posts each step's variables for one tick, and gives the states."""
    seen = []
    for variables in steps:
        match.set(**variables)
        seen.append(match.step()["state"])
    return seen


def test_only_a_rule_that_lists_a_held_one_cuts_in(prowl):
    match = play(prowl, rules(idle("early", when="var.early"),
                              idle("earlier listed", when="var.a", interrupts=["busy"]),
                              wait("busy", 9, when="var.busy", hold=True),
                              idle("later listed", when="var.b", interrupts=["busy"])))
    assert follow(match, {"busy": 1}, {"early": 1, "busy": 0}, {"b": 1}, {"b": 0, "early": 0, "busy": 1}, {"a": 1}) == [
        "busy", "busy", "later listed", "busy", "earlier listed"]


def test_an_instant_that_interrupts_leaves_the_held_rule_running(prowl):
    match = play(prowl, rules(emit("ouch", when="var.a", interrupts=["busy"]), wait("busy", 0.3, hold=True)))
    assert follow(match, {}, {"a": 1}, {"a": 0}) == ["busy"] * 3 and match.emitted() == [("ouch", 0.2)]


def test_a_machine_takes_one_transition_a_think_and_any_state_first(prowl):
    match = play(prowl, node(
        "states", idle("a", transitions=[{"to": "a"}, {"when": "var.go", "to": "b"}]),
        idle("b", transitions=[{"when": "var.go", "to": "c"}]), idle("c"), idle("panic", transitions=[{"to": "a"}]),
        any_state=[{"when": "var.panic", "to": "panic"}]))
    assert follow(match, {}, {"go": 1}, {"panic": 1}, {}, {"panic": 0}, {}) == ["a", "b", "panic", "a", "b", "c"]


def test_a_state_starts_again_unless_a_transition_is_taken(prowl):
    match = play(prowl, node(
        "states", sequence(emit("round"), wait(None, 0.2), name="a",
                           transitions=[{"when": "state.done and state.time > 0.5", "to": "b"}]),
        {"name": "b", "do": "chase", "transitions": [{"when": "state.done", "to": "a"},
                                                     {"when": "state.failed", "to": "c"}]},
        idle("c")))
    assert match.states(8) == ["a"] * 6 + ["b", "c"]
    assert match.emitted() == [("round", 0.1), ("round", 0.3), ("round", 0.5)]


def test_a_state_that_cannot_start_costs_no_tick(prowl):
    brain = node("states", node("chase", name="a", transitions=[{"when": "state.failed", "to": "b"}]), idle("b"))
    assert play(prowl, brain).step()["state"] == "b"


def test_a_machine_that_is_cut_short_resumes_in_its_state_with_its_time(prowl):
    machine = node("states", idle("a", transitions=[{"to": "b"}]),
                   idle("b", transitions=[{"when": "state.time >= 0.3", "to": "c"}]), idle("c"))
    match = play(prowl, rules(idle("cut", when="var.cut"), machine))
    assert follow(match, {}, {}, {"cut": 1}, {}, {"cut": 0}, {}) == ["b", "b", "cut", "cut", "b", "c"]


@pytest.mark.parametrize("abort, expected", [("none", "low low high high"), ("self", "low low high low"),
                                             ("lower_priority", "low high high high"), ("both", "low high high low")])
def test_aborts(prowl, abort, expected):
    match = play(prowl, selector(sequence(check("var.on"), idle("high"), abort=abort), wait("low", 0.2)))
    assert follow(match, {}, {"on": 1}, {}, {"on": 0}) == expected.split()


def test_a_selector_aborts_when_a_check_that_failed_holds(prowl):
    match = play(prowl, sequence(selector(check("var.fed"), idle("eat"), abort="both"), idle("sleep")))
    assert follow(match, {}, {"fed": 1}, {}, {"fed": 0}) == ["eat", "sleep", "sleep", "eat"]


def test_an_abort_goes_on_from_its_check_and_only_tests_those_that_ran(prowl):
    guarded = sequence(emit("before"), check("var.a"), emit("between"), check("var.b"), idle("high"),
                       abort="lower_priority")
    match = play(prowl, selector(guarded, sequence(emit("low"), idle("low"))))
    assert follow(match, {}, {"b": 1}, {"b": 0}, {"a": 1}, {}, {"b": 1}) == ["low"] * 5 + ["high"]
    assert match.emitted() == [("before", 0.1), ("low", 0.1), ("between", 0.4), ("low", 0.4)]


def test_a_branch_that_was_cooling_down_aborts_once_it_is_ready(prowl):
    shout = sequence(check("true"), wait("shout", 0.1), abort="lower_priority", cooldown=0.2)
    assert play(prowl, selector(shout, idle("low"))).states(5) == ["shout", "low", "low", "shout", "low"]


def test_parallel_ends_with_its_first_child_and_restarts_the_others(prowl):
    both = node("parallel", wait("first", 0.5), sequence(emit("beat"), wait(None, 0.2)), emit("think"))
    match = play(prowl, sequence(both, idle("after")))
    assert match.states(7) == ["first"] * 5 + ["after"] * 2
    assert [time for name, time in match.emitted() if name == "beat"] == [0.1, 0.3, 0.5]
    assert [time for name, time in match.emitted() if name == "think"] == [0.1, 0.2, 0.3, 0.4, 0.5]


def test_parallel_waits_for_another_childs_skill(prowl):
    match = play(prowl, sequence(node("parallel", wait("first", 0.1), use("hit", name="swing")), idle("after")),
                 skills=[melee(windup=0.4)])
    match.target((1, 0))
    assert [(decision["action"], decision["state"]) for decision in match.run(0.5)] == (
        [("use_skill", "swing")] * 4 + [("idle", "after")])
    assert match.times_of("damage") == [0.4]


def test_parallel_runs_one_skill_at_a_time(prowl):
    match = play(prowl, node("parallel", idle(None), use("a"), use("b")),
                 skills=[melee("a", windup=0.2, cooldown=9), melee("b", windup=0.2, cooldown=9)])
    match.target((1, 0))
    match.run(1)
    assert [(hit["name"], hit["time"]) for hit in match.happened("damage")] == [("a", 0.2), ("b", 0.4)]


def test_the_first_child_that_moves_steers(prowl):
    match = play(prowl, node("parallel", idle(None), node("move_to", position={"x": 9}, when="var.east"),
                             node("move_to", position={"y": 9})))
    match.step()
    match.set(east=1)
    assert match.step()["speed"] == 5 and match.where()[0] > 0.49 and match.where()[1] < 0.5


def test_parallel_starts_nothing_if_its_first_child_cannot_start(prowl):
    match = play(prowl, rules(node("parallel", node("chase"), emit("war cry")), idle("bored")))
    assert (match.step()["state"], match.emitted()) == ("bored", [])


def test_utility_takes_the_best_that_can_start_and_sticks(prowl):
    match = play(prowl, node("utility", node("chase", score=9), idle("a", score="var.a"),
                             idle("b", score=1, when="not var.no_b"), stickiness=0.5))
    assert follow(match, {"a": 1}, {"a": 0.6}, {"a": 0.4}, {"a": 1.4}, {"a": 1.6}, {"a": -5}, {"no_b": 1}) == [
        "a", "a", "b", "b", "a", "b", "a"]


def test_random_goes_by_weight_and_keeps_its_choice(prowl):
    match = play(prowl, node("random", wait("a", 0.2), wait("b", 0.2, weight="1 + 2"), idle("never", weight=0),
                             node("chase", weight=5)))
    seen = match.states(800)
    assert set(seen) == {"a", "b"} and seen[::2] == seen[1::2] and seen.count("a") == approx(200, abs=60)


@pytest.mark.parametrize("child, ticks", [(check("true"), 0), (check("false"), 0), (wait("w", 0.2), 2),
                                          (idle("w", timeout=0.2), 2)])
@pytest.mark.parametrize("decorator", ["invert", "succeed"])
def test_invert_and_succeed(prowl, decorator, child, ticks):
    succeeds = decorator == "succeed" or child.get("when") == "false" or "timeout" in child
    match = play(prowl, selector(sequence(node(decorator, child), idle("yes")), idle("no")))
    assert match.states(ticks + 1) == ["w"] * ticks + ["yes" if succeeds else "no"]


@pytest.mark.parametrize("count, rounds", [(3, 3), ("1 + 1", 2), (0, 10), (None, 10)])
@pytest.mark.parametrize("body", [emit("round"), sequence(emit("round"), wait(None, 0.1))])
def test_repeat(prowl, body, count, rounds):
    match = play(prowl, sequence(node("repeat", body, count=count), idle("after")))
    assert match.run(1)[-1]["state"] == ("after" if rounds < 10 else "")
    assert match.times_of("custom") == approx([0.1 * (number + 1) for number in range(rounds)])


def test_repeat_fails_with_its_child(prowl):
    match = play(prowl, selector(node("repeat", wait("w", 0.1, when="not var.stop")), idle("failed")))
    assert follow(match, {}, {}, {"stop": 1}) == ["w", "w", "failed"]


def test_a_timeout_fails_a_whole_branch_and_makes_it_think(prowl, dt):
    match = play(prowl, selector(sequence(wait("a", 0.3), idle("b"), timeout="0.6 * 2"), idle("late")), dt,
                 think_interval=9)
    assert match.until_state("late") and match.time == approx(1.2 + dt)


def test_a_timeout_cuts_a_skill_even_if_its_node_starts_again(prowl):
    match = play(prowl, use("hit", timeout=0.2), skills=[melee(windup=0.3)])
    match.target((1, 0))
    match.run(1)
    assert len(match.happened("skill")) == 5 and match.happened("damage") == []


@pytest.mark.parametrize("how", ["rule", "transition", "abort", "parallel", "timeout above"])
def test_a_cooldown_runs_from_the_cut(prowl, how):
    subject, cut = idle("subject", cooldown=2), "var.cut"
    brain = {
        "rule": rules(idle("cut", when=cut), subject),
        "transition": node("states", {**subject, "transitions": [{"when": cut, "to": "cut"}]},
                           idle("cut", transitions=[{"to": "subject"}])),
        "abort": selector(sequence(check(f"not {cut}"), subject, abort="self"), wait("cut", 0.1)),
        "parallel": node("parallel", wait(None, 1), subject),
        "timeout above": sequence(subject, timeout=1)}[how]
    match = play(prowl, brain)
    match.snapshot["explain"] = True
    starts = []
    for tick in range(32):
        match.set(cut=int(tick == 10))
        steps = match.step()["trace"]["steps"]
        starts += [tick for step in steps if (step["state"], step["step"]) == ("subject", "started")]
    assert starts == [0, 30]


@pytest.mark.parametrize("body", [emit("beat", cooldown=1), sequence(emit("beat"), wait(None, 0.4), cooldown=0.6)])
def test_a_cooldown_keeps_its_beat_at_any_dt(prowl, dt, body):
    match = play(prowl, rules(body, idle(None)), dt)
    match.run(29.7)
    assert len(match.emitted()) == 30


def test_a_branch_that_came_to_nothing_does_not_cool_down(prowl):
    match = play(prowl, rules(sequence(check("var.on"), idle("on"), cooldown=9), idle("off")))
    assert follow(match, {}, {"on": 1}) == ["off", "on"]


def test_perform_waits_for_the_game(prowl):
    chest = node("perform", task="open chest", name="opening")
    match = play(prowl, selector(sequence(chest, wait("looting", 0.1)), wait("cursing", 0.1)), think_interval=9)
    match.me["task_result"] = "success"
    assert {(decision["action"], decision["task"], decision["speed"]) for decision in match.run(1)} == {
        ("perform", "open chest", 0)}
    for result, state in [("success", "looting"), ("failure", "cursing")]:
        match.me["task_result"] = result
        assert [(decision["state"], decision.get("task")) for decision in match.run(0.2)] == [
            (state, None), ("opening", "open chest")]


def test_an_edit_keeps_states_and_cooldowns_by_name(prowl):
    def machine(*names):
        return node("states", *[idle(name, transitions=[{"when": "var.to_b", "to": "b"}]) for name in names],
                    name="mood")
    shout = emit("shout", name="shout", cooldown=1)
    match = play(prowl, rules(shout, machine("a", "b")))
    assert follow(match, {"to_b": 1, "kept": 7}, {"to_b": 0}) == ["mood/b"] * 2
    prowl.store("monsters", "thinker", monster(
        rules(idle("lost", when="var.kept != 7"), sequence(shout), rules(machine("c", "a", "b"), name="new"))))
    assert stretches(match.run(1)) == ["new/mood/b"] and match.times_of("custom") == [0.1, 1.1]
    prowl.store("monsters", "thinker", monster(node("states", idle("c"), idle("a"), name="mood")))
    assert match.step()["state"] == "mood/c"


def test_after_an_edit_the_current_state_takes_the_skill_over(prowl):
    brain = node("states", use("hit", name="calm", transitions=[{"to": "angry"}]), use("hit", name="angry"))
    match = play(prowl, brain, skills=[melee(windup=0.4)])
    match.target((1, 0))
    match.run(0.2)
    prowl.store("monsters", "thinker", monster(brain, skills=[melee(windup=0.4, damage=3)]))
    assert match.states(2) == ["angry"] * 2 and [hit["amount"] for hit in match.happened("damage")] == [3]


def edit(match):
    document = match.service.get("/v1/monsters/thinker").json
    match.service.store("monsters", "thinker", {**document, "max_hp": document.get("max_hp", 100) + 1})


def test_an_edit_does_not_hand_the_skill_to_a_branch_that_may_not_run(prowl):
    last_stand = sequence(check("self.hp < 10"), use("hit"), emit("explode"), name="last")
    match = play(prowl, selector(last_stand, use("hit", name="usual")), skills=[melee(windup=0.5)])
    match.target((1, 0))
    match.run(0.2)
    edit(match)
    assert stretches(match.run(0.6)) == ["usual"] and (match.times_of("damage"), match.emitted()) == ([0.5], [])


def test_the_branch_that_takes_a_skill_over_has_its_count_and_its_timeout(prowl):
    rounds = node("repeat", use("hit"), count=2)
    for brain, hits in [(sequence(rounds, idle("rest")), 2), (selector({**rounds, "timeout": 0.5}, idle("rest")), 1)]:
        match = play(prowl, brain, skills=[melee(windup=0.5)])
        match.target((1, 0))
        match.run(0.2)
        edit(match)
        assert (match.run(2)[-1]["state"], len(match.happened("damage"))) == ("rest", hits)


def test_an_edit_during_a_pause_shows_its_action_and_does_nothing(prowl):
    brain = sequence(emit("go"), node("set", variable="global.a", value=1), node("raise_alarm"),
                     node("chase", name="c"))
    match = play(prowl, brain)
    match.target((9, 0))
    before = match.step()
    match.snapshot.update(paused=True, alarms=[], variables=[])
    edit(match)
    after = match.step()
    assert [after[key] for key in ("action", "state", "target", "memory", "speed")] == [
        "chase", "c", "p", before["memory"], 0]
    assert match.reply["events"] == match.reply["alarms"] == match.reply["variables"] == []


@pytest.mark.parametrize("optional", [node("succeed", node("patrol")),
                                      selector(wait(None, 1, when="false"), emit("or"))])
def test_a_clean_up_goes_on_past_an_action_that_cannot_start(prowl, optional):
    match = play(prowl, rules(sequence(wait(None, 0.1), optional, emit("clean"), when="not var.stop"), idle("low")))
    assert follow(match, {}, {"stop": 1})[-1] == "low" and match.emitted()[-1] == ("clean", 0.2)


def test_rules_that_have_had_their_turn_are_not_tried_again(prowl):
    match = play(prowl, rules(*[emit("e")] * 1000, idle(None)))
    match.snapshot["explain"] = True
    assert len(match.step()["trace"]["steps"]) == 1002
