"""The presets and the obvious brains, played by someone who looks for a way to cheat them."""

import math
from itertools import count, cycle

import pytest
from fights import (FIGHTERS, OBVIOUS, changes, flapping, has_struck, place_of, play, reversals, scale_of, stored,
                    walk)
from levels import block, obj, query
from match import Match, box, gun, idle, melee, node, obstacles, path, rules, sequence, stretches, use
from navmeshes import navmesh, slab
from pytest import approx

# Its speed in a fight, how far it notices a player, and how far it attacks.
FIGURES = {"grunt": (8, 10, 2), "sentry-tank": (100, 300, 200), "stalker": (5, 10, 1), "watchman": (3.5, 15, 1),
           "battle-tank": (3.5, 30, 20), "charger": (3, 15, 1.5), "guard-robot": (5, 10, 10), "biter": (5, 10, 1.5),
           "archer": (5, 10, 8), "kiter": (5, 10, 8)}
SHOOTERS = ["sentry-tank", "battle-tank", "guard-robot", "archer", "kiter"]
ROAMERS = [name for name in FIGHTERS if name != "grunt"]


def duel(prowl, name, at, dt=0.05, walls=(), glass=(), **fields):
    """The monster is at the origin, and its path leads along +x. Walls and glass are at the monster's scale."""
    scale = scale_of(name)
    level = obstacles(*[box(*[scale * side for side in wall]) for wall in [*walls, *glass]])
    for obstacle in level["obstacles"][len(walls):]:
        obstacle["see_through"] = True
    match = Match(prowl, prowl.store("maps", "cheated", level), dt)
    match.agent(stored(prowl, name), path=prowl.store("paths", "far-east", path([(999 * scale, 0)])), hp=1e6)
    match.target(at, radius=0.5 * scale, **fields)
    return match


def moving(match, place_at):
    for _ in count():
        match.move(match.player, place_at(match.time))
        yield


def calmly(match, seconds, *players):
    decisions = play(match, seconds, *players)
    assert [flapping(own, match.snapshot["dt"]) for own in decisions] == [{}] * len(decisions)
    return decisions[0]


def test_a_robot_fires_at_a_noisy_player_who_walks_away(prowl, dt):
    match = Match(prowl, "open-xz", dt, "xz")
    match.agent("guard-robot")
    match.target((9.5, 0), noise=1)
    assert stretches(calmly(match, 30, moving(match, lambda time: (9.5 + 3 * time, 0)))) == ["shoot"]
    assert len(match.happened("skill")) == len(match.happened("fire")) >= 20 and len(match.happened("damage")) >= 19


@pytest.mark.parametrize("pace", [0.1, 0.6, 0.95, 1.1])
@pytest.mark.parametrize("name", FIGHTERS)
def test_none_flaps_behind_a_player_who_walks_away_from_the_edge_of_a_range(prowl, name, pace):
    speed, *ranges = FIGURES[name]
    for start in [0.95 * edge for edge in ranges]:
        match = duel(prowl, name, (start, 0), 0.1, noise=1)
        calmly(match, 15, moving(match, lambda time: (start + pace * speed * time, 0)))
        assert pace > 0.1 or has_struck(match, name)
        assert pace > 0.6 or name not in SHOOTERS or len(match.happened("damage")) >= 5


@pytest.mark.parametrize("name", FIGHTERS)
def test_none_flaps_at_a_player_who_steps_in_and_out_of_a_range(prowl, name):
    for edge in FIGURES[name][1:]:
        match = duel(prowl, name, (0.99 * edge, 0))
        calmly(match, 9, moving(match, lambda time: match.beside((edge * (1 + 0.02 * math.sin(14 * time)), 0))))


