"""Status effects: how they are carried, and what each does."""

import random

import pytest
from match import (Match, box, effect, emit, gun, idle, melee, monster, node, obstacles, rules, sequence, stretches,
                   use, wait)
from pytest import approx
from service import vector
from side_views import hopper, kind_of, match_on

MARCH = node("move_to", position={"x": 100})
TWO_ISLANDS = obstacles(box(10, -50, 16, 50), bounds=[vector(p) for p in box(0, -5, 30, 5)],
                        links=[{"id": "rope", "from": {"x": 9}, "to": {"x": 17}}])


def direct(name="cast", **fields):
    return {"name": name, "type": "direct", "range": 50, "cooldown": 99, **fields}


def total(match, kind):
    return sum(event["amount"] for event in match.happened(kind))


def bystander(prowl, dt=0.1, **fields):
    match = Match(prowl, dt=dt)
    return match, match.target((0, 0), **fields)


def run(match, seconds):
    for _ in range(round(seconds / match.snapshot["dt"])):
        match.apply(match.service.tick(match.snapshot))


def test_a_skills_effect_is_carried_until_it_ends(prowl):
    match = Match.of_brain(prowl, use("cast"), skills=[direct(effects=[effect("chill", 0.25, speed=0.5)])])
    match.target((3, 0))
    match.step()
    chill = match.effects_on("p")["chill"]
    assert (chill["source"], chill["seconds"], chill["speed"]) == ("m", 0.25, 0.5) and not match.happened("damage")
    left = []
    for _ in range(3):
        match.step()
        left += [found["seconds"] for found in match.reply["effects"]]
    assert left == [0.15, 0.05]


@pytest.mark.parametrize("step", [1 / 60, 0.1, 0.3, 5])
def test_damage_over_time_is_exact_at_any_dt(prowl, step):
    match, body = bystander(prowl, step, hp=100)
    match.target((5, 0), id="witch")
    match.afflict(body, "poison", 1.05, hp_per_second=-10, source="witch")
    match.afflict(body, "hex", 0.35, damage_taken=2)
    match.afflict(body, "rot", 0.45, damage_taken=3)
    match.afflict(match.body("witch"), "weak", 9, damage_dealt=0.5)
    run(match, max(1.5, step))
    assert total(match, "damage") == approx(0.5 * 10 * (0.35 * 6 + 0.1 * 3 + 0.6))
    assert {(hit["name"], hit["source"]) for hit in match.happened("damage")} == {("poison", "witch")}


def test_a_poison_neither_shows_where_its_source_is_nor_hides_where_it_was(prowl):
    match = Match.of_brain(prowl, rules(node("chase"), idle("rest")), senses={"sight": 0, "forget_after": 20})
    archer = match.target((20, 0))
    match.hurt(match.me, 5, "p", archer["position"])
    match.afflict(match.me, "poison", 2, hp_per_second=-1, source="p")
    match.step()
    match.move(archer, (0, 20))
    match.run(3)
    assert match.where() == approx((15.5, 0))


@pytest.mark.parametrize("source", [None, "gone", "p"])
@pytest.mark.parametrize("push", [0, 0.02, 3])
@pytest.mark.parametrize("is_dispelled", [False, True])
def test_no_hit_of_a_poison_is_a_clue_wherever_the_game_puts_the_body(prowl, source, push, is_dispelled):
    match = Match.of_brain(prowl, rules(node("chase"), node("investigate"), MARCH), senses={"sight": 0})
    match.target((0, -20))
    match.afflict(match.me, "poison", 0.5, hp_per_second=-1, source=source)
    for tick in range(8):
        assert match.step()["action"] == "move_to"
        match.move(match.me, match.beside((0, push)))
        if is_dispelled and tick == 2:
            match.dispel(match.me, "poison")


def test_a_games_hit_at_the_agents_own_position_is_no_poison(prowl):
    match = Match.of_brain(prowl, node("chase"), senses={"sight": 0})
    match.target((20, 0))
    match.hurt(match.me, 5, "p", match.me["position"])
    assert match.step()["target"] == "p"


@pytest.mark.parametrize("step", [1 / 60, 0.02, 0.1, 0.3])
@pytest.mark.parametrize("hp, rates, seconds, left", [(30, [-10], 3, 0), (1, [-1 / 3], 3, 0), (50, [-7, -3], 3, 20),
                                                      (50, [40], 2, 100), (1, [7], 3, 22)])
def test_hp_over_time_leaves_no_rounding_error(prowl, step, hp, rates, seconds, left):
    match, body = bystander(prowl, step, hp=hp, max_hp=100)
    for rate in rates:
        match.afflict(body, f"by {rate}", seconds, hp_per_second=rate)
    run(match, 3.3)
    assert body["hp"] == left


