"""Suspicion, glimpses, a body's visibility, and staying alert on the way home."""

import pytest
from match import Match, idle, monster, node, rules, stretches
from pytest import approx
from service import ground, vector
from walled_field import CHASE, SORTS, changes, field, fighter

WATCH = rules(idle("sees", when="enemy.visible or enemy.count > 0 or enemy.distance < 1000"), idle("calm"))
LOOK = node("investigate", name="look")


def watcher(prowl, dt=0.1, brain=WATCH, senses=(), **fields):
    return Match.of_brain(prowl, brain, dt, senses={"notice_time": 2, **dict(senses)}, **fields)


def suspicion(decision):
    return decision.get("suspicion", 0)


@pytest.mark.parametrize("distance, visibility, seconds", [(10, 1, 2), (5, 1, 1), (5, 0.5, 2), (15, 2, 1.5)])
@pytest.mark.parametrize("automatic", [True, False])
def test_it_notices_sooner_what_is_nearer_or_more_visible(prowl, dt, automatic, distance, visibility, seconds):
    match = watcher(prowl, dt, targeting={"automatic": automatic})
    match.target((distance, 0), visibility=visibility)
    while (decision := match.step())["state"] == "calm":
        assert suspicion(decision) == approx(match.time / seconds, abs=1e-5) and not decision["target"]
    assert match.time == match.tick_of(seconds) and suspicion(decision) == 1
    assert match.step()["state"] == "sees" and bool(decision["target"]) == automatic


def test_the_most_exposed_enemy_sets_the_pace(prowl):
    match = watcher(prowl)
    match.target((2, 0), "crouched", visibility=0.25)
    match.target((0, 8), "torch", visibility=2)
    assert suspicion(match.step()) == approx(0.1 / 0.8)


def test_suspicion_decays_and_then_takes_no_memory(prowl, dt):
    match = watcher(prowl, dt, senses={"forget_after": 3})
    calm = match.step()["memory"]
    match.target((10, 0))
    match.run(1.2)
    match.player["hidden"] = True
    assert suspicion(match.run(0.6)[-1]) == approx(0.6 - 0.2, abs=1e-5)
    last = match.run(1.5)[-1]
    assert "suspicion" not in last and len(last["memory"]) == len(calm)


def test_suspicion_rises_between_thinks_and_stands_still_in_a_pause(prowl):
    match = watcher(prowl, think_interval=5)
    match.target((10, 0))
    match.run(1)
    match.snapshot["paused"] = True
    assert [suspicion(decision) for decision in match.run(0.3)] == [approx(0.5)] * 3
    match.snapshot["paused"] = False
    assert stretches(match.run(2)) == ["calm"] and len(match.happened("spotted")) == 1


@pytest.mark.parametrize("seconds, looks", [(0.6, False), (1.2, True)])
def test_a_long_enough_glimpse_is_a_clue(prowl, dt, seconds, looks):
    match = watcher(prowl, dt, rules(CHASE, node("investigate", speed=3), idle("post")), senses={"notice_time": 2.2})
    match.target((10, 0))
    match.run(seconds)
    match.player.update(hidden=True, position=vector((0, 9)))
    match.run(4.2)
    assert match.where() == (approx((10, 0), abs=0.6) if looks else (0, 0)) and not match.happened("spotted")


def test_an_edit_keeps_suspicion(prowl):
    match = watcher(prowl)
    match.target((10, 0))
    match.run(1)
    prowl.store("monsters", "thinker", monster(WATCH, senses={"notice_time": 1}))
    assert suspicion(match.step()) == approx(0.6)
    prowl.store("monsters", "thinker", monster(WATCH))
    assert match.step()["state"] == "sees"


def test_a_hit_needs_no_noticing(prowl):
    match = watcher(prowl, targeting={"retaliate": False})
    match.target((10, 0))
    match.hurt(match.me, 1, None)
    assert match.step()["target"] == "p"


def test_a_fighting_agent_notices_at_once(prowl):
    match = watcher(prowl)
    match.target((10, 0))
    match.run(2)
    match.player["hidden"] = True
    assert match.run(4)[-1]["state"] == "calm"
    other = match.target((0, 10), "q")
    assert match.step()["state"] == "sees"
    other["hidden"], match.player["hidden"] = True, False
    assert match.step()["state"] == "sees"