@pytest.mark.parametrize("name", ROAMERS)
def test_none_is_confused_by_players_who_peek(prowl, name):
    scale = scale_of(name)
    match = duel(prowl, name, (8 * scale, 0), walls=[(6, 0.3, 6.5, 9)])
    calmly(match, 9, moving(match, lambda time: (8 * scale, scale * 0.75 * (1 - math.cos(12 * time)))))
    assert match.happened("fire") or has_struck(match, name)


@pytest.mark.parametrize("each", [3, 10])
@pytest.mark.parametrize("name", ROAMERS)
def test_none_is_torn_between_two_who_show_in_turn(prowl, name, each):
    match = duel(prowl, name, (8 * scale_of(name), 0))
    other = match.target((-8 * scale_of(name), 0), id="other", hidden=True)

    def take_turns():
        for tick in count(1):
            match.player["hidden"] = tick // each % 2 == 1
            other["hidden"] = not match.player["hidden"]
            yield
    assert stretches(calmly(match, 9, take_turns()), "target") == ["p"] and has_struck(match, name)


def test_sightings_count_each_time_that_the_target_comes_into_view(prowl):
    match = Match.of_brain(prowl, node("emit", event="e", amount="target.sightings"), senses={"forget_after": 0.25})
    player = match.target((5, 0))
    for hidden in [1, 0, 0, 1, 0, 1, 1, 1, 0]:
        player["hidden"] = bool(hidden)
        match.step()
    assert [event["amount"] for event in match.happened("custom")] == [0, 1, 1, 1, 2, 2, 2, 0, 1]


def test_a_debounce_lets_two_transitions_through_and_then_spaces_them(prowl, dt):
    def machine(**fields):
        return Match.of_brain(prowl, node("states", idle("a", transitions=[{"to": "b"}]),
                                          idle("b", transitions=[{"to": "a"}]), idle("c"),
                                          any_state=[{"when": "var.stop", "to": "c"}], **fields), dt)
    assert machine().states(4) == ["b", "a", "b", "a"]
    match = machine(debounce=0.6)
    assert [dt * (tick + 1) for tick in changes(match.run(2.1), "state")] == approx([dt, 0.6, 1.2, 1.8])
    match.set(stop=1)
    assert match.step()["state"] == "c"


def test_a_stalker_does_not_flap_between_a_runner_and_a_bystander(prowl, dt):
    match = duel(prowl, "stalker", (8, 0), dt)
    match.step()
    match.target((9, 8), id="bystander")
    assert stretches(calmly(match, 3, moving(match, lambda time: (8 + 6 * time, 0)))) == ["follow"]


@pytest.mark.parametrize("degrees_a_second", [15, 30, 60])
def test_a_sentry_fires_at_a_player_who_circles_it(prowl, dt, degrees_a_second):
    match = duel(prowl, "sentry-tank", (0, 150), dt)
    turn = math.radians(degrees_a_second)
    calmly(match, 18, moving(match, lambda time: (-150 * math.sin(turn * time), 150 * math.cos(turn * time))))
    assert len(match.happened("fire")) >= 4


@pytest.mark.parametrize("movement", [{"turn_ease": 1}, {"turn_ease": 1, "forward_only": True}, {"turn_rate": 20}])
@pytest.mark.parametrize("brain", [rules(use("gun", hold=True), node("face_target")),
                                   sequence(use("gun"), node("wait", seconds=0.5))])
def test_a_body_that_turns_slowly_fires_at_a_player_who_circles_it(prowl, brain, movement):
    match = Match.of_brain(prowl, brain, movement=movement, skills=[gun(windup=0.3, cooldown=0.5)])
    match.target((0, 6))
    play(match, 30, moving(match, lambda time: (-6 * math.sin(time), 6 * math.cos(time))))
    assert len(match.happened("fire")) >= 2


@pytest.mark.parametrize("speed", [0.2, 0.5, 0.9])
def test_a_chargers_swings_land_on_a_player_who_strolls_away(prowl, speed):
    match = duel(prowl, "charger", (3, 0))
    calmly(match, 15, moving(match, lambda time: (3 + speed * time, 0)))
    swings, hits = ([event for event in match.happened(kind) if event["name"] == "swing"]
                    for kind in ("skill", "damage"))
    assert len(hits) >= max(4, len(swings) - 3)


