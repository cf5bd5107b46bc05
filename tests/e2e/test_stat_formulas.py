"""The numbers of `senses` and `movement` may be expressions."""

import pytest
from match import Match, box, degrees, idle, monster, node, obstacles, outline, rules, variables
from pytest import approx
from side_views import hopper, kind_of, match_on

MARCH = node("move_to", position={"x": 100})
WATCH = rules(idle("sees", when="enemy.visible"), idle("blind"))
ISLANDS = obstacles(box(0, -1, 10, 0), box(13, -1, 25, 0))
ACROSS = node("move_to", position={"x": 20, "y": 0.4})


def test_speed_follows_hp_and_effects(prowl):
    match = Match.of_brain(prowl, MARCH, movement={"speed": "1 + 4 * self.hp_ratio"})
    assert match.step()["speed"] == 5
    match.me["hp"] = 50
    assert match.step()["speed"] == 3
    match.afflict(match.me, "chill", 9, speed=0.5)
    assert match.step()["speed"] == 1.5


def test_movement_reads_what_is_sensed_on_this_tick(prowl):
    match = Match.of_brain(prowl, MARCH, movement={"speed": "1 + target.visible + 2 * enemy.count"})
    assert match.step()["speed"] == 1
    match.target((0, 5))
    assert match.step()["speed"] == 4


def test_a_value_out_of_range_is_clamped(prowl):
    assert Match.of_brain(prowl, MARCH, movement={"speed": "-self.hp"}).step()["speed"] == 0


def test_turn_rate(prowl):
    match = Match.of_brain(prowl, node("face_target"), movement={"turn_rate": "self.hp"})
    match.target((0, 5))
    assert degrees(match.run(0.5)[-1]["facing"]) == approx(50, abs=0.01)


def test_sight_follows_a_shared_variable_and_lose_sight_follows_sight(prowl):
    match = Match.of_brain(prowl, WATCH, senses={"sight": "20 - 15 * global.night"})
    match.target((15, 0))
    assert match.states(2) == ["sees"] * 2
    match.snapshot["variables"] = variables(night=1)
    assert match.states(1) == ["blind"]


def test_senses_read_the_target_as_last_known(prowl):
    match = Match.of_brain(prowl, WATCH, senses={"fov": "60 + 300 * (target.visible and target.alive)"})
    match.target((-5, 0))
    assert match.states(1) == ["blind"]
    match.move(match.player, (5, 0))
    assert match.states(1) == ["sees"]
    match.move(match.player, (-5, 0))
    assert match.states(1) == ["sees"]


def test_a_duration_may_be_an_expression(prowl):
    match = Match.of_brain(prowl, idle("rest"), senses={"forget_after": "self.hp / 100"})
    match.target((5, 0))
    match.step()
    match.player["hidden"] = True
    match.until(lambda decision: not decision["target"])
    assert match.time == approx(1.2, abs=0.11)


def test_a_flyer_changes_its_altitude(prowl):
    match = Match.of_brain(prowl, idle("rest"), movement={"mode": "fly", "altitude": "1 + var.high * 5"})
    assert match.run(1)[-1]["position"]["z"] == 1
    match.set(high=1)
    assert match.run(2)[-1]["position"]["z"] == 6


def test_on_a_flat_map_an_area_reaches_a_flyer_whatever_its_altitude(prowl):
    quake = {"name": "quake", "type": "area", "range": 20, "radius": 1, "damage": 5, "windup": 2, "cooldown": 99}
    match = Match.of_brain(prowl, node("use_skill", skill="quake", on="self"), skills=[quake])
    bat = monster(idle("rest"), movement={"mode": "fly", "altitude": "self.hp / 10"})
    match.agent(prowl.store("monsters", "high-bat", bat), (0.9, 0), "bat", team="bats")
    match.run(2.1)
    assert match.body("bat")["position"]["z"] > 9 and match.body("bat")["hp"] == 95


def test_each_platformer_jumps_as_far_as_its_own_expression_allows(prowl):
    match = match_on(prowl, ISLANDS, hopper(ACROSS, jump_distance="5 * self.hp_ratio"), (8, 0.4))
    match.agent(match.me["monster"], (2, 0.4), "lame", hp=20)
    match.run(5)
    assert match.where()[0] > 19 and match.where("lame")[0] < 10.5 and match.where("lame")[1] == approx(0.4)


def test_gravity_may_change_in_mid_air(prowl, dt):
    match = match_on(prowl, ISLANDS, hopper(ACROSS, gravity="2 + 98 * var.heavy"), (8, 0.4), dt)
    match.until(lambda decision: kind_of(decision) == "jump" and decision["link"]["progress"] > 0.2)
    match.set(heavy=1)
    match.run(3)
    assert match.where()[0] > 19 and match.where()[1] == approx(0.4)


def test_a_fall_follows_the_gravity(prowl, dt):
    match = match_on(prowl, ISLANDS, hopper(idle("rest"), gravity="self.hp / 10"), (5, 20.4), dt)
    match.run(0.6)
    assert match.where() == approx((5, 20.4 - 5 * 0.36), abs=1e-3)


def test_each_agent_routes_by_its_own_costs(prowl):
    fire = {"kind": "fire", "points": outline(box(5, -3, 15, 3))}
    level = obstacles(bounds=outline(box(-5, -10, 25, 10)), areas=[fire])
    match = Match.of_brain(prowl, node("move_to", position={"x": 20}), 0.1, prowl.store("maps", "burning", level),
                           movement={"avoid": False, "costs": {"fire": "1 + 20 * (self.hp < 50)", "ash": 2}})
    match.agent("thinker", (0, 0), "hurt", hp=10)
    match.run(6)
    assert max(abs(y) for _, y in match.trails["m"]) == 0 and max(abs(y) for _, y in match.trails["hurt"]) > 2.9
    assert match.where()[0] > 19 and match.where("hurt")[0] > 19


def test_an_expression_of_params_is_as_good_as_its_number(prowl):
    trails = []
    for height in (1.37, "leap"):
        document = {**hopper(ACROSS, jump_height=height), "params": {"leap": 1.37}}
        match = match_on(prowl, obstacles(box(0, -1, 10, 0), box(10, -1, 25, 1.3)), document, (8, 0.4))
        match.run(3)
        trails.append(match.trails["m"])
    assert trails[0] == trails[1] and trails[0][-1][0] > 15


@pytest.mark.parametrize("fields, pointer, code", [
    ({"senses": {"sight": "10 + enemy.count"}}, "/senses/sight", "misplaced"),
    ({"senses": {"hearing": "slf.hp"}}, "/senses/hearing", "unknown_name"),
    ({"movement": {"speed": "1 +"}}, "/movement/speed", "bad_expression"),
    ({"movement": {"altitude": "self.hp"}}, "/movement/altitude", "misplaced"),
    ({"movement": {"costs": {"mud": "wet"}}}, "/movement/costs/mud", "unknown_name"),
])
def test_mistakes_are_refused(prowl, fields, pointer, code):
    [error] = prowl.put("/v1/monsters/wrong", monster(idle("rest"), **fields)).errors()
    assert (error["pointer"], error["code"]) == (pointer, code)