def test_a_pause_freezes_effects(prowl):
    match = Match.of_brain(prowl, MARCH)
    match.afflict(match.me, "bash", 1, stun=True, hp_per_second=-5)
    match.snapshot["paused"] = True
    assert match.run(2)[-1]["action"] == "stunned"
    assert match.effects_on("m")["bash"]["seconds"] == 1 and match.events == []


def test_effects_on_the_dead_and_the_absent_are_dropped(prowl):
    match, body = bystander(prowl, hp=0)
    match.snapshot["effects"] = [effect("mend", 5, target=id, hp_per_second=5) for id in ("p", "nobody")]
    run(match, 0.1)
    assert match.reply["effects"] == match.reply["events"] == match.reply["problems"] == []


def test_the_newer_effect_replaces_the_older(prowl):
    match = Match.of_brain(prowl, use("cast"), skills=[direct(windup=0.2, effects=[effect("chill", 1)])])
    match.target((3, 0))
    match.snapshot["effects"] = [effect("chill", seconds, target="p") for seconds in (9, 5)]
    match.step()
    assert [found["seconds"] for found in match.reply["effects"]] == [4.9]
    match.step()
    assert [found["seconds"] for found in match.reply["effects"]] == [1]


def test_an_effect_of_no_length_dispels(prowl):
    match = Match.of_brain(prowl, use("cast"), skills=[direct(effects=[effect("haste", 0)])])
    match.afflict(match.target((3, 0)), "haste", 9, speed=2)
    match.step()
    assert match.reply["effects"] == []


def test_of_two_that_land_at_once_the_longer_wins_in_any_order(prowl):
    match = Match(prowl)
    for id, seconds in (("a", 1), ("b", 2), ("c", 2)):
        caster = monster(use("cast"), skills=[direct(effects=[effect("chill", seconds)])])
        match.agent(prowl.store("monsters", f"caster-{id}", caster), (0, seconds), id)
    match.target((3, 0))
    for _ in range(2):
        match.snapshot["agents"].reverse()
        assert [(found["source"], found["seconds"]) for found in prowl.tick(match.snapshot)["effects"]] == [("b", 2)]


@pytest.mark.parametrize("own", [{}, {"speed": 5}], ids=["monster's", "action's"])
def test_speed_factors_multiply_for_just_as_long_as_they_last(prowl, dt, own):
    match = Match.of_brain(prowl, {**MARCH, **own}, dt)
    match.afflict(match.me, "chill", 1.05, speed=0.5)
    match.afflict(match.me, "haste", 0.45, speed=3)
    match.run(1.8)
    assert match.where()[0] == approx(5 * (0.45 * 1.5 + 0.6 * 0.5 + 0.75))


@pytest.mark.parametrize("movement", [{}, {"forward_only": True, "turn_rate": 90}, {"axis": "x"}, {"mode": "fly"}])
def test_a_rooted_agent_stays_but_still_fights(prowl, movement):
    match = Match.of_brain(prowl, rules(use("gun"), node("chase", speed=4)), movement=movement,
                           skills=[gun(cooldown=1)])
    match.target((8, 0))
    match.afflict(match.me, "root", 2, speed=0)
    match.run(2)
    assert match.where() == (0, 0) and len(match.happened("fire")) == 2
    match.run(1)
    assert match.where()[0] > 2


def test_a_slow_makes_a_rush_take_longer(prowl):
    rush = {"name": "rush", "type": "rush", "range": 10, "damage": 5, "speed_factor": 2, "cooldown": 99}
    match = Match.of_brain(prowl, use("rush"), skills=[rush])
    match.target((9, 0))
    match.afflict(match.me, "chill", 9, speed=0.5)
    match.run(1)
    assert match.where() == approx((5, 0))
    match.run(2)
    assert match.where() == approx((10, 0)) and total(match, "damage") == 5


def on_rope(prowl, dt):
    match = Match.of_brain(prowl, node("move_to", position={"x": 25}), dt, prowl.store("maps", "gap", TWO_ISLANDS),
                           (8, 0))
    match.until(lambda decision: "link" in decision)
    return match


def test_a_slow_applies_on_a_link_while_it_lasts(prowl, dt):
    match = on_rope(prowl, dt)
    start = match.where()[0]
    match.afflict(match.me, "chill", 0.6, speed=0.5)
    match.run(1.2)
    assert match.where()[0] - start == approx(0.6 * 2.5 + 0.6 * 5, abs=1e-3)


@pytest.mark.parametrize("fields", [{"stun": True}, {"speed": 0}])
def test_a_held_agent_still_gets_to_the_end_of_its_link(prowl, fields):
    match = on_rope(prowl, 0.1)
    match.afflict(match.me, "held", 9, **fields)
    match.run(4)
    assert match.where() == approx((17, 0))


