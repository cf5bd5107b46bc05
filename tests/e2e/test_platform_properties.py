"""Platformers on random levels, and on a real one, against a brute-force reference."""

import json
import math
import os
import random
import shutil
from pathlib import Path

import pytest
from match import Match, idle, path, sequence
from service import run_prowl
from side_views import GRAVITY, Level, fit_arc, flights, hopper, match_on, middle, random_level

SEEDS = range(int(os.environ.get("PROWL_TEST_SEEDS", 6)))
ARCADE = Path(os.environ.get("PROWL_TEST_DATA", "absent")) / "tiled/arcade/map_with_ladders.json"


def random_trial(seed):
    rng = random.Random(seed)
    level = random_level(rng)
    radius = rng.choice([0.3, 0.4, 0.45])
    limits = {"jump_height": rng.choice([1.5, 2, 3.2]), "jump_distance": rng.choice([2, 4, 5.5])}
    return rng, level, radius, limits


def hunt(match, seconds=30):
    """Plays until the player is hit or the agent stands, and returns the decisions."""
    decisions = []
    while not match.happened("damage") and match.time < seconds:
        decisions.append(match.step())
        if len(decisions) > 3 and not any(decision["speed"] or "skill" in decision for decision in decisions[-3:]):
            break
    return decisions


def check_arcs(level, decisions, dt, radius, jump_height, jump_distance):
    """Returns how many arcs were judged."""
    arcs = [(kind, samples) for kind, samples in flights(decisions) if len(samples) >= 3]
    for kind, samples in arcs:
        at, apex = fit_arc(samples)
        assert all(math.dist(at(progress), place) < 1e-5 for progress, *place in samples)
        heights = [y for _, _, y in samples]
        assert heights[0] - 2 * heights[1] + heights[2] == pytest.approx(-GRAVITY * dt * dt, abs=1e-6)
        assert abs(at(1)[0] - at(0)[0]) <= jump_distance + 1e-4
        assert apex - at(0)[1] <= (jump_height if kind == "jump" else 0) + 1e-4
        assert min(level.room(*at(step / 100)) for step in range(101)) >= radius * 0.999
        for x, y in (at(0), at(1)):
            row = round(y - radius) - 1
            assert level.room(x, y, "H") <= radius + 1e-4 or (
                y - radius == pytest.approx(row + 1, abs=1e-4)
                and any(level.holds_up(math.floor(x + side * (radius + 1e-4)), row) for side in (-1, 0, 1)))
    return len(arcs)


@pytest.mark.parametrize("seed", SEEDS)
def test_arcs_are_clear_and_within_the_limits_and_reach_all_that_brute_force_does(prowl, seed):
    rng, level, radius, limits = random_trial(seed)
    platforms, arcs = level.platforms(), 0
    start = rng.choice(platforms[len(platforms) // 2:])
    reachable = level.reachable(start, radius, *limits.values())
    first = match_on(prowl, level, hopper(radius=radius, **limits), middle(start, radius))
    for goal in platforms:
        match = Match(prowl, "side", dt=0.06)
        match.agent(first.me["monster"], middle(start, radius))
        match.target(middle(goal, radius), radius=radius)
        arcs += check_arcs(level, hunt(match), 0.06, radius, **limits)
        assert min(level.room(*point) for point in match.trails["m"]) >= radius * 0.999
        assert match.happened("damage") or goal not in reachable, (start, goal)
    assert arcs > 0 or len(reachable) < 3


def tour(prowl, seed, dt, up=1):
    rng, level, radius, limits = random_trial(seed)
    points = [(x, up * y) for x, y in (middle(platform, radius) for platform in rng.choices(level.platforms(), k=5))]
    match = match_on(prowl, level, hopper({"do": "patrol"}, radius, **limits), points[0], dt, up=up)
    match.me["path"] = prowl.store("paths", "tour", {"points": [{"x": x, "y": y} for x, y in points], "arrive": 0.1})
    places = []
    for _ in range(12):
        match.run(1)
        places.append((match.where()[0], up * match.where()[1]))
    return places


@pytest.mark.parametrize("seed", SEEDS)
def test_pace_does_not_depend_on_dt(prowl, seed):
    fine = tour(prowl, seed, 0.025)
    for dt in (0.2, 1):
        assert max(map(math.dist, fine, tour(prowl, seed, dt))) < 1e-3


@pytest.mark.parametrize("seed", SEEDS)
def test_the_order_of_agents_changes_nothing(prowl, seed):
    rng, level, radius, limits = random_trial(seed)
    platforms = level.platforms()
    match = match_on(prowl, level, hopper(radius=radius, **limits), middle(platforms[0], radius))
    for number in range(11):
        match.agent("jumper", middle(rng.choice(platforms), radius), id=f"m{number}")
    match.target((0, 0))
    for tick in range(120):
        if tick % 40 == 0:
            match.move(match.player, middle(rng.choice(platforms), 0.5))
        shuffled = prowl.tick({**match.snapshot, "agents": rng.sample(match.snapshot["agents"], 12)})
        match.step()
        assert {agent["id"]: agent for agent in shuffled["agents"]} == match.decisions
        assert shuffled["events"] == match.reply["events"]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_agent_of_a_crowd_waits_for_ever(prowl, seed):
    """Each crosses the level to a goal of its own, in the way of the others, and leaves once it is there."""
    rng, level, radius, limits = random_trial(seed)
    platforms = level.platforms()
    prowl.store("maps", "side", level.document())
    prowl.store("monsters", "jumper", hopper(sequence({"do": "patrol"}, idle("done")), radius, **limits))
    paths = [prowl.store("paths", f"goal{number}", path([middle(platform, radius)], mode="once"))
             for number, platform in enumerate(rng.sample(platforms, 4))]
    match = Match(prowl, "side")
    for number in range(30):
        match.agent("jumper", middle(rng.choice(platforms), radius), id=f"m{number}", path=rng.choice(paths))
    while match.snapshot["agents"]:
        match.step()
        match.snapshot["agents"] = [agent for agent in match.snapshot["agents"]
                                    if match.decisions[agent["id"]]["state"] != "done"]
        assert match.time < 40


@pytest.mark.parametrize("seed", SEEDS)
def test_posted_obstacles_are_the_same_ground_as_a_maps_walls(prowl, seed):
    rng, level, radius, limits = random_trial(seed)
    solid = [(x, y) for y in range(level.height) for x in range(level.width) if level.cell(x, y) == "#"]
    posted = rng.sample(solid, 4)
    bare = Level("\n".join("".join("." if (x, y) in posted else kind for x, kind in enumerate(level.rows[y]))
                           for y in reversed(range(level.height))))
    boxes = [{"points": [{"x": x + dx, "y": y + dy} for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1))]} for x, y in posted]
    prowl.store("monsters", "asker", hopper({"do": "idle", "name": "yes", "when": "target.reachable"}, radius,
                                            skills=[], **limits))
    starts = [{"id": f"m{number}", "monster": "asker", "position": dict(zip("xy", middle(platform, radius)))}
              for number, platform in enumerate(level.platforms())]
    prowl.store("maps", "whole", level.document())
    prowl.store("maps", "bare", bare.document())
    for goal in starts:
        snapshot = {"dt": 0.1, "agents": starts, "targets": [{"id": "p", "position": goal["position"]}]}
        replies = [prowl.tick({**snapshot, **fields})
                   for fields in ({"map": "whole"}, {"map": "bare", "obstacles": boxes})]
        whole, carved = ([agent.get("state") for agent in reply["agents"]] for reply in replies)
        assert whole == carved and "yes" in whole


