"""The grunt and the villager, figure by figure."""

from itertools import groupby

import pytest
from match import Match, box, obstacles, path, stretches
from pytest import approx


def test_the_first_example(prowl):
    reply = prowl.tick({"map": "open-xy", "dt": 0.1, "seed": 7,
                        "agents": [{"id": "m1", "monster": "grunt", "position": {"x": 0}, "hp": 100, "memory": ""}],
                        "targets": [{"id": "p1", "position": {"x": 6}, "hp": 100}]})
    assert reply.pop("revision") > 0 and reply["agents"][0].pop("memory")
    assert reply == {
        "agents": [{"id": "m1", "action": "chase", "state": "chase", "target": "p1",
                    "position": {"x": 0.8, "y": 0, "z": 0}, "velocity": {"x": 8, "y": 0, "z": 0}, "speed": 8,
                    "facing": {"x": 1, "y": 0, "z": 0}, "turn": 0, "animation": "move", "max_hp": 100}],
        "events": [{"type": "spotted", "source": "m1", "target": "p1", "position": {"x": 6, "y": 0, "z": 0}}],
        "alarms": [], "projectiles": [], "effects": [], "variables": [], "problems": []}


def test_a_grunts_whole_life(prowl, dt):
    match = Match(prowl, dt=dt)
    grunt = match.agent("grunt", path=prowl.store("paths", "beat", path([(5, 0), (-5, 0)], arrive=1)))
    del grunt["hp"]
    player = match.target((50, 0), hp=100)

    patrol = match.run(2.4)
    assert stretches(patrol) == ["patrol"] and stretches(patrol, "speed") == [8]
    assert max(abs(x) for x, _ in match.trails["m"]) == approx(4)

    match.move(player, (-9, 0))
    match.until_state("chase")
    assert match.times_of("spotted") == [approx(3 + dt)]
    leash = match.trails["m"][-2][0]

    swing = match.until_state("attack")
    assert match.where()[0] == approx(-7.5, abs=0.01)
    assert (swing["action"], swing["skill"], swing["phase"], swing["animation"]) == \
        ("use_skill", "swing", "windup", "attack")
    assert (swing["speed"], swing["facing"]["x"], swing["phase_left"]) == (0, -1, approx(0.5 - dt))
    began = match.time - dt
    match.run(1.5 - dt)
    assert match.times_of("damage") == [match.tick_of(began + swings * 0.5) for swings in (1, 2, 3)]
    assert player["hp"] == 70

    while match.step()["state"] != "return":
        match.move(player, (match.where()[0] - 5, 0))
    assert 12 <= leash - match.trails["m"][-2][0] <= 12 + 8 * (1 + dt)
    assert match.times_of("lost") == [match.time]
    while match.decisions["m"]["state"] == "return":
        assert match.decisions["m"]["target"] == ""
        home = match.where()[0]
        match.move(player, (home - 1.5, 0))
        match.step()
    assert 0.99 < leash - home <= 1

    grunt["hp"], died_at = 0, match.time
    dead = match.run(match.tick_of(5))
    assert {(decision["action"], decision["animation"], decision["speed"]) for decision in dead} == {
        ("dead", "dead", 0)}
    assert match.times_of("died") == [approx(died_at + dt)]
    respawn, = match.happened("respawn")
    assert (respawn["time"], respawn["amount"]) == (match.tick_of(died_at + 5), 100)
    assert respawn["position"] == dead[-1]["position"] == {"x": 0, "y": 0, "z": 0}

    match.move(player, (50, 0))
    assert (match.step()["state"], match.where()) == ("patrol", (approx(8 * dt), 0))


def test_at_its_leashs_edge_a_grunt_walks_all_the_way_back(prowl, dt):
    match = Match(prowl, dt=dt)
    match.agent("grunt")
    match.target((3, 0))
    seen = []
    while len(match.happened("spotted")) < 2:
        start = match.where()[0]
        match.move(match.player, (start + 3, 0))
        seen.append(match.step())
    assert stretches(seen) == ["chase", "return", "chase"]
    assert max(match.trails["m"])[0] >= 12 and start == approx(1, abs=0.01)


def test_a_grunt_senses_behind_it_and_through_walls_and_passes_through_others(prowl, dt):
    match = Match(prowl, prowl.store("maps", "fence", obstacles(box(-7, -5, -6.8, 5))), dt)
    match.agent("grunt")
    match.agent("villager", (-2, 0), id="bystander")
    match.target((-7.5, 0))
    assert match.step()["state"] == "chase"
    match.run(0.9)
    assert match.where() == (-6.3, 0) and match.where("bystander") == (-2, 0)