def test_damage_factors_apply_to_swings_and_shots(prowl):
    match = Match.of_brain(prowl, rules(use("hit"), use("gun")), skills=[melee(cooldown=99), gun(cooldown=99)])
    match.target((1.5, 0))
    match.afflict(match.me, "rage", 9, damage_dealt=3)
    match.afflict(match.player, "shield", 9, damage_taken=0.5)
    match.afflict(match.player, "stone", 9, damage_taken=0.2)
    match.run(1)
    assert [(hit["name"], hit["amount"]) for hit in match.happened("damage")] == [("hit", 3), ("gun", 3)]


def test_a_stun_cuts_a_skill_short_and_stops_the_brain(prowl, dt):
    match = Match.of_brain(prowl, rules(use("hit"), node("chase")), dt, skills=[melee(windup=0.9, cooldown=0.3)],
                           movement={"turret": True}, think_interval=5)
    match.target((1.5, 0))
    match.run(0.6)
    match.afflict(match.me, "bash", 1.2, stun=True)
    match.move(match.player, (0, 1.5))
    stunned = match.run(1.2)
    assert {(d["action"], d["animation"], d["speed"], d["facing"]["x"], d["aim"]["x"]) for d in stunned} == {
        ("stunned", "stunned", 0, 1, 1)}
    assert not any(decision.get("skill") for decision in stunned) and not match.happened("damage")
    assert match.step()["skill"] == "hit"


def test_a_stunned_agent_remembers_who_hit_it(prowl):
    match = Match.of_brain(prowl, rules(node("chase"), idle("rest")))
    match.target((30, 0))
    match.afflict(match.me, "bash", 0.5, stun=True)
    match.step()
    match.hurt(match.me, 5, "p")
    assert stretches(match.run(1), "action") == ["stunned", "chase"]


def test_a_stun_keeps_the_state_and_withdraws_a_task(prowl):
    machine = node("states", wait("calm", 0.1, transitions=[{"to": "busy", "when": "state.done"}]),
                   node("perform", name="busy", task="dig"))
    match = Match.of_brain(prowl, machine)
    match.until(lambda decision: decision.get("task") == "dig")
    match.afflict(match.me, "bash", 0.3, stun=True)
    assert [(d["state"], d.get("task") or None) for d in match.run(0.4)] == [("busy", None)] * 3 + [("busy", "dig")]


@pytest.mark.parametrize("result", ["success", "failure"])
def test_a_task_result_that_comes_with_a_stun_counts(prowl, result):
    pull = node("selector", sequence(node("perform", task="pull"), emit("success")), emit("failure"), cooldown=99)
    match = Match.of_brain(prowl, rules(pull, idle("rest")))
    match.step()
    match.me["task_result"] = result
    match.afflict(match.me, "bash", 0.2, stun=True)
    assert stretches(match.run(1), "action") == ["stunned", "idle"]
    assert match.emitted() == [(result, 0.2)]


@pytest.mark.parametrize("is_parallel", [False, True])
@pytest.mark.parametrize("movement", [{}, {"mode": "fly"}, {"turn_rate": 360}])
def test_a_retreat_waits_out_a_stun(prowl, dt, movement, is_parallel):
    brain = rules(node("return_home", when="self.leash_distance > 12"), node("chase"))
    match = Match.of_brain(prowl, node("parallel", brain, idle("on")) if is_parallel else brain, dt, movement=movement)
    player = match.target((5, 0))
    while match.step()["action"] != "return_home":
        match.move(player, match.beside((5, 0)))
    match.run(1.2)
    match.afflict(match.me, "bash", 3, stun=True)
    before = match.decisions["m"]
    assert all((now["action"], now["position"], now["facing"]) == ("stunned", before["position"], before["facing"])
               for now in match.run(3))
    match.run(3)
    assert match.where() == approx((0, 0), abs=1)


def test_a_stunned_holder_gives_its_token_back(prowl):
    match = Match.of_brain(prowl, rules(wait("attack", 99, claim={"name": "attack"}), idle("rest")))
    match.agent("thinker", (0, 2), "n")
    match.target((4, 0))
    match.run(0.5)
    holder, = (id for id, decision in match.decisions.items() if decision["state"] == "attack")
    match.afflict(match.body(holder), "bash", 5, stun=True)
    match.run(0.5)
    assert match.decisions["n" if holder == "m" else "m"]["state"] == "attack"


