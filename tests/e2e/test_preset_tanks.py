"""The sentry tank and the battle tank, figure by figure."""

import math

import pytest
from geometry import Floor, floor_of_map
from match import Match, box, degrees, obstacles, stretches, swing
from pytest import approx
from service import ground

LOOP = [(37.6, 0), (40.9, 39), (13.4, 39), (13.4, 21), (0, 0), (-20, 0.3), (-20, 32.9), (-37.5, 40.3), (-37.5, 10.4),
        (-40.9, -25.7), (-15.2, -37.6), (18.8, -37.6), (39.1, -18.1)]


def sentry(prowl, dt, distance):
    match = Match.of_encounter(prowl, "sentry-tank", dt)
    match.move(match.player, (0, distance))
    return match


@pytest.mark.parametrize("start, distance, state", [
    (900, 300, "patrol"), (900, 299.9, "chase"), (900, 200, "chase"), (900, 199.9, "attack"),
    (250, 300, "patrol"), (250, 301, "patrol"), (250, 299.9, "chase"), (250, 200, "chase"), (250, 199.9, "attack"),
    (100, 300, "patrol"), (100, 299.9, "chase"), (100, 200, "chase"), (100, 199.9, "attack")])
def test_a_sentrys_transitions(prowl, dt, start, distance, state):
    match = sentry(prowl, dt, start)
    assert match.step()["state"] == {900: "patrol", 250: "chase", 100: "attack"}[start]
    match.move(match.player, match.beside((-distance, 0)))
    assert match.step()["state"] == state


def test_a_sentrys_transitions_have_their_names(prowl):
    states = prowl.get("/v1/monsters/sentry-tank").json["brain"]["children"]
    assert {state["name"]: {way["name"]: way["to"] for way in state["transitions"]} for state in states} == {
        "patrol": {"reach-player": "attack", "saw-player": "chase"},
        "chase": {"reach-player": "attack", "lost-player": "patrol"},
        "attack": {"lost-player": "patrol", "saw-player": "chase"}}


def test_a_sentry_drives_forward_to_its_posts_in_any_order(prowl, dt):
    match = Match.of_encounter(prowl, "sentry-tank", dt)
    match.player["hidden"] = True
    route = prowl.get(f"/v1/paths/{match.me['path']}").json
    posts = [ground(point, "xz") for point in route["points"]]
    assert (len(posts), route["mode"], route["arrive"]) == (4, "random", 100)
    decisions = match.run(90)
    assert 99.9 < max(decision["speed"] for decision in decisions) <= 100
    for decision in decisions:
        if decision["speed"] > 0.1:
            assert swing(degrees(decision["velocity"], "xz"), degrees(decision["facing"], "xz")) < 1e-3
    near = [post for point in match.trails[match.me["id"]] for post in posts if math.dist(point, post) <= 100 + 30 * dt]
    visits = [post for post, before in zip(near, [None] + near) if post != before]
    assert len(visits) > 8 and len(set(zip(visits, visits[1:]))) > 4


def test_a_sentry_turns_with_an_ease_of_one_and_drives_at_its_target(prowl, dt):
    match = sentry(prowl, dt, 299)
    first = match.step()
    assert (first["turn"], degrees(first["facing"], "xz")) == (-90, approx(90 * (1 - math.exp(-dt))))
    match.until_state("attack", 5)
    assert 170 < match.distance() < 200


def test_a_sentry_stands_turns_its_turret_and_shells_every_two_seconds(prowl, dt):
    match = sentry(prowl, dt, 150)
    del match.player["hp"]
    decisions = match.run(6.6)
    assert stretches(decisions) == ["attack"] and match.where() == (0, 0)
    assert stretches(decisions, "facing") == [{"x": 1, "y": 0, "z": 0}]
    assert degrees(decisions[round(0.6 / dt) - 1]["aim"], "xz") == approx(90 * (1 - math.exp(-0.6)), abs=1e-3)
    aimed = match.tick_of(math.log(90 / 10))
    assert match.times_of("fire") == approx([aimed, aimed + 2, aimed + 4], abs=dt)
    assert {hit["amount"] for hit in match.happened("damage")} == {50}


def test_a_sentry_senses_through_walls_and_dies_of_two_hits(prowl, dt):
    match = Match(prowl, prowl.store("maps", "rampart", obstacles(box(-60, -500, -50, 500), plane="xz")), dt, "xz")
    match.agent("sentry-tank", hp=Match.of_encounter(prowl, "sentry-tank").me["hp"])
    match.target((-150, 0))
    match.hurt(match.me, 50, "p")
    assert match.step()["state"] == "attack"
    match.hurt(match.me, 50, "p")
    assert stretches(match.run(3), "action") == ["dead"]
    assert (match.times_of("died"), match.times_of("despawn")) == ([approx(2 * dt)], [approx(dt + 1.5)])


def test_the_arena(prowl):
    floor = Floor(floor_of_map(prowl.get("/v1/maps/tank-arena").json))
    route = prowl.get("/v1/paths/tank-arena-loop").json
    assert [ground(point, "xz") for point in route["points"]] == LOOP
    assert (route["mode"], route["start"], route["arrive"]) == ("loop", "random", 0.5)
    assert floor.area.bounds == (-50, -50, 50, 50) and floor.area.buffer(-1).geom_type == "Polygon"
    assert floor.clearance(LOOP + LOOP[:1]) > 2
    starts = set()
    for seed in range(20):
        match = Match.of_encounter(prowl, "battle-tank", seed=seed)
        assert [(agent["hp"], agent["path"]) for agent in match.snapshot["agents"]] == [(100, "tank-arena-loop")] * 6
        starts |= {trail[0] for trail in match.trails.values()}
        match.step()
        assert match.events == [], "the player starts out of sight"
    assert len(starts) == 120


