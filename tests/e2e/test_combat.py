"""Skills and death."""

import pytest
from match import Match, box, melee, monster, obstacles, rules, sequence
from pytest import approx

STRIKE = {"name": "strike", "do": "use_skill", "skill": "hit"}
FLINCH = {"name": "flinch", "when": "self.hp < 50", "do": "idle"}


def duel(prowl, skill, dt=0.1, map_id="open-xy", **fields):
    match = Match(prowl, map_id, dt)
    prowl.store("monsters", "fighter", monster(rules(FLINCH, STRIKE), skills=[skill], **fields))
    match.agent("fighter")
    match.target((0, 1.5))
    return match


def test_phases(prowl):
    match = duel(prowl, melee(windup=0.4, lock=0.2, active=0.2, recover=0.2, cooldown=0.2))
    assert [(decision.get("phase"), decision.get("phase_left")) for decision in match.run(1.1)] == [
        ("windup", 0.1), ("locked", 0.2), ("locked", 0.1), ("active", 0.2), ("active", 0.1), ("recover", 0.2),
        ("recover", 0.1), ("recover", 0), (None, None), (None, None), ("windup", 0.1)]
    assert match.times_of("skill") == [0.1, 1.1]
    assert match.happened("damage") == [{"type": "damage", "source": "m", "target": "p", "name": "hit", "amount": 10,
                                         "origin": {"x": 0, "y": 0, "z": 0},
                                         "position": {"x": 0, "y": 1.5, "z": 0}, "time": 0.4}]


def test_with_no_windup_it_turns_fires_once_a_tick_and_is_seen(prowl):
    match = duel(prowl, melee(box={"ahead": 1, "half": 0.6}))
    first = match.run(0.3)[0]
    assert (first["action"], first["skill"], first["facing"]["y"]) == ("use_skill", "hit", 1)
    assert match.times_of("damage") == [0.1, 0.2, 0.3]


@pytest.mark.parametrize("times", [{"windup": 0.7}, {"cooldown": 0.7},
                                   {"windup": 0.15, "recover": 0.2, "cooldown": 0.35}])
@pytest.mark.parametrize("dt", [0.02, 1 / 30, 0.3, 0.5])
def test_a_skill_fires_as_often_at_any_dt(prowl, dt, times):
    match = duel(prowl, melee(**times), dt)
    match.run(21)
    assert len(match.happened("damage")) == 30


@pytest.mark.parametrize("lock, hits", [(0, 1), (0.2, 0)])
def test_a_locked_swing_can_be_stepped_out_of(prowl, lock, hits):
    match = duel(prowl, melee(windup=0.4, lock=lock, box={"ahead": 1.5, "half": 0.5}))
    match.run(0.2)
    match.move(match.player, (1.5, 0))
    match.me["facing"] = {"x": 1}
    match.run(0.2)
    assert len(match.happened("damage")) == hits


@pytest.mark.parametrize("shape, dodge, hits", [({}, (0, 2), 1), ({}, (0, 2.01), 0), ({}, (1.5, 0), 0),
                                                ({"box": {"ahead": 1, "half": 1}}, (1.5, 0), 0),
                                                ({"through_walls": True}, (1.5, 0), 1)])
def test_a_blow_needs_range_and_no_wall(prowl, shape, dodge, hits):
    match = duel(prowl, melee(windup=0.2, **shape), senses={"through_walls": True},
                 map_id=prowl.store("maps", "post", obstacles(box(0.8, -0.2, 1, 0.2))))
    match.step()
    match.move(match.player, dodge)
    match.step()
    assert len(match.happened("damage")) == hits


def test_a_cut_skill_deals_nothing_and_still_cools_down(prowl):
    match = duel(prowl, melee(windup=0.3, cooldown=1))
    match.run(0.2)
    match.me["hp"] = 10
    assert "skill" not in match.step()
    match.me["hp"] = 100
    match.run(1.1)
    assert (match.times_of("skill"), match.times_of("damage")) == ([0.1, 1.3], [])


