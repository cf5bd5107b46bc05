"""Sight, and how targets are taken and dropped."""

import math
import random

import pytest
from match import Match, box, grid, monster, obstacles, rules
from pytest import approx
from service import vector

WALL = obstacles(box(4, -2, 5, 2))


def watcher(prowl, senses, map_id="open-xy", brain=None, facing=None, **fields):
    match = Match(prowl, map_id)
    prowl.store("monsters", "watcher", monster(brain or {"do": "idle"}, senses=senses, **fields))
    match.agent("watcher", facing=facing)
    return match


@pytest.mark.parametrize("senses, place, seen", [
    ({}, (6, 8), True), ({}, (6, 8.001), False),
    ({"fov": 90}, (3, 3), True), ({"fov": 90}, (3, 3.001), False), ({"fov": 90}, (3, -3), True),
    ({"fov": 180}, (0, 3), True), ({"fov": 180}, (-0.001, 3), False),
    ({"fov": 270}, (-3, -3), True), ({"fov": 270}, (-3.001, 3), False),
    ({"fov": 0}, (3, 0), True), ({"fov": 0}, (-3, 0), False), ({"fov": 10}, (0, 0), True),
    ({"fov": 90, "near": 2}, (-2, 0), True), ({"fov": 90, "near": 2}, (-2.001, 0), False)])
def test_range_and_cone(prowl, senses, place, seen):
    match = watcher(prowl, senses)
    match.target(place)
    assert (match.step()["target"] == "p") == seen


def test_range_counts_height(prowl):
    match = watcher(prowl, {})
    match.target((8, 0))["position"]["z"] = 6.1
    assert match.step()["target"] == ""


def test_the_cone_follows_the_posted_facing_and_then_the_last(prowl):
    match = watcher(prowl, {"fov": 60}, facing={"y": -7})
    player = match.target((5, 0))
    assert match.step()["target"] == ""
    match.snapshot["agents"][0]["facing"] = {}
    match.move(player, (0, -5))
    assert match.step()["target"] == "p"


@pytest.mark.parametrize("through_walls, target", [(False, "far"), (True, "near")])
def test_walls(prowl, through_walls, target):
    match = watcher(prowl, {"through_walls": through_walls}, prowl.store("maps", "wall", WALL))
    match.target((6, 0), id="near")
    match.target((0, 9), id="far")
    assert match.step()["target"] == target


def test_the_hidden_the_dead_and_allies_are_passed_over_and_ties_go_to_the_lower_id(prowl):
    match = watcher(prowl, {})
    match.target((1, 0), id="hidden", hidden=True)
    match.target((1, 0), id="dead", hp=0)
    match.target((1, 0), id="ally", team="monsters")
    for name, place in [("é", (5, 0)), ("a", (0, 5)), ("Z", (-3, 4))]:
        match.target(place, id=name)
    assert match.step()["target"] == "Z"


def test_agents_of_different_teams_are_enemies(prowl):
    match = watcher(prowl, {})
    match.agent("watcher", (3, 0), id="rival", team="rebels")
    match.step()
    assert {name: decision["target"] for name, decision in match.decisions.items()} == {"m": "rival", "rival": "m"}


def test_a_target_is_kept_out_to_lose_sight_and_then_forgotten(prowl):
    match = watcher(prowl, {"lose_sight": 15, "forget_after": 1})
    player = match.target((9, 0))
    match.step()
    match.move(player, (15, 0))
    rival = match.target((1, 0), id="a")
    assert {decision["target"] for decision in match.run(2)} == {"p"}
    rival["hidden"] = True
    match.move(player, (15.1, 0))
    match.run(2)
    assert [(event["type"], event["time"]) for event in match.events] == [("spotted", 0.1), ("lost", 3.2)]


@pytest.mark.parametrize("senses, kept", [({}, 2), ({"forget_after": 1}, 1), ({"forget_after": 0}, 0)])
def test_an_unseen_target_gives_way_to_a_seen_enemy_after_a_moment(prowl, senses, kept):
    match = watcher(prowl, senses)
    player = match.target((2, 0))
    match.target((9, 0), id="q")
    match.step()
    player["hidden"] = True
    assert all(decision["target"] == "p" for decision in match.run(kept))
    match.step()
    assert [(event["type"], event["target"]) for event in match.reply["events"]] == [("lost", "p"), ("spotted", "q")]


def test_an_unseen_target_is_where_it_was_last_seen(prowl):
    match = watcher(prowl, {}, prowl.store("maps", "wall", WALL), {"do": "chase", "stop_at": 0})
    player = match.target((3, 0))
    match.step()
    match.move(player, (6, 0))
    match.run(2)
    assert match.where() == (3, 0)


def test_without_automatic_a_dead_target_still_exists(prowl):
    brain = rules({"name": "mourn", "when": "target.exists and not target.alive", "do": "idle"},
                  {"name": "watch", "when": "target.exists", "do": "idle"}, {"do": "select_target"})
    match = watcher(prowl, {"forget_after": 0}, brain=brain, targeting={"automatic": False})
    player = match.target((3, 0))
    assert match.step()["state"] == "watch"
    player["hidden"] = True
    assert match.run(1)[-1]["state"] == "watch"
    player["hp"] = -5
    assert (match.step()["state"], match.decisions["m"]["target"]) == ("mourn", "p")


def test_a_forced_target_is_known_unseen(prowl):
    match = watcher(prowl, {}, brain={"do": "chase"})
    match.snapshot["agents"][0]["target"] = "p"
    match.target((1, 0), id="near")
    player = match.target((0, 100), hidden=True)
    assert match.step()["velocity"] == {"x": 0, "y": 5, "z": 0}
    match.move(player, (-100, 0.5))
    assert match.step()["velocity"] == {"x": -5, "y": 0, "z": 0}
    assert len(match.happened("spotted")) == 1


