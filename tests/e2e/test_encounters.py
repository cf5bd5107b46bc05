"""Encounters, and the presets as a whole."""

import base64
import itertools
import math

import pytest
from geometry import Floor, floor_of_map
from match import Match, grid, monster
from scenes import PRESETS, fight
from service import ground

ROOMS = grid("....#.....", "....#..#..", "..........", "....#.....")


def spawn(prowl, encounter, seed=1):
    prowl.store("maps", "rooms", ROOMS)
    for name, radius in {"small": 0.3, "plain": 0.5}.items():
        prowl.store("monsters", name, monster({"do": "idle"}, radius=radius, max_hp=radius * 100))
    return prowl.post(f"/v1/encounters/{prowl.store('encounters', 'trial', encounter)}/spawn", {"seed": seed})


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_runs_with_no_set_up(prowl, preset):
    match = Match.of_encounter(prowl, preset)
    assert [target["id"] for target in match.snapshot["targets"]] == ["player", *["base"] * (preset == "creep")]
    assert all(agent["monster"] == preset for agent in match.snapshot["agents"])
    assert sum(not agent.get("path") for agent in match.snapshot["agents"]) == {"creep": 10, "bat": 3}.get(preset, 0)
    assert "path" not in prowl.get(f"/v1/monsters/{preset}").json
    assert prowl.get(f"/v1/maps/{match.snapshot['map']}").json["plane"] == (
        "xy" if preset in ("grunt", "villager", "charger", "creep", "hopper") else "xz")
    assert max(decision["speed"] for decision in match.run(3)) > 0


@pytest.mark.parametrize("preset", PRESETS)
def test_a_presets_memory_is_small_in_a_fight(prowl, preset):
    match, direct = fight(prowl, preset)
    sizes = []
    for _ in range(600):
        direct()
        match.step()
        sizes += [len(base64.urlsafe_b64decode(decision["memory"])) for decision in match.reply["agents"]
                  if decision["target"] or preset in ("villager", "creep")]
    if preset in ("creep", "hopper", "bat"):
        # These also remember a route among obstacles, a jump or a flight.
        assert len(sizes) > 200 and sorted(sizes)[len(sizes) * 9 // 10] < 84 and max(sizes) < 120
        return
    # Tanks that crowd round one player each have a hull, a turret and a place in the crowd to remember.
    assert len(sizes) > 200 and sorted(sizes)[len(sizes) * 9 // 10] < (70 if preset == "battle-tank" else 64)
    # These two may hold a clue's place as well as their target's.
    assert max(sizes) < (76 if preset in ("battle-tank", "guard-robot") else 64)


@pytest.mark.parametrize("seed", range(5))
def test_agents_are_placed_in_their_spread_clear_of_walls_and_each_other(prowl, seed):
    groups = [{"monster": "small", "count": 12, "position": {"x": 5, "y": 2, "z": 7}, "spread": 4, "team": "red"},
              {"monster": "plain", "count": 4, "spread": 1e6, "path": "side-street"},
              {"monster": "plain", "position": {"x": 4.5, "y": 2.5}}]
    targets = [{"id": "small-2", "position": {"x": 7, "y": 3, "z": 0}, "hp": 5, "radius": 1, "team": "t", "noise": 1}]
    first = spawn(prowl, {"map": "rooms", "groups": groups, "targets": targets}, seed).expect(200).json
    assert (first["map"], first["dt"], first["seed"], first["targets"]) == ("rooms", 0.1, seed, targets)
    agents = first["agents"]
    assert [(agent["hp"], agent.get("team"), agent.get("path"), agent["position"]["z"]) for agent in agents] == (
        [(30, "red", None, 7)] * 12 + [(50, None, "side-street", 0)] * 4 + [(50, None, None, 0)])
    discs = [(ground(agent["position"]), agent["hp"] / 100) for agent in agents]
    assert all(math.dist(at, (5, 2)) <= 4 for at, _ in discs[:12]) and discs[-1][0] == (4.5, 2.5)
    assert all(Floor(floor_of_map(ROOMS)).clearance([at]) >= radius - 1e-6 for at, radius in discs)
    assert all(math.dist(a, b) >= r + s for (a, r), (b, s) in itertools.combinations(discs + [((7, 3), 1)], 2))
    assert prowl.tick(first)["problems"] == []


def test_the_seed_decides_the_places(prowl):
    encounter = {"map": "open-xy", "groups": [{"monster": "plain", "count": 3, "spread": 9}]}
    assert spawn(prowl, encounter, 1).body == spawn(prowl, encounter, 1).body
    assert spawn(prowl, encounter, 1).json["agents"] != spawn(prowl, encounter, 2).json["agents"]
    assert prowl.post("/v1/encounters/trial/spawn", "").json == spawn(prowl, encounter, 0).json
    assert prowl.post("/v1/encounters/trial/spawn", {"sead": 1}).error()["pointer"] == "/sead"
    assert prowl.post("/v1/encounters/nothing/spawn", {}).error(404)["code"] == "not_found"


@pytest.mark.parametrize("map_id, group", [
    ("open-xy", {"monster": "plain", "count": 340, "spread": 10}),
    ("open-xy", {"monster": "plain", "count": 20000, "spread": 300}),
    ("rooms", {"monster": "plain", "count": 36, "spread": 20, "position": {"x": 0.5, "y": 0.5}}),
    ("open-xy", {"monster": "grunt", "count": 11, "spread": 5})])
def test_dense_and_large_groups_fit(prowl, map_id, group):
    places = [ground(agent["position"]) for agent in spawn(prowl, {"map": map_id, "groups": [group]}).json["agents"]]
    assert len(set(places)) == group["count"]
    assert all(math.dist(a, b) >= 1 for a, b in itertools.combinations(sorted(places)[:400], 2))
    assert group["monster"] != "grunt" or {y for _, y in places} == {0}


@pytest.mark.parametrize("url", ["maps/tank-arena", "paths/tank-arena-loop", "monsters/battle-tank"])
def test_what_an_encounter_names_cannot_be_deleted(fresh, url):
    assert 'the encounter "battle-tank" uses' in fresh.delete(f"/v1/{url}").error(409)["detail"]
    fresh.delete("/v1/encounters/battle-tank").expect(204)
    fresh.delete(f"/v1/{url}").expect(204)


def test_a_group_keeps_out_of_sealed_rooms_while_it_can(prowl):
    prowl.store("maps", "cells", grid("...#......", "...#......"))
    for count, sealed in [(3, False), (14, False), (16, True)]:
        group = {"monster": "small", "count": count, "position": {"x": 1, "y": 1}, "spread": 20}
        agents = spawn(prowl, {"map": "cells", "groups": [group]}).json["agents"]
        assert any(agent["position"]["x"] > 3 for agent in agents) == sealed