def test_an_edit_keeps_the_running_skill_and_cooldowns_by_name(prowl):
    match = duel(prowl, melee(windup=0.5, cooldown=1))
    match.run(0.3)
    skills = [melee("other"), melee(windup=0.5, cooldown=1, damage=7)]
    prowl.store("monsters", "fighter", monster(STRIKE, skills=skills))
    match.run(0.5)
    prowl.store("monsters", "fighter", monster(STRIKE, skills=skills[::-1]))
    match.run(1)
    assert match.times_of("skill") == [0.1, 1.6]
    assert [(hit["time"], hit["amount"]) for hit in match.happened("damage")] == [(0.5, 7)]


def test_first_cooldowns_are_spread(prowl):
    match = duel(prowl, melee(cooldown=99, first_cooldown={"min": 1, "max": 3}))
    for number in range(100):
        match.agent("fighter", id=f"m{number}")
    match.run(4)
    times = match.times_of("skill")
    assert (len(times), min(times), max(times)) == (101, approx(1.2, abs=0.11), approx(3, abs=0.11))


def test_an_npc_never_attacks_and_nothing_hurts_its_own_team(prowl):
    match = duel(prowl, melee(), kind="npc")
    assert match.step()["action"] == "idle"
    match = duel(prowl, melee())
    match.me["target"], match.player["team"] = "p", "monsters"
    match.step()
    assert match.happened("damage") == []


@pytest.mark.parametrize("death, events", [({}, [("died", 0.2)]),
                                           ({"despawn_after": 0}, [("died", 0.2), ("despawn", 0.2)]),
                                           ({"despawn_after": 1.5}, [("died", 0.2), ("despawn", 1.6)])])
def test_death_is_told_once_and_cuts_a_skill(prowl, death, events):
    match = duel(prowl, melee(windup=0.2), death=death)
    match.step()
    match.me["hp"] = 0
    match.events.clear()
    match.run(3)
    assert [(event["type"], event["time"]) for event in match.events] == [("lost", 0.2), *events]


def test_a_respawn_keeps_only_the_place_where_it_was_first_posted(prowl):
    match = duel(prowl, melee(cooldown=99), death={"respawn_after": 0.3})
    match.me.update(position={"x": 0.123456789, "y": 0, "z": -1}, max_hp=250)
    match.step()
    match.me.update(position={"x": 40}, hp=-3)
    match.run(0.4)
    respawn, = match.happened("respawn")
    assert (respawn["position"], respawn["amount"]) == ({"x": 0.123456789, "y": 0, "z": -1}, 250)
    assert match.times_of("damage") == [0.1, 0.5]


def test_the_game_may_revive_an_agent_itself(prowl):
    match = duel(prowl, melee(), death={"respawn_after": 9})
    for hp, action in [(0, "dead"), (100, "use_skill"), (0, "dead")]:
        match.me["hp"] = hp
        assert match.step()["action"] == action
    assert len(match.happened("died")) == 2


def use(skill):
    return {"do": "use_skill", "skill": skill, "hold": True}


@pytest.mark.parametrize("brain, hits", [(sequence(rules(use("a")), rules(use("b"))), 50),
                                         (sequence(rules(use("a")), {"do": "wait", "seconds": 0.6}), 25),
                                         (rules(use("slow"), use("a")), 50)])
@pytest.mark.parametrize("dt", [0.02, 0.25, 0.5])
def test_time_carries_from_one_skill_or_wait_to_the_next(prowl, dt, brain, hits):
    skills = [melee("a", windup=0.6), melee("b", windup=0.6), melee("slow", windup=0.6, cooldown=1.2)]
    match = duel(prowl, melee(), dt)
    prowl.store("monsters", "fighter", monster(brain, skills=skills))
    match.run(30)
    assert len(match.happened("damage")) == hits


def test_an_edit_does_not_cut_a_held_swing(prowl):
    brain = rules({**use("hit"), "when": "target.distance < 1.6"}, {"do": "chase"})
    match = duel(prowl, melee())
    for damage in (1, 2):
        prowl.store("monsters", "fighter", monster(brain, skills=[melee(windup=0.4, damage=damage)]))
        match.run(0.2)
        match.move(match.player, (0, 1.9))
    assert [(hit["time"], hit["amount"]) for hit in match.happened("damage")] == [(0.4, 2)]
