"""Own and shared variables, and events of the designer's."""

from match import Match, emit, idle, monster, node, rules, sequence, wait

play = Match.of_brain


def assign(variable, value, **fields):
    return node("set", variable=variable, value=value, **fields)


def amounts(match):
    return [event["amount"] for event in match.happened("custom")]


def test_own_variables_last_until_posted_or_set(prowl):
    match = play(prowl, sequence(assign("var.n", "var.n + var.step"), emit("n", amount="var.n"), wait(None, 0.1)))
    match.step()
    match.set(step=1 / 3)
    match.run(0.2)
    match.set(n=-1e300, step=0)
    match.run(0.2)
    assert amounts(match) == [0, 1 / 3, 2 / 3, -1e300, -1e300] and match.reply["variables"] == []


def test_others_see_a_shared_write_on_the_next_tick_and_the_lowest_id_wins(prowl):
    brain = sequence(assign("global.last", "self.hp"), assign("global.count", "global.count + 1"),
                     emit("saw", amount="global.last * 1000 + global.count"), wait(None, 0.1))
    match = Match(prowl, variables=[{"name": "other", "value": 2.5}])
    prowl.store("monsters", "teller", monster(brain))
    match.agent("teller", id="b", hp=2)
    match.agent("teller", id="a", hp=1)
    match.run(0.2)
    assert amounts(match) == [1001, 2001, 1002, 2002]
    assert match.reply["variables"] == [{"name": "other", "value": 2.5}, {"name": "count", "value": 2},
                                        {"name": "last", "value": 1}]


def test_infinity_leaves_as_a_number(prowl):
    match = play(prowl, sequence(assign("global.far", "target.distance"), emit("far", amount="-target.distance"),
                                 idle(None)))
    match.run(0.2)
    assert (match.reply["variables"][0]["value"], amounts(match)) == (1e30, [-1e30])


def test_custom_events_keep_their_order_and_their_text(prowl):
    match = play(prowl, sequence(emit('z "墙"\n'), node("drop_target"), emit("a", amount=0), idle(None)), at=(1, 2))
    match.target((3, 0))
    match.step()
    here = {"source": "m", "type": "custom", "position": {"x": 1, "y": 2, "z": 0}}
    assert match.reply["events"] == [{**here, "name": 'z "墙"\n', "target": "p"}, {**here, "name": "a", "amount": 0}]


def test_what_is_posted_during_a_pause_is_kept(prowl):
    brain = sequence(node("perform", task="talk"), idle("done", when="var.mood == 3 and self.hurt and clue.exists"))
    match = play(prowl, brain)
    match.target((30, 0))
    match.step()
    match.snapshot["paused"] = True
    match.set(mood=3)
    match.me.update(task_result="success", hits=[{"source": "p", "amount": 0}])
    assert [decision["action"] for decision in match.run(0.2)] == ["perform"] * 2
    match.snapshot["paused"] = False
    assert match.step()["state"] == "done"


def test_memory_never_outgrows_its_limit_and_keeps_what_the_brain_reads(prowl):
    match = play(prowl, rules(idle("kept", when="var.v7 == 7.5 and var.v4999 == 4999.5")))
    match.set(**{f"v{number}": number + 0.5 for number in range(5000)})
    reply = prowl.tick(match.snapshot)
    assert [problem["code"] for problem in reply["problems"]] == ["full_memory"]
    assert len(reply["agents"][0]["memory"]) <= 4096
    match.apply(reply)
    assert match.states(2) == ["kept"] * 2


def test_a_full_memory_still_has_its_state(prowl):
    fight = sequence(*[assign(f"var.v{number}", number + 0.123) for number in range(400)], idle(None), name="fight")
    match = play(prowl, node("states", wait("intro", 0.1, transitions=[{"when": "state.done", "to": "fight"}]), fight))
    for _ in range(4):
        match.apply(prowl.tick(match.snapshot))
        assert match.decisions["m"]["state"] == ("intro" if match.ticks == 1 else "fight")
