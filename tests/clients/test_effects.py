"""Effects in each client: what the game adds, dispels and reads, and what they do to its damage."""

import json

import pytest
from match import effect, idle, melee, monster, rules, use
from pytest import approx
from relay import cut, hits_on, instead
from scripts import INTERVAL, LOOK, SAVE, SETTLE, START, agent, step, target, ticks, update, when
from test_c import run_c

BODIES = [agent("m", "porter", (1, 1), hp=100), target("p", (2, 1), hp=100)]


@pytest.fixture(scope="module", autouse=True)
def spider(prowl):
    prowl.connection.close()
    bite = melee("bite", cooldown=60, effects=[effect("web", 0.5, speed=0), effect("venom", 9, damage_taken=2)])
    prowl.store("monsters", "spider", monster(rules(use("bite"), idle("rest")), skills=[bite]))
    prowl.store("monsters", "nipper", monster(rules(use("hit"), idle("rest")), skills=[melee(cooldown=60)]))


def add(id, name, seconds=9, **fields):
    return step("add_effect", id=id, name=name, seconds=seconds, **fields)


def dispel(id, name):
    return step("dispel", id=id, name=name)


def posted(relay, field="name"):
    return [[item.get(field) for item in post.snapshot.get("effects", [])] for post in relay.posts]


def notices(log):
    return [(notice["type"].removeprefix("effect_"), notice["target"], notice["name"]) for notice in log["effect"]]


def test_a_bash_outlives_the_tick_in_flight_and_stuns_for_its_seconds(run, relay):
    log = run(BODIES, START, add("m", "bash", 3 * INTERVAL, stun=True, source="p"), LOOK, [ticks(1), LOOK] * 6).clean()
    assert posted(relay, "seconds") == [[], [], [3 * INTERVAL], [2 * INTERVAL], [INTERVAL], [], [], []]
    assert log.seen("m", "action") == ["perform"] * 2 + ["stunned"] * 3 + ["perform"] * 2
    assert log.seen("m", "stunned") == [True] * 4 + [False] * 3
    assert log.seen("m", "speed_factor") == [0] * 4 + [1] * 3
    assert log["effect"] == [
        {"type": "effect_started", "target": "m", "name": "bash", "source": "p", "seconds": 3 * INTERVAL},
        {"type": "effect_ended", "target": "m", "name": "bash", "source": "p", "seconds": 0}]


def test_effects_are_posted_again_after_failed_ticks_with_what_changed_meanwhile(run, relay):
    relay.fates = {3: instead(502), 4: cut}
    log = run(BODIES, START, add("m", "bash", 1, stun=True), add("m", "hex"), [update()] * 4, dispel("m", "hex"),
              SETTLE, ticks(2), LOOK)
    assert posted(relay)[2:6] == [["bash", "hex"], ["bash"], ["bash"], ["bash"]]
    assert posted(relay, "seconds")[3:5] == [[1], [1]] and posted(relay, "seconds")[5][0] < 1
    assert log.seen("m", "action") == ["stunned"] and len(log["error"]) == 2
    assert notices(log) == [("started", "m", "bash"), ("started", "m", "hex"), ("ended", "m", "hex")]


def test_a_dispel_and_a_renewal_beat_the_reply_in_flight(run, relay):
    log = run(BODIES, add("p", "mud", speed=0.5), add("p", "ice", speed=0.5), START, LOOK, dispel("p", "mud"),
              add("p", "ice", 20, speed=0.75), ticks(1), LOOK).clean()
    assert log.seen("p", "speed_factor") == [0.25, 0.75] and log.seen("p", "stunned") == [False, False]
    assert log.seen("p", "effects")[1] == [{"name": "ice", "seconds": 20, "speed": 0.75}]
    assert posted(relay)[2] == ["ice"] and notices(log)[2:] == [("ended", "p", "mud")]


def test_a_monsters_effects_reach_the_player_and_a_factor_of_zero_is_kept(run):
    log = run(agent("s", "spider", (1, 1)), BODIES[1], START, ticks(2), LOOK, ticks(6), LOOK).clean()
    assert log.seen("p", "speed_factor") == [0, 1] and log.seen("p", "stunned") == [False, False]
    assert sorted(notices(log)) == [("ended", "p", "web"), ("started", "p", "venom"), ("started", "p", "web")]
    assert {notice["source"] for notice in log["effect"]} == {"s"}


