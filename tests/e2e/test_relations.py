"""Teams are allies, neutral or enemies, and every sense obeys that."""

import math
import random

import pytest
from match import Match, emit, idle, monster, node, rules, sequence, stretches
from pytest import approx
from service import SEEDS, vector
from walled_field import BITER, CHASE, PREFERENCES, bitten, field, fighter, shoot


def reporter(*facts):
    return sequence(*[emit(fact, amount=fact) for fact in facts], node("wait", seconds=0))


def report(match):
    match.step()
    found = {}
    for event in match.reply["events"]:
        if event["type"] == "custom":
            found.setdefault(event["source"], {})[event["name"]] = event["amount"]
    return found


@pytest.mark.parametrize("stances, expected", [
    ([], "enemy"), (["ally"], "ally"), (["neutral"], "neutral"), (["ally", "neutral"], "neutral"),
    (["ally", "enemy"], "enemy"), (["enemy", "neutral", "ally"], "ally")])
@pytest.mark.parametrize("flip", [0, 1])
def test_a_relation_holds_both_ways_and_the_later_entry_wins(prowl, stances, expected, flip):
    match = Match.of_brain(prowl, reporter("enemy.count", "enemy.heard", "ally.count", "clue.exists", "target.exists"),
                           senses={"hearing": 10})
    match.target((3, 0), noise=1)
    for index, stance in enumerate(stances):
        match.relate(*["monsters", "players"][::1 if (index + flip) % 2 else -1], stance)
    hostile = expected == "enemy"
    assert report(match)["m"] == {"enemy.count": hostile, "enemy.heard": hostile, "ally.count": expected == "ally",
                                  "clue.exists": hostile, "target.exists": hostile}


@pytest.mark.parametrize("seed", SEEDS)
def test_counts_and_distances_match_brute_force(prowl, seed):
    rng = random.Random(seed)
    match = Match(prowl)
    facts = ["enemy.count", "enemy.distance", "ally.count", "ally.distance"]
    prowl.store("monsters", "counter", monster(reporter(*facts), senses={"sight": 9}, targeting={"automatic": False}))
    teams = [f"t{index}" for index in range(rng.choice([3, 12]))]
    sides = {team: rng.randrange(3) for team in teams}
    stances = {}
    pairs = [(a, b, "ally") for a in teams for b in teams if a < b and sides[a] == sides[b]]
    for a, b, stance in pairs + [(*rng.sample(teams, 2), rng.choice(["ally", "neutral", "enemy"])) for _ in range(3)]:
        match.relate(a, b, stance)
        stances[a, b] = stances[b, a] = stance
    places = {}
    for index in range(300):
        team = rng.choice(teams)
        at = places[f"b{index}"] = (rng.gauss(6 * sides[team], 5), rng.gauss(0, 5))
        extra = {"visibility": rng.choice([0, 0.4, 2.5])} if rng.random() < 0.05 * (seed % 3) else {}
        if index < 40:
            match.agent("counter", at, f"b{index}", team=team, **extra)
        else:
            match.target(at, f"b{index}", team=team, **extra)
    bodies = match.snapshot["agents"] + match.snapshot["targets"]
    for id, found in report(match).items():
        own = match.body(id)["team"]
        others = [("ally" if body["team"] == own else stances.get((own, body["team"]), "enemy"),
                   math.dist(places[id], places[body["id"]]), body.get("visibility", 1))
                  for body in bodies if body["id"] != id]
        enemies = [distance for stance, distance, shows in others if stance == "enemy" and distance <= 9 * shows]
        allies = [distance for stance, distance, _ in others if stance == "ally" and distance <= 9]
        expected = [len(enemies), min(enemies, default=1e30), len(allies), min(allies, default=1e30)]
        assert [found[fact] for fact in facts] == approx(expected)


@pytest.mark.parametrize("prefer", PREFERENCES)
def test_a_neutral_fights_its_attacker_and_no_other_of_that_team(prowl, prefer, dt):
    match = fighter(field(prowl, dt=dt), targeting={"prefer": prefer})
    match.relate("monsters", "players", "neutral")
    hunter = match.target((5, 0), "hunter", hp=1000)
    match.target((1, 1), "bystander", hp=10)
    assert stretches(match.run(0.6), "target") == [""]
    shoot(match, hunter)
    assert stretches(match.run(3), "target") == ["hunter"] and bitten(match) == {"hunter"}