@pytest.mark.parametrize("approach", [node("chase"), node("chase", stop_at=2.9), node("keep_distance", max=2.9)])
def test_a_swing_with_no_cooldown_waits_until_it_will_land_on_a_walker(prowl, dt, approach):
    match = Match.of_brain(prowl, rules(use("hit", hold=True), approach), dt, skills=[melee(range=3, windup=0.6)])
    match.target((6, 0))
    play(match, 12, moving(match, lambda time: (6 + 1.5 * time, 0)))
    assert len(match.happened("damage")) >= max(8, len(match.happened("skill")) - 1)


@pytest.mark.parametrize("name", FIGHTERS)
def test_each_strikes_a_player_who_jumps_or_stands_inside_it(prowl, name):
    scale = scale_of(name)
    for away, jump in [(0, 0), (3, 1.5)]:
        match = duel(prowl, name, (away * scale, 0))
        jumper = moving(match, lambda time: (away * scale, 0, jump * scale * max(math.sin(8 * time), 0)))
        # Between its swings, a charger rests at each landing: two changes for each of the player's jumps.
        assert flapping(play(match, 6, jumper)[0], match.snapshot["dt"], 12 if name == "charger" else 9) == {}
        assert has_struck(match, name)


@pytest.mark.parametrize("name", ROAMERS)
def test_each_comes_for_a_sniper_who_is_out_of_its_sight(prowl, name):
    match = duel(prowl, name, (-40 * scale_of(name), 0), 0.1)
    calmly(match, 25, (tick % 20 or match.hurt(match.me, 1, "p") for tick in count()))
    assert has_struck(match, name)


@pytest.mark.parametrize("walls, glass", [([], [(3, -25, 3.3, 25)]),
                                          ([(3, 1, 3.3, 15), (3, -15, 3.3, -1)], [(3, -1, 3.3, 1)]),
                                          ([(3, 0.3, 3.3, 15), (3, -15, 3.3, -0.3)], [])],
                         ids=["lake", "window", "vent"])
@pytest.mark.parametrize("name", ROAMERS)
def test_none_forgets_a_player_while_it_goes_the_long_way_round(prowl, name, walls, glass):
    match = duel(prowl, name, (6 * scale_of(name), 0), 0.1, walls, glass)
    assert stretches(calmly(match, 25), "target") == ["p"] and has_struck(match, name)


def test_after_the_long_way_round_it_forgets_a_player_who_has_gone(prowl):
    match = duel(prowl, "biter", (6, 0), 0.1, [(3, 0.3, 3.3, 25), (3, -25, 3.3, -0.3)])
    match.run(3)
    match.player["hidden"] = True
    match.until(lambda decision: decision["target"] == "", 20)
    assert match.distance() < 1.1


def test_a_kiter_does_not_turn_back_at_each_peek(prowl):
    match = duel(prowl, "kiter", (4, 0))
    decisions = calmly(match, 9, (match.player.update(hidden=tick % 6 > 2) for tick in count()))
    assert reversals(decisions) == [] and len(match.happened("damage")) >= 7


def test_a_watchman_stands_at_a_cage_and_looks_for_five_seconds_for_a_player_who_hides(prowl, dt):
    match = duel(prowl, "watchman", (7, 0), dt, glass=[(4, -3, 10, 3)])
    assert stretches(match.run(6)) == ["seek"] and match.where() == approx((3.5, 0), abs=0.01)
    match.player["hidden"] = True
    match.until_state("patrol", 6)
    assert match.time == approx(11, abs=2 * dt)