@pytest.mark.parametrize("distance, state", [(2, "attack"), (2.01, "chase"), (10, "chase"), (10.01, "idle")])
def test_a_grunts_ranges(prowl, dt, distance, state):
    match = Match(prowl, dt=dt)
    match.agent("grunt", (4.3, 0))
    match.target((4.3 - distance, 0))
    assert match.step()["state"] == state


@pytest.mark.parametrize("lead, seen", [(12, ["chase"]), (12.1, ["idle"])])
def test_a_grunt_gives_up_beyond_twelve(prowl, dt, lead, seen):
    match = Match(prowl, dt=dt)
    match.agent("grunt")
    player = match.target((10, 0))
    match.run(match.tick_of(1))
    match.move(player, (match.where()[0] + lead, 0))
    assert stretches(match.run(0.6)) == seen
    assert len(match.happened("lost")) == (seen == ["idle"])


@pytest.mark.parametrize("how", ["dies", "leaves"])
def test_a_grunt_goes_back_when_its_target_is_gone(prowl, dt, how):
    match = Match(prowl, dt=dt)
    match.agent("grunt")
    player = match.target((9, 0), hp=20)
    match.until(lambda _: player["hp"] == 10)
    if how == "leaves":
        match.snapshot["targets"].clear()
    assert stretches(match.run(3))[-2:] == ["return", "idle"]
    assert 0.99 < match.where()[0] <= 1


def test_a_grunts_swing_hits_every_enemy_in_its_square(prowl, dt):
    match = Match(prowl, dt=dt)
    match.agent("grunt")
    match.agent("villager", (2, 0), id="friend")
    match.target((1.2, 0))
    for name, place in {"far corner": (3, 1), "low": (2, -1), "too far": (3.1, 0), "too high": (2, 1.1),
                        "behind": (-2, 0)}.items():
        match.target(place, id=name)
    match.run(0.5)
    assert [(hit["target"], hit["amount"]) for hit in match.happened("damage")] == [
        ("far corner", 10), ("low", 10), ("p", 10)]


def test_a_grunt_moves_and_faces_on_x_alone(prowl, dt):
    match = Match(prowl, dt=dt)
    match.agent("grunt", (0, 3), facing={"x": 0.1, "y": 5})
    match.target((-6, 8))
    last = match.run(2)[-1]
    assert match.where() == (approx(-4.5, abs=0.01), 3)
    assert last["facing"] == {"x": -1, "y": 0, "z": 0}


@pytest.mark.parametrize("mode, turns", [("once", [2, 6]), ("loop", [2, 6, -2, 2]), ("ping_pong", [2, 6, 4, -2])])
@pytest.mark.parametrize("preset", ["grunt", "villager"])
def test_both_patrol_on_x_whatever_the_points_height(prowl, dt, preset, mode, turns):
    points = [(3, 5), (7, -5)] if mode == "once" else [(3, 5), (7, -5), (-3, 9)]
    if mode == "ping_pong":
        points = [(-3, 9), (3, 5), (7, -5)]
    match = Match(prowl, dt=dt)
    match.agent(preset, (-2, 0), path=prowl.store("paths", "street", path(points, mode=mode, arrive=1, wait=0.6)))
    stops = [decision["position"]["x"] for decision in match.run(9) if decision["speed"] == 0]
    stops = [x for x, _ in groupby(stops)][mode == "ping_pong":]
    assert stops[:len(turns)] == approx(turns, abs=0.01)


def test_a_villager_never_attacks(prowl, dt):
    match = Match(prowl, dt=dt)
    match.agent("villager", target="p")
    match.target((1.5, 0))
    assert {decision["action"] for decision in match.run(3)} == {"idle"}
    assert match.happened("skill") == match.happened("damage") == []


def test_an_idle_grunt_drops_a_target_whenever_it_gets_one(prowl, dt):
    match = Match(prowl, dt=dt)
    grunt = match.agent("grunt", path=prowl.store("paths", "beat", path([(5, 0), (-5, 0)])), target="p")
    match.target((40, 0))
    match.run(0.5)
    del grunt["target"]
    assert stretches(match.run(2)) == ["idle", "patrol"]