@pytest.mark.parametrize("away, remembers", [(9, True), (12, False)])
def test_a_neutral_forgives_when_the_threat_ends(prowl, away, remembers):
    match = Match.of_brain(prowl, idle(None), dt=0.3, senses={"forget_after": 1})
    match.relate("monsters", "players", "neutral")
    shoot(match, match.target((5, 0)))
    match.step()
    match.player["hidden"] = True
    assert not match.run(away)[-1]["target"]
    match.player["hidden"] = False
    assert bool(match.step()["target"]) == remembers


def test_a_provoked_neutral_counts_and_hears_only_its_attacker(prowl):
    match = Match.of_brain(prowl, reporter("enemy.count", "enemy.heard"), senses={"hearing": 10},
                           targeting={"automatic": False})
    match.relate("monsters", "players", "neutral")
    crowd = [match.target((3 + index % 5, index // 5), f"p{index}") for index in range(25)]
    crowd[0]["noise"] = 1
    shoot(match, crowd[7])
    assert report(match)["m"] == {"enemy.count": 1, "enemy.heard": 0}
    crowd[7]["noise"] = 1
    assert report(match)["m"] == {"enemy.count": 1, "enemy.heard": 1}


def test_an_allys_hit_makes_no_enemy(prowl):
    match = fighter(field(prowl))
    match.relate("monsters", "players", "ally")
    shoot(match, match.target((5, 0)))
    assert stretches(match.run(1), "target") == [""]


@pytest.mark.parametrize("stance", ["neutral", "ally"])
@pytest.mark.parametrize("automatic", [True, False])
def test_a_truce_ends_a_fight(prowl, stance, automatic):
    match = fighter(field(prowl), rules(node("select_target"), CHASE),
                    targeting={"prefer": "threat", "automatic": automatic})
    shoot(match, match.target((8, 0)))
    assert match.step()["target"] == "p"
    match.relate("monsters", "players", stance)
    assert stretches(match.run(1), "target") == [""]


@pytest.mark.parametrize("stance, with_players, shares", [
    ("ally", "enemy", True), ("ally", "neutral", True), ("ally", "ally", False), ("neutral", "enemy", False),
    ("enemy", "enemy", False)])
def test_allies_share_an_alarm_unless_it_is_about_their_own_side(prowl, stance, with_players, shares):
    match = Match.of_brain(prowl, reporter("alarm.active", "clue.exists"))
    match.target((50, 0))
    match.relate("monsters", "orcs", stance)
    match.relate("monsters", "players", with_players)
    match.snapshot["alarms"] = [{"team": "orcs", "target": "p", "position": vector((50, 0))}]
    assert report(match)["m"] == {"alarm.active": shares, "clue.exists": shares}


def test_an_ally_clears_an_alarm_but_an_allys_ally_does_not(prowl):
    match = Match.of_brain(prowl, node("clear_alarm"))
    match.relate("monsters", "orcs", "ally")
    match.relate("orcs", "trolls", "ally")
    match.snapshot["alarms"] = [{"team": team, "position": vector((5, 0))} for team in ("orcs", "trolls")]
    match.step()
    assert [alarm["team"] for alarm in match.reply["alarms"]] == ["trolls"]


def taunted(prowl, brain=BITER, **fields):
    match = fighter(field(prowl), brain)
    match.target((2, 0), "near")
    match.target((-30, 0), "tank", **fields)
    match.step()
    match.afflict(match.me, "taunt", 1, source="tank", taunt=True)
    return match


def test_a_taunt_forces_its_source_but_the_games_target_wins(prowl):
    match = taunted(prowl)
    assert stretches(match.run(0.5), "target") == ["tank"] and match.where()[0] < -1
    match.me["target"] = "near"
    assert match.step()["target"] == "near"


@pytest.mark.parametrize("fields", [{"hp": 0}, {"team": "monsters"}])
def test_the_dead_and_allies_cannot_taunt(prowl, fields):
    assert taunted(prowl, **fields).step()["target"] == "near"


def test_a_taunt_does_not_end_a_retreat(prowl):
    match = taunted(prowl, rules(node("return_home", when="self.leash_distance > 0.1"), CHASE))
    match.dispel(match.me, "taunt")
    match.step()
    match.afflict(match.me, "taunt", 1, source="tank", taunt=True)
    assert stretches(match.run(0.5), "target") == [""]