def test_a_body_that_takes_over_an_id_has_no_effects(run, relay):
    log = run(BODIES, add("m", "bash", stun=True), START, step("remove", id="m"), BODIES[0], ticks(2), LOOK).clean()
    assert log.seen("m", "effects") == [[]] and posted(relay)[2:] == [[], []]


def test_the_games_damage_is_scaled_by_both_bodies(run, relay):
    def hurt(do="hurt", **fields):
        return [step(do, id="m", amount=4, **fields), LOOK, ticks(1)]
    log = run(BODIES, START, add("m", "shield", damage_taken=0.5), add("p", "rage", damage_dealt=3),
              add("m", "weak", damage_dealt=0.1), hurt(source="p"), hurt(), hurt("hurt_exactly", source="p"),
              add("m", "immune", damage_taken=0), hurt(source="p")).clean()
    assert log.seen("m", "hp") == [94, 92, 88, 88]
    assert [hit.get("amount", 0) for hit in hits_on(relay, "m")] == [6, 2, 4, 0]


@pytest.mark.parametrize("applies, handler, lost", [
    (True, [], [60, 0]),
    (False, [step("hurt", id="p", amount=60, source="n")], [60, 0]),
    (False, [step("hurt", id="p", amount=60)], [60, 0]),
    (False, [step("hurt", id="pet", amount=60, source="n")], [0, 30])])
def test_an_events_damage_is_scaled_once(run, applies, handler, lost):
    log = run(agent("n", "nipper", (1, 1)), BODIES[1], target("pet", (50, 50), hp=100), add("p", "hex", damage_taken=2),
              add("pet", "shield", damage_taken=0.5), add("n", "rage", damage_dealt=3), when("damage", handler), START,
              ticks(3), LOOK, apply_damage=applies).clean()
    assert [event["amount"] for event in log.events("damage")] == [60]
    assert [100 - log.seen(id, "hp")[0] for id in ("p", "pet")] == lost


def test_poison_and_regeneration_change_hp(run):
    log = run(BODIES, step("set", id="m", hp=50), add("m", "mend", 1, hp_per_second=8),
              add("p", "poison", 1, hp_per_second=-8), START, ticks(10), LOOK).clean()
    assert log.seen("m", "hp") + log.seen("p", "hp") == approx([58, 92])


def test_a_bad_effect_is_refused_at_the_call_or_dropped(run, relay):
    log = run(BODIES, START, add("m", ""), add("m", "a", 0), add("m", "b", speed=-1), add("m", "c", "NaN"),
              add("m", "d", speed=1e9), add("m", "e"), ticks(3), LOOK)
    assert len(log["refused"]) == 4 and [error["status"] for error in log["error"]] == [422]
    assert [found["name"] for found in log.seen("m", "effects")[0]] == ["e"]


def test_a_restore_brings_back_the_saved_effects_and_tells_of_the_difference(run):
    saved, = run(BODIES, START, add("m", "bash", stun=True), add("p", "root", speed=0), SAVE).clean()["saved"]
    log = run(BODIES, add("p", "root"), add("p", "hex"), START, add("m", "bash", 1), dispel("m", "bash"),
              step("restore", text=saved), LOOK, START, LOOK).clean()
    assert log.seen("m", "stunned") == [True, True] and log.seen("p", "speed_factor") == [0, 0]
    assert sorted(notices(log)[2:]) == [("ended", "p", "hex"), ("started", "m", "bash")]


def test_the_c_client(relay):
    relay.fates = {3: instead(502)}
    world = {"map": "open-xy", "dt": INTERVAL, "agents": [{"id": "m", "monster": "porter", "position": {}}]}
    lines, errors = run_c("c-bash", f"{relay.url}/v1/tick", json.dumps(world))
    assert list(map(json.loads, lines)) == [[0, 1, 100], [1, 0.5, 97], [0, 0.25, 97], [0, 0.25, 97]]
    assert posted(relay)[:5] == [[], [], ["bash", "mud"], ["mud"], ["mud"]] and len(errors) == 1
    assert b"effects" not in relay.posts[1].body