def arcade_level():
    tiled = json.loads(ARCADE.read_text())
    layers = {layer["name"]: layer.get("data") for layer in tiled["layers"]}
    cells = "".join("#" if wall else "H" if ladder else "."
                    for wall, ladder in zip(layers["Platforms"], layers["Ladders"]))
    return Level("\n".join(cells[start:start + tiled["width"]] for start in range(0, len(cells), tiled["width"])))


@pytest.mark.skipif(not ARCADE.exists(), reason="needs the shared data")
@pytest.mark.parametrize("height, distance, count", [(0.5, 4, 1), (2.5, 4.5, 6), (2.5, 5.5, 7), (3.2, 4.5, 10)])
def test_a_hopper_reaches_every_platform_that_it_can_jump_to_in_the_arcade_level(prowl, height, distance, count):
    level = arcade_level()
    prowl.put("/v1/maps/arcade?format=tiled&walls=Platforms&scale=0.0078125", ARCADE.read_bytes()).expect(200, 201)
    prowl.store("monsters", "jumper", hopper(jump_height=height, jump_distance=distance))
    start = level.platforms()[0]
    reachable = level.reachable(start, 0.4, height, distance)
    reached = []
    for goal in level.platforms():
        match = Match(prowl, "arcade", dt=0.1)
        match.agent("jumper", (middle(start)[0], level.height - middle(start)[1]))
        match.target((middle(goal)[0], level.height - middle(goal)[1]), radius=0.4)
        hunt(match)
        if match.happened("damage"):
            reached.append(goal)
    assert set(reached) == set(reachable) and len(reached) == count


@pytest.mark.skipif(not ARCADE.exists(), reason="needs the shared data")
@pytest.mark.parametrize("height, tops", [(0, {1, 5}), (3.2, {1, 5, 7, 10, 15, 16})])
def test_with_its_true_slopes_a_hopper_walks_up_the_arcade_levels_hill(prowl, tmp_path, height, tops):
    for file in ARCADE.parent.iterdir():
        shutil.copyfile(file, tmp_path / file.name)
    parameters = {"walls": "Platforms", "shapes": "Platforms", "scale": 1 / 128}
    (tmp_path / f"{ARCADE.name}.params").write_text(json.dumps(parameters))
    assert run_prowl("import", tmp_path / ARCADE.name, "--url", prowl.url).returncode == 0
    prowl.store("monsters", "jumper", hopper(jump_height=height, jump_distance=4.5))
    level, reached = arcade_level(), set()
    for goal in level.platforms():
        match = Match(prowl, ARCADE.stem)
        match.agent("jumper", (1, level.height - 1.4))
        match.target((middle(goal)[0], level.height - middle(goal)[1]), radius=0.4)
        hunt(match)
        if match.happened("damage"):
            reached.add(goal[2])
    assert reached == tops | {2, 3, 4}
