"""Crowds that patrol real maps neither lock up nor vibrate."""

import math

import pytest
from match import Match, path
from soak import MAPS, Level, Patrol

LONGEST_HOLD, LONGEST_VIBRATION = 15, 3

# These have lanes where only one fits, and too little floor for 16 tanks.
CRAMPED = ["navmesh/unity_needle.obj", "navmesh/godot4_tower_defense.tres"]


def assert_flows(patrol, seconds):
    patrol.run(seconds)
    assert patrol.longest_hold() < LONGEST_HOLD
    assert patrol.longest_vibration() <= LONGEST_VIBRATION


@pytest.mark.parametrize("name", [name for name in MAPS if name not in CRAMPED])
def test_sixteen_keep_moving_and_seldom_overlap(prowl, name):
    level = Level(prowl, name)
    for preset, most_overlap in ("battle-tank", 0.15), ("guard-robot", 0.02):
        patrol = Patrol(level, preset, 16, seed=11)
        assert_flows(patrol, 120)
        assert patrol.overlap() < most_overlap


@pytest.mark.parametrize("name", CRAMPED)
@pytest.mark.parametrize("preset, count", [("battle-tank", 4), ("guard-robot", 8)])
def test_a_few_keep_moving_in_single_lanes(prowl, name, preset, count):
    level = Level(prowl, name)
    for seed in 11, 12:
        assert_flows(Patrol(level, preset, count, seed), 200)


@pytest.mark.parametrize("dt", [1 / 60, 0.25])
@pytest.mark.parametrize("preset", ["battle-tank", "guard-robot"])
def test_a_crowd_keeps_moving_at_other_tick_rates(prowl, preset, dt):
    assert_flows(Patrol(Level(prowl, "movingai/lak303d.map"), preset, 16, seed=12, dt=dt), 60)


@pytest.mark.parametrize("goal, least", [((4.34, -6.6), 4), ((7.3, 3.26), 1)], ids=["far", "near"])
def test_two_tanks_that_are_wedged_at_a_corner_get_free(prowl, goal, least):
    level = Level(prowl, "navmesh/godot4_tower_defense.tres")
    match = Match(prowl, level.id, plane=level.plane)
    errand = prowl.store("paths", "errand", path([goal], level.plane, mode="once"))
    for name, place in ("outer", (7.75, 6.75)), ("inner", (6.743, 5.258)):
        match.agent("battle-tank", place, id=name, path=errand)
    match.run(LONGEST_HOLD)
    assert all(math.dist(trail[0], trail[-1]) > least for trail in match.trails.values())