def test_battle_tanks_drive_the_loop_in_order_from_random_points(prowl, dt):
    match = Match.of_encounter(prowl, "battle-tank", dt)
    match.player["hidden"] = True
    floor = Floor(floor_of_map(prowl.get("/v1/maps/tank-arena").json))
    decisions = match.run(66)
    assert stretches(decisions) == ["patrol"] and max(decision["speed"] for decision in decisions) == approx(3.5)
    firsts = set()
    for trail in match.trails.values():
        assert floor.clearance(trail) >= 1 - 1e-6
        visits = list(dict.fromkeys(i for at in trail for i, point in enumerate(LOOP) if math.dist(at, point) < 0.501))
        assert len(visits) >= 4 and visits == [(visits[0] + i) % 13 for i in range(len(visits))]
        firsts.add(visits[0])
    assert len(firsts) > 2


def battle_tank(prowl, dt, player, *walls):
    match = Match(prowl, prowl.store("maps", "range", obstacles(*walls, plane="xz")), dt, "xz")
    match.agent("battle-tank", path="tank-arena-loop")
    match.target(player, radius=1)
    return match


@pytest.mark.parametrize("place, state", [((-30, 0), "chase"), ((-30.1, 0), "patrol"), ((0, 10), "patrol")])
def test_a_battle_tank_sees_all_round_to_thirty_but_not_through_walls(prowl, dt, place, state):
    assert battle_tank(prowl, dt, place, box(-2, 4, 2, 5)).step()["state"] == state


def test_a_battle_tank_fires_once_a_second_on_the_move(prowl, dt):
    match = battle_tank(prowl, dt, (25, 0))
    while match.distance() >= 20:
        assert (match.step()["action"], match.decisions["m"]["state"]) == ("chase", "chase")
    began = match.time
    shot = match.until(lambda _: match.happened("fire"))
    assert match.happened("fire")[0]["position"]["x"] == approx(shot["position"]["x"] + 1.5)
    shell, = match.reply["projectiles"]
    assert (shell["velocity"]["x"], shell["splash"], shell["damage"], shell["falloff"]) == (20, 3, 100, "inverse")
    assert {(decision["state"], decision["speed"]) for decision in match.run(3.3)} == {("chase", 3.5)}
    assert match.times_of("fire") == [match.tick_of(began + 0.25 + second) for second in range(4)]


def test_a_shell_does_a_hundred_over_the_distance_and_spares_tanks(prowl, dt):
    match = battle_tank(prowl, dt, (10, 0))
    match.target((6, 0), id="ally", team="monsters")
    match.target((9, 2), id="near", hidden=True)
    match.target((9, -3.1), id="clear", hidden=True)
    match.until(lambda _: match.happened("impact"))
    impact = match.happened("impact")[0]["position"]
    distance = math.dist((impact["x"], impact["z"]), (9, 2))
    assert distance == approx(2, abs=0.05)
    assert [(hit["target"], hit["amount"]) for hit in match.happened("damage")] == [("near", approx(100 / distance)),
                                                                                    ("p", 100)]


def test_a_battle_tank_drives_round_a_lake_to_its_target(prowl, dt):
    match = battle_tank(prowl, dt, (20, 0))
    lake = obstacles(box(5, -8, 12, 6), plane="xz")
    lake["obstacles"][0]["see_through"] = True
    prowl.store("maps", "range", lake)
    assert stretches(match.run(9)) == ["chase"]
    assert match.distance() == approx(2, abs=0.01) and Floor(floor_of_map(lake)).clearance(match.trails["m"]) > 0.999


def test_a_battle_tank_searches_where_it_lost_sight_then_patrols(prowl, dt):
    match = battle_tank(prowl, dt, (21, 0), box(10, 4, 40, 5))
    match.step()
    match.move(match.player, (25, 6))
    search = [match.step()]
    while search[-1]["state"] == "search":
        arrived = match.where()
        search.append(match.step())
    assert stretches(search) == ["search", "patrol"] and arrived == approx((20.5, 0), abs=0.01)
    assert match.time - dt == match.tick_of(20.5 / 3.5 + 2)


def test_battle_tanks_stand_while_paused_and_despawn_on_death(prowl, dt):
    match = Match.of_encounter(prowl, "battle-tank", dt)
    match.move(match.player, (0, 0))
    match.until(lambda _: match.player["hp"] <= 0)
    match.snapshot["paused"] = True
    before, events = dict(match.decisions), len(match.events)
    match.run(0.9)
    for name, decision in match.decisions.items():
        assert (decision["speed"], decision["position"], decision["action"], decision["memory"]) == (
            0, before[name]["position"], before[name]["action"], before[name]["memory"])
    assert len(match.events) == events
    match.snapshot["paused"] = False
    match.me["hp"] = 0
    match.step()
    assert match.times_of("died") == match.times_of("despawn") == [match.time]