@pytest.mark.parametrize("sort", ["navmesh", "level"])
@pytest.mark.parametrize("name", ["battle-tank", "guard-robot", "charger", *OBVIOUS])
def test_a_crate_is_no_refuge(prowl, name, sort):
    ring = [slab(-20, -20, 5, 20), slab(7, -20, 20, 20), slab(5, -20, 7, -1), slab(5, 1, 7, 20)]
    level = ((navmesh(ring),) if sort == "navmesh" else
             (obj([slab(-20, -20, 20, 20), *block(5.5, -0.5, 6.5, 0.5, 0.9)]), query("level-obj", cell=0.2)))
    match = Match(prowl, prowl.store("maps", f"crate-{sort}", *level), 0.1, "xz")
    match.agent(stored(prowl, name))
    match.target((5.8, 0, 0.9))
    calmly(match, 9)
    assert has_struck(match, name)


@pytest.mark.parametrize("name", [name for name in FIGHTERS if name not in OBVIOUS] + ["villager"])
def test_none_flaps_while_a_player_runs_rings_round_it_in_its_own_encounter(prowl, name):
    match = Match.of_encounter(prowl, name, 0.1)
    del match.player["hp"]
    match.player["noise"] = 1
    ring = 5 * scale_of(name)
    goals = (match.beside((ring * math.cos(turn), ring * math.sin(turn))) for turn in count())
    calmly(match, 40, walk(match, match.player, goals, 1.2 * FIGURES.get(name, [5])[0]))


def test_a_robot_is_not_torn_between_the_alarms_about_two_players(prowl):
    match = Match(prowl, dt=0.05)
    match.agent("guard-robot")
    for name, y in [("north", 40), ("south", -40)]:
        match.agent("guard-robot", (0, y), id=f"{name} guard")
        match.target((5, y), id=name)
    decisions = calmly(match, 4, *[walk(match, player, [(9, player["position"]["y"])], 1)
                                   for player in match.snapshot["targets"]])
    assert reversals(decisions) == [] and abs(match.where()[1]) > 19


def test_a_robot_turns_to_a_second_player_soon_after_the_first_hides(prowl, dt):
    match = duel(prowl, "guard-robot", (8, -1), dt)
    match.step()
    match.move(match.player, (-50, 50))
    match.target((14, 1), id="second")
    calmly(match, 3.6)
    assert {hit["target"] for hit in match.happened("damage")} == {"second"}


def test_robots_hunt_a_player_who_runs_into_the_vault_and_shuts_it(prowl, dt):
    match = Match.of_encounter(prowl, "guard-robot", dt)
    del match.player["hp"]
    guard = match.snapshot["agents"][2]
    match.move(match.player, (32.2, 8.6))
    match.player["noise"] = 1
    match.until(lambda _: match.reply["alarms"], 5)
    for _ in walk(match, match.player, [(32.2, 6), (35, 2)], 6):
        match.snapshot["closed_doors"] = ["vault"] * (place_of(match, match.player)[1] < 7.1)
        match.step()
    match.player["noise"] = 0
    match.events.clear()
    hunted = []
    while match.reply["alarms"]:
        assert "patrol" not in [decision["state"] for decision in match.reply["agents"]] and match.time < 25
        hunted.append(match.decisions[guard["id"]])
        match.step()
    assert sum(dt for decision in hunted if decision["speed"] == 0) > 4
    assert math.dist(place_of(match, hunted[-1])[:2], (32.2, 8.25)) < 2
    calmly(match, 9)
    assert {decision["state"] for decision in match.reply["agents"]} == {"patrol"} and match.happened("damage") == []


def test_robots_shoot_a_player_who_runs_to_and_fro_in_a_vent(prowl):
    match = Match.of_encounter(prowl, "guard-robot", 0.05)
    del match.player["hp"]
    match.move(match.player, (27, 1.9))
    match.player["noise"] = 1
    calmly(match, 25, walk(match, match.player, cycle([(25, 1.9), (28, 1.9)]), 2))
    assert match.happened("damage")
