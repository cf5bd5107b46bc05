"""A pack with a shaman, and the warlord behind them."""

import math

from match import Match
from pytest import approx
from service import ground

PACK = ["raider-1", "raider-2", "raider-3", "shaman-1"]
BOSS = "warlord-1"


def dungeon(prowl, dt, keep):
    match = Match.of_encounter(prowl, "dungeon", dt)
    match.snapshot["agents"] = [agent for agent in match.snapshot["agents"] if agent["id"] in keep]
    for player in match.snapshot["targets"]:
        del player["hp"]
    return match


def throne_room(prowl, dt, hp=1500):
    match = dungeon(prowl, dt, [BOSS])
    for player, place in zip(match.snapshot["targets"], [(45, 13), (43, 10.5), (43, 15.5)]):
        match.move(player, place)
    match.me["hp"] = hp
    return match


def named(match, kind, name):
    return [event for event in match.happened(kind) if event["name"] == name]


def test_the_pack_is_pulled_together_and_the_boss_is_not(prowl, dt):
    match = dungeon(prowl, dt, [*PACK, BOSS])
    match.run(0.9)
    assert match.happened("spotted") == []
    match.hurt(match.body("raider-1"), 5, "player")
    match.run(0.9)
    assert [match.decisions[id]["target"] for id in [*PACK, BOSS]] == ["player"] * 4 + [""]
    match.until(lambda _: {event["source"] for event in match.happened("damage")} == set(PACK), 12)


def test_the_shaman_heals_the_worst_hurt_first(prowl, dt):
    match = dungeon(prowl, dt, PACK)
    for id, hp in [("raider-1", 70), ("raider-2", 100), ("raider-3", 50)]:
        match.body(id)["hp"] = hp
    match.run(12)
    assert [(event["target"], event["amount"]) for event in match.happened("heal")] == [
        ("raider-3", 35), ("raider-1", 35)]


def test_the_shaman_shields_each_who_lacks_a_shield_once(prowl, dt):
    match = dungeon(prowl, dt, PACK)
    match.move(match.player, (21, 17))
    match.run(12)
    assert sorted(event["target"] for event in named(match, "skill", "ward")) == PACK
    match.hurt(match.body("raider-2"), 20, "player")
    assert match.body("raider-2")["hp"] == 110
    match.dispel(match.body("raider-2"), "shield")
    match.until(lambda _: "shield" in match.effects_on("raider-2"), 3)


def test_the_warlord_has_three_phases(prowl, dt):
    match = throne_room(prowl, dt)
    used = []
    for hp in [1500, 900, 400]:
        match.me["hp"] = hp
        match.events.clear()
        match.run(6)
        used.append({event["name"] for event in match.happened("skill") if event["source"] == BOSS})
    assert used == [{"cleave"}, {"cleave", "meteor"}, {"cleave", "meteor", "rally"}]


def test_a_warning_circle_falls_on_a_random_player_who_can_step_out(prowl, dt):
    match = throne_room(prowl, dt, 900)
    warning = match.until(lambda decision: "skill_position" in decision, 3)
    victim = match.body(named(match, "skill", "meteor")[0]["target"])
    x, z = ground(victim["position"], "xz")
    assert (ground(warning["skill_position"], "xz"), warning["skill_radius"]) == ((x, z), 2.5)
    match.move(victim, (x - 3, z))
    match.run(2.1)
    assert named(match, "damage", "meteor") == []
    match.move(victim, (x, z))
    match.run(48)
    victims = [event["target"] for event in named(match, "skill", "meteor")]
    assert len(set(victims)) > 1
    assert {event["target"] for event in named(match, "damage", "meteor")} >= set(victims[1:-1])


def test_adds_join_the_fight_up_to_their_limit(prowl, dt):
    match = throne_room(prowl, dt, 400)
    match.run(36)
    adds = [event["target"] for event in match.happened("spawn")]
    assert len(adds) == 4 and {event["source"] for event in named(match, "damage", "claw")} == set(adds)
    for player in match.snapshot["targets"]:
        player["hp"] = 0
    match.run(3)
    assert {event["source"] for event in match.happened("despawn")} == set(adds)


def test_it_enrages_after_a_minute_and_a_reset_undoes_everything(prowl, dt):
    match = throne_room(prowl, dt, 900)
    match.until(lambda _: "enrage" in match.effects_on(BOSS), 64)
    assert match.time > 60 and {event["amount"] for event in named(match, "damage", "cleave")} == {12}
    match.until(lambda _: named(match, "damage", "cleave")[-1]["amount"] == 36, 6)
    for player in match.snapshot["targets"]:
        player["hp"] = 0
    match.until_state("wait", 6)
    match.run(0.6)
    assert match.me["hp"] == 1500 and match.effects_on(BOSS) == {} and math.dist(match.where(), (48, 13)) <= 1
    match.events.clear()
    del match.player["hp"]
    match.run(6)
    assert {(event["name"], event["amount"]) for event in match.happened("damage")} == {("cleave", 12)}


def test_it_resets_when_it_is_led_out_of_its_room(prowl, dt):
    match = throne_room(prowl, dt, 1200)
    del match.snapshot["targets"][1:]
    for x in range(44, 27, -1):
        match.move(match.player, (x, 12.5))
        match.run(0.3)
    match.until_state("reset", 6)
    match.until_state("wait", 6)
    assert match.me["hp"] == 1500 and math.dist(match.where(), (48, 13)) <= 1


def test_it_can_be_stunned_slowed_and_taunted(prowl, dt):
    match = throne_room(prowl, dt)
    match.until(lambda decision: decision.get("skill") == "cleave", 3)
    match.afflict(match.me, "bash", 1.8, stun=True, source="player")
    assert {decision["action"] for decision in match.run(1.8)} == {"stunned"}
    assert match.happened("damage") == []
    match.hurt(match.me, 100, "player")
    match.move(match.body("mage"), (36, 13))
    match.afflict(match.me, "frost", 9, speed=0.5, source="archer")
    match.afflict(match.me, "jeer", 3, taunt=True, source="mage")
    decisions = match.run(3)
    assert {decision["target"] for decision in decisions} == {"mage"} and decisions[-1]["speed"] == approx(1.75)
    assert match.run(0.6)[-1]["target"] == "player"