def test_a_forgotten_target_must_be_noticed_again(prowl):
    match = watcher(prowl, senses={"forget_after": 1})
    match.target((10, 0))
    match.run(2)
    match.player["hidden"] = True
    match.run(3)
    match.player["hidden"] = False
    assert stretches(match.run(1.9)) == ["calm"]


@pytest.mark.parametrize("sort", SORTS)
@pytest.mark.parametrize("at, visibility, seen", [
    ((5, 0), 0.5, True), ((5.1, 0), 0.5, False), ((30, 0), 3, True), ((30.1, 0), 3, False), ((0, 0), 0, False),
    ((-1, 0), 0.5, True), ((-1.5, 0), 0.5, False), ((-3, 0), 2, True), ((20, 20), 9, False)])
def test_visibility_scales_sight_and_near(prowl, sort, at, visibility, seen):
    match = fighter(field(prowl, sort, [(9, 9, 12, 12)]), WATCH, senses={"fov": 120, "near": 2})
    match.target(at, visibility=visibility)
    assert (match.step()["state"] == "sees") == seen


def test_visibility_scales_lose_sight(prowl):
    match = Match.of_brain(prowl, WATCH, senses={"lose_sight": 20})
    match.target((4, 0), visibility=0.5)
    states = []
    for x in (4, 10, 10.5):
        match.move(match.player, (x, 0))
        states += match.states(1)
    assert states == ["sees", "sees", "calm"]


def test_a_far_torch_shows_past_a_crowd_behind_a_wall(prowl):
    match = fighter(field(prowl, walls=[(-3, -9, -2, 9)]), CHASE)
    for index in range(40):
        match.target((-4 - index % 5, index // 5 - 4), f"p{index}")
    match.target((35, 0), "torch", visibility=4)
    assert match.step()["target"] == "torch"


def going_home(prowl, dt, alert, **fields):
    """The guard has looked into a noise 20 away, and is part of the way back."""
    home = node("return_home", name="home", alert=alert)
    match = fighter(field(prowl, dt=dt), rules(CHASE, LOOK, home), senses={"sight": 5, "hearing": 30}, **fields)
    match.snapshot["noises"] = [{"position": vector((20, 0))}]
    match.until(lambda _: match.where()[0] > 19)
    match.until(lambda _: match.where()[0] < 17)
    return match


@pytest.mark.parametrize("alert", [True, False])
@pytest.mark.parametrize("think_interval", [0, 0.9])
def test_an_alert_agent_takes_a_target_on_the_way_home(prowl, dt, alert, think_interval):
    match = going_home(prowl, dt, alert, think_interval=think_interval)
    match.target((13, 1))
    assert match.run(1.5)[-1]["state"] == ("chase" if alert else "home")
    assert len(match.happened("spotted")) == alert and not match.happened("lost")


def leashed(prowl, dt, alert=True):
    """The guard has given up a player who stands beyond its leash, and has retreated for over a second."""
    home = node("return_home", name="home", when="self.leash_distance > 15", alert=alert)
    match = fighter(field(prowl, dt=dt), rules(home, CHASE, LOOK, idle("post")), senses={"sight": 30, "hearing": 30})
    match.target((25, 0))
    match.until_state("home")
    assert stretches(match.run(1.5)) == ["home"]
    return match


def test_an_alert_agent_goes_all_the_way_home_from_the_end_of_its_leash(prowl, dt):
    match = leashed(prowl, dt)
    match.player["noise"] = 1
    decisions = match.run(6)
    assert stretches(decisions) == ["home", "post"] and changes(decisions) == 0 and match.where()[0] < 1.1


@pytest.mark.parametrize("alert", [True, False])
def test_an_alert_retreat_ends_for_a_target_inside_the_leash(prowl, dt, alert):
    match = leashed(prowl, dt, alert)
    match.move(match.player, (8, 6))
    assert match.step()["state"] == ("chase" if alert else "home")


@pytest.mark.parametrize("alert", [True, False])
def test_an_alert_retreat_ends_for_a_clue_inside_the_leash(prowl, dt, alert):
    match = leashed(prowl, dt, alert)
    match.snapshot.update(noises=[{"position": vector((8, 6))}], explain=True)
    decision = match.step()
    assert decision["state"] == ("look" if alert else "home")
    assert not alert or ground(decision["trace"]["sensed"]["clue"]["position"]) == (8, 6)