def test_others_walk_round_a_stunned_agent(prowl):
    match = Match.of_brain(prowl, MARCH)
    match.afflict(match.agent("thinker", (3, 0), "n"), "bash", 9, stun=True)
    match.run(3)
    assert set(match.trails["n"]) == {(3, 0)} and match.where()[0] > 10
    assert min((x - 3) ** 2 + y ** 2 for x, y in match.trails["m"]) > 0.95


def test_a_stunned_platformer_finishes_its_jump(prowl, dt):
    level = obstacles(box(0, -1, 10, 0), box(13, -1, 25, 0))
    match = match_on(prowl, level, hopper(node("move_to", position={"x": 20, "y": 0.4})), (8, 0.4), dt)
    match.until(lambda decision: kind_of(decision) == "jump")
    match.afflict(match.me, "bash", 9, stun=True)
    match.run(3)
    assert 12.5 < match.where()[0] < 14 and match.where()[1] == approx(0.4)


def test_a_stunned_flyer_hangs_where_it_is(prowl):
    match = Match.of_brain(prowl, MARCH, movement={"mode": "fly", "altitude": 4})
    before = match.step()["position"]
    match.afflict(match.me, "bash", 1, stun=True)
    assert 0 < before["z"] < 4 and all(decision["position"] == before for decision in match.run(1))


def test_the_longest_taunt_forces_the_target(prowl):
    match = Match.of_brain(prowl, node("face_target"))
    for id, x in (("near", 1), ("tank", 5), ("other", 7)):
        match.target((x, 0), id)
    match.afflict(match.me, "jeer", 0.2, taunt=True, source="other")
    match.afflict(match.me, "mock", 0.5, taunt=True, source="tank")
    assert stretches(match.run(0.5), "target") == ["tank"]


def test_a_brain_and_a_trace_read_effects(prowl):
    match = Match.of_brain(prowl, rules(idle("burning", when="has(self, fire)"), idle("fine")))
    match.snapshot["explain"] = True
    match.afflict(match.me, "fire", 0.1)
    match.afflict(match.me, "chill", 0.1)
    decision = match.step()
    assert (decision["state"], decision["trace"]["sensed"]["effects"]) == ("burning", ["chill", "fire"])
    assert match.step()["state"] == "fine"


def test_heals_together_never_pass_full(prowl):
    match = Match(prowl)
    prowl.store("monsters", "priest", monster(use("cast"), skills=[direct(heal=8)]))
    patient = match.target((3, 0), team="monsters", hp=80, max_hp=100)
    for id in "abc":
        match.agent("priest", (0, ord(id) - 98), id, target="p")
    match.afflict(patient, "mend", 9, hp_per_second=10)
    match.run(0.3)
    assert [(heal["source"], heal["amount"]) for heal in match.happened("heal")] == [
        ("", 1), ("a", 8), ("b", 8), ("c", 3)]


def test_no_heal_follows_a_killing_blow(prowl):
    match, body = bystander(prowl, hp=1, max_hp=100)
    match.afflict(body, "poison", 9, hp_per_second=-10)
    match.afflict(body, "mend", 9, hp_per_second=50)
    run(match, 0.3)
    assert [event["type"] for event in match.events] == ["damage"]


def test_a_body_keeps_its_32_longest_effects(prowl):
    match, body = bystander(prowl)
    match.snapshot["effects"] = [effect(f"e{i}", 1 + i, target="p") for i in range(40)]
    random.Random(1).shuffle(match.snapshot["effects"])
    reply = prowl.tick(match.snapshot)
    assert {found["name"] for found in reply["effects"]} == {f"e{i}" for i in range(8, 40)}
    [problem] = reply["problems"]
    assert (problem["code"], problem["pointer"]) == ("effect_limit", "/targets/0/id")


def test_a_tick_keeps_the_longest_effects_that_can_be_posted_back(prowl):
    match = Match(prowl)
    for i in range(1600):
        match.target((i, 0), f"p{i}")
    match.snapshot["effects"] = [effect(f"e{j}", 1 + i, target=f"p{i}") for i in range(1600) for j in range(32)]
    reply = prowl.post("/v1/tick", match.snapshot).expect(200).json
    assert len(reply["effects"]) == (90000 - 1600) / 2 and min(found["seconds"] for found in reply["effects"]) == 218.9
    assert {problem["code"] for problem in reply["problems"]} == {"effect_limit"}


def test_effects_land_in_a_tick_of_several_batches(prowl):
    match = Match(prowl)
    prowl.store("monsters", "monk", monster(use("cast", on="self"), skills=[direct(effects=[effect("calm", 1)])]))
    for i in range(2100):
        match.agent("monk", (2 * i, 0), f"m{i:04}")
    reply = prowl.post("/v1/tick", match.snapshot).expect(200).json
    assert [found["target"] for found in reply["effects"]] == [agent["id"] for agent in match.snapshot["agents"]]