def test_lose_sight_is_the_range_for_the_current_target_alone(prowl):
    brain = rules({"when": "self.hp < 50", "do": "drop_target"}, {"do": "select_target"},
                  {"name": "sees", "when": "target.visible", "do": "idle"})
    cases = [(20, 18, 100, ("p", "sees")), (20, 18, 10, ("", "")), (3, 8, 100, ("p", ""))]
    for lose_sight, place, hp, outcome in cases:
        match = watcher(prowl, {"lose_sight": lose_sight}, brain=brain, targeting={"automatic": False})
        player = match.target((8, 0))
        match.step()
        match.move(player, (place, 0))
        match.snapshot["agents"][0]["hp"] = hp
        assert (match.step()["target"], match.decisions["m"]["state"]) == outcome


@pytest.mark.parametrize("rows", [(".#.", "#..", "..."), ("..#.", "#...", "..#."), (".#..", "....", ".#..")])
@pytest.mark.parametrize("mirrored", [False, True])
def test_a_line_that_grazes_walls_is_found_past_a_crowd_behind_them(prowl, rows, mirrored):
    size = len(rows[0])
    prowl.store("maps", "slit", grid(*[row[::-1] if mirrored else row for row in rows], origin={"x": -0.5, "y": -0.5}))
    places = [(x / 2, y / 2) for x in range(-1, 2 * size) for y in range(-1, 6)]
    pairs = [(a, b) for a in places for b in places if math.dist(a, b) > 2]
    prowl.store("monsters", "watcher", monster({"do": "idle"}))
    wall = ((size - 1 - rows[0].index("#")) if mirrored else rows[0].index("#"), 0)
    # Each pair is at a height of its own, with decoys in a wall that are nearer than its target.
    agents, targets = [], []
    for number, (eye, seen) in enumerate(pairs):
        height = {"z": 20 * number}
        agents.append({"id": f"m{number}", "monster": "watcher", "position": {**vector(eye), **height}})
        targets.append({"id": f"p{number}", "position": {**vector(seen), "z": 20 * number + 5}})
        targets += [{"id": f"d{number}.{i}", "position": {**vector(wall), **height}} for i in range(20)]
    reply = prowl.tick({"map": "slit", "dt": 0.1, "agents": agents, "targets": targets})
    assert [bool(decision["target"]) for decision in reply["agents"]] == prowl.sight("slit", pairs)


def test_crowds_either_side_of_a_stepped_wall_stay_far_inside_the_work_budget(prowl):
    """Looking at each enemy in turn would take over 2.5e8 steps, and be refused."""
    rng = random.Random(1)
    prowl.store("maps", "steps", grid(*["." * row + "##" + "." * (28 - row) for row in range(29)]))
    prowl.store("monsters", "watcher", monster({"do": "idle"}, senses={"sight": 50}))
    places = [(rng.uniform(0, 30), rng.uniform(0, 29)) for _ in range(15000)]
    agents = [{"id": f"m{x}", "monster": "watcher", "position": {"x": x, "y": y}, "team": str(x > y)}
              for x, y in places if not -1 <= x - y <= 2]
    assert prowl.tick({"map": "steps", "dt": 0.1, "agents": agents})["events"] == []


@pytest.mark.parametrize("seed", range(6))
def test_the_index_finds_what_looking_at_everyone_finds(prowl, seed):
    rng = random.Random(seed)
    prowl.store("maps", "field", grid(*["".join(rng.choices(".#~", [20, 2, 1], k=30)) for _ in range(30)]))
    fov = [360, 100, 250][seed % 3]
    prowl.store("monsters", "watcher", monster({"do": "idle"}, senses={"fov": fov, "near": 1.5, "sight": 8}))
    agents = [{"id": f"a{rng.random()}", "monster": "watcher", "team": rng.choice("abbbbbbc"),
               "hidden": rng.random() < 0.2, "facing": {"x": rng.uniform(-1, 1), "y": rng.uniform(-1, 1)},
               "position": {"x": rng.randint(0, 60) / 2, "y": rng.randint(0, 60) / 2, "z": rng.randint(0, 2)}}
              for _ in range(250)]

    def distance(a, b):
        return round(math.dist(a["position"].values(), b["position"].values()), 9)

    def notices(a, b):
        x, y = (b["position"][axis] - a["position"][axis] for axis in "xy")
        off = math.remainder(math.atan2(y, x) - math.atan2(a["facing"]["y"], a["facing"]["x"]), math.tau)
        in_cone = abs(math.degrees(off)) <= fov / 2 or x == y == 0 or distance(a, b) <= 1.5
        return a["team"] != b["team"] and not b["hidden"] and distance(a, b) <= 8 and in_cone

    pairs = [(a, b) for a in agents for b in agents if notices(a, b)]
    queries = [{"from": a["position"], "to": b["position"]} for a, b in pairs]
    visible = prowl.post("/v1/maps/field/sight", {"queries": queries}).json["visible"]
    seen = [pair for pair, is_visible in zip(pairs, visible) if is_visible]
    nearest = [min([(distance(a, b), b["id"]) for a, b in seen if a is agent], default=(0, ""))[1] for agent in agents]
    reply = prowl.tick({"map": "field", "dt": 0.1, "agents": agents})
    assert [decision["target"] for decision in reply["agents"]] == nearest
    assert sum(map(bool, nearest)) == approx(175, abs=70)
