"""Heals, summons, objects, relations and the other things that brains ask about, in each client."""

import json
import subprocess

import pytest
from match import effect, variables
from pytest import approx
from scripts import DRIVERS, FRAME, INTERVAL, LOOK, SAVE, START, agent, step, target, ticks, update
from service import ground
from tactics import store_tacticians


@pytest.fixture(scope="module", autouse=True)
def documents(prowl):
    store_tacticians(prowl)


def relation(first, second, stance):
    return step("relation", teams=[first, second], stance=stance)


def imps_in(look):
    return [body for body in look["agents"] if body["id"] != "boss"]


@pytest.mark.parametrize("applies, hp", [(True, 65), (False, 40)])
def test_a_heal_is_applied_unless_the_game_applies_damage(run, applies, hp):
    log = run(agent("medic", "medic", (0, 0)), target("p", (3, 0), team="monsters", hp=40, max_hp=100), START, ticks(4),
              LOOK, apply_damage=applies).clean()
    assert [event["amount"] for event in log.events("heal")] == [25] and log.seen("p", "hp") == [hp]


def test_the_games_heal_stops_at_the_maximum_and_raises_no_dead(run):
    bodies = {"capped": {"hp": 5, "max_hp": 8}, "free": {"hp": 5}, "dead": {"hp": 0, "max_hp": 8},
              "over": {"hp": 9, "max_hp": 8}, "immortal": {}}
    log = run(agent("imp", "imp", (0, 0), hp=25), [target(id, (90, 0), **fields) for id, fields in bodies.items()],
              START, [step("heal", id=id, amount=10) for id in ["imp", *bodies]], LOOK,
              step("heal", id="imp", amount=-1))
    assert [log.seen(id, "hp")[0] for id in ["imp", *bodies]] == [30, 8, 15, 0, 9, None] and len(log["refused"]) == 1


@pytest.mark.parametrize("boss", [agent("boss", "summoner", (5, 5), team="hell"),
                                  agent("boss", "slime", (5, 5), team="hell", hp=0)], ids=["alive", "dying"])
def test_summons_join_their_summoners_team_and_are_saved(run, boss):
    log = run(boss, START, ticks(4), LOOK, SAVE).clean()
    imps = imps_in(log["look"][0])
    assert [imp["id"] for imp in imps] == [event["target"] for event in log.events("spawn")] and len(imps) == 2
    for imp, event in zip(imps, log.events("spawn")):
        assert (imp["team"], imp["hp"], imp["state"]) == ("hell", 30, "rest")
        assert imp["position"] == approx(event["position"], abs=1e-3)
    again = run(step("restore", text=log["saved"][0]), START, ticks(2), LOOK).clean()
    assert imps_in(again["look"][0]) == imps and again.events("spawn") == []


def test_a_summoner_that_the_game_has_removed_summons_nothing(run):
    log = run(agent("boss", "summoner", (5, 5)), update(0), step("remove", id="boss"), step("settle"), ticks(2),
              LOOK).clean()
    assert log["look"][0]["agents"] == [] and log.events("spawn") == []


@pytest.mark.skipif("node" not in DRIVERS, reason="the node driver was not picked")
def test_javascript_says_once_that_summons_need_a_listener(prowl, npm_game):
    heard, unheard = (subprocess.run(["node", npm_game / "summons.js", prowl.url, *flags], capture_output=True,
                                     text=True, timeout=60, check=True) for flags in (["listen"], []))
    assert (heard.stdout, heard.stderr) == ("imp\nimp\n", "") and unheard.stderr.count('world.on("spawn"') == 1


def test_a_brain_finds_an_object_while_it_is_there(run, relay):
    bomb = step("add_object", id="b", position=(3, 0), facing=(0, 1), tags=["bomb"], variables={"fuse": 0.5})
    log = run(agent("m", "sapper", (0, 0)), bomb, START, step("move_object", id="b", position=(5, 0)), ticks(3),
              step("remove_object", id="b"), ticks(2)).clean()
    assert {event["amount"] for event in log.events("custom")} == {3.5, 5.5}
    assert relay.posts[0].snapshot["objects"] == [
        {"id": "b", "position": {"x": 3}, "facing": {"y": 1}, "tags": ["bomb"], "variables": variables(fuse=0.5)}]
    assert "objects" not in relay.posts[-1].snapshot


def test_a_relation_holds_both_ways_until_it_is_changed(run, relay):
    log = run(agent("m", "charger", (0, 0)), target("p", (5, 0)), relation("players", "monsters", "neutral"), START,
              ticks(3), LOOK, relation("monsters", "players", "enemy"), ticks(4), LOOK).clean()
    assert log.seen("m", "action")[0] in ("idle", "wander", "wait") and len(log.events("spotted")) == 1
    assert [item["stance"] for item in relay.posts[0].snapshot["relations"]] == ["neutral"]
    assert "relations" not in relay.posts[-1].snapshot


def test_a_targets_fields_are_posted_on_every_tick_and_saved(run, relay):
    wanted = {"id": "p", "position": {"x": 5}, "tags": ["thief"], "visibility": 0, "facing": {"y": -1},
              "variables": variables(gold=7)}
    log = run(agent("m", "imp", (0, 0), tags=["elite"], visibility=0.5), relation("a", "b", "ally"),
              target("p", (5, 0), tags=["thief"], visibility=0, facing=(0, -1)),
              step("add_object", id="o", position=(1, 0), tags=["lever"], variables={"pulled": 1}),
              [step("variable", id="p", name="gold", value=value) for value in (3, 7)], START, ticks(1), SAVE).clean()
    run(step("restore", text=log["saved"][0]), START).clean()
    for post in relay.posts:
        assert {name: post.snapshot["targets"][0][name] for name in wanted} == wanted
        assert (post.agent("m")["tags"], post.agent("m")["visibility"]) == (["elite"], 0.5)
        assert post.snapshot["relations"] == [{"teams": ["a", "b"], "stance": "ally"}]
        assert post.snapshot["objects"] == relay.posts[0].snapshot["objects"]


def test_what_would_fail_every_tick_is_refused_at_the_call(run):
    many = [f"tag{i}" for i in range(33)]
    calls = [step("set", id="m", tags=many), step("set", id="m", tags=[""]), relation("a", "a", "ally"),
             relation("a", "", "ally"), relation("a", "b", "friend"), step("add_object", id="", position=(0, 0)),
             step("add_object", id="o", position=(0, 0), tags=many),
             step("add_object", id="o", position=(0, 0), variables={f"v{i}": i for i in range(257)}),
             step("restore", text=json.dumps({"map": "open-xy", "objects": [{"id": "o", "position": {}}] * 2}))]
    log = run(agent("m", "imp", (0, 0)), calls, START)
    assert len(log["refused"]) == len(calls) and log["error"] == []


def test_suspicion_and_the_warning_circle_can_be_read(run):
    log = run(agent("m", "bomber", (0, 0)), target("p", (15, 0)), START, ticks(2), LOOK, ticks(24), LOOK).clean()
    assert 0 < log.seen("m", "suspicion")[0] < 1
    assert log.seen("m", "skill_radius") == [0, 3] and ground(log.seen("m", "skill_position")[1]) == (15, 0)


def test_a_lob_says_where_and_when_it_lands_and_carries_its_effects(run):
    grenade = step("fire", id="g", source="p", position=(0, 0), lands_at=(8, 0), life=1, splash=2, damage=5,
                   effects=[effect("dazed", 9, speed=0)])
    log = run(agent("m", "imp", (9, 0)), target("p", (0, 0)), START, grenade, ticks(3), LOOK, update(), LOOK, ticks(8),
              LOOK).clean()
    first, second = (look["projectiles"][0] for look in log["look"][:2])
    assert first["lob"] == {"lands_at": {"x": 8, "y": 0, "z": 0}, "seconds": approx(1 - INTERVAL), "splash": 2}
    assert second["lob"]["seconds"] == approx(1 - INTERVAL - FRAME)
    assert second["position"]["x"] - first["position"]["x"] == approx(8 * FRAME, abs=1e-3)
    assert log.seen("m", "hp")[2] == 25 and log.seen("m", "speed_factor") == [1, 1, 0]


def test_a_game_that_uses_none_of_this_posts_none_of_it(run, relay):
    run(agent("m", "battle-tank", (0, 0)), target("p", (9, 0), hp=999), START, ticks(24)).clean()
    assert any("projectiles" in post.snapshot for post in relay.posts)
    for post in relay.posts:
        text = json.dumps(post.snapshot) if post.is_protobuf else post.body.decode()
        for name in ("effects", "objects", "relations", "tags", "visibility", "heal", "affects", "lands_at"):
            assert f'"{name}"' not in text
