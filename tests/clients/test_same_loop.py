"""Each client, `simulate` and the harness get the same events and HP from the same first snapshot."""

import json

import pytest
from loop_scenarios import (SCENARIOS, SECONDS, TASK_SECONDS, as_logged, final_hp, hp_of, play_scenario, replied_events,
                            store_monsters)
from scripts import INTERVAL, LOOK, START, step, ticks
from test_c import run_c


@pytest.fixture(scope="module")
def references(prowl):
    prowl.connection.close()
    store_monsters(prowl)
    return {name: play_scenario(prowl, name, INTERVAL) for name in SCENARIOS}


def test_the_scenarios_use_each_rule(references):
    damage, messages = references["damage"], references["messages"]
    assert {"died", "despawn", "respawn"} <= {event["type"] for event in damage.events}
    hp = final_hp(damage)
    assert (hp["frail"], hp["immortal"], hp["bruised"], hp["biter-0"]) == (0, None, 25, 100) and "mayfly" not in hp
    assert {(event["source"], event["name"]) for event in messages.happened("custom")} == {
        ("listener", "searched"), ("counter", "counted"), ("crier", "alarmed"), ("porter", "lifted")}
    assert [event["source"] for event in messages.happened("spotted")] == ["sniper", "victim"]
    assert (final_hp(messages)["victim"], final_hp(messages)["dummy"]) == (90, 13)
    world = references["world"]
    assert (1, 3) in world.trails["jailer"] and world.happened("open_door") == []
    assert {event["target"] for event in world.happened("damage")} == {"inmate", "angler"}
    assert min(y for _, y in world.trails["wader"]) < -1.9


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_client(run, references, name):
    # A client has applied tick 0 and posted tick 1 before its first step, so it is two ticks ahead of its game.
    before_result = round(TASK_SECONDS / INTERVAL) - 2
    finish = [step("finish_task", id="porter", succeeded=True)] if name == "messages" else []
    log = run(step("restore", text=json.dumps(SCENARIOS[name])), START, ticks(before_result), finish,
              ticks(round(SECONDS / INTERVAL) - 1 - before_result), LOOK).clean()
    assert log["event"] == as_logged(references[name].events)
    assert hp_of(log["look"][0]["agents"] + log["look"][0]["targets"]) == final_hp(references[name])


@pytest.mark.parametrize("name", SCENARIOS)
def test_the_c_client(relay, references, name):
    """Its test program finishes no task."""
    lines, errors = run_c("c-brawl", f"{relay.url}/v1/tick", json.dumps({**SCENARIOS[name], "dt": INTERVAL}))
    events = [event for line in lines for event in json.loads(line)["events"] or []]
    assert errors == [] and events == [e for e in replied_events(references[name]) if e["source"] != "porter"]
    last = relay.posts[-1].snapshot
    assert hp_of(last["agents"] + last["targets"]) == final_hp(references[name])


@pytest.mark.parametrize("name", SCENARIOS)
def test_simulate(prowl, references, name):
    prowl.connection.close()
    run, = prowl.simulate(snapshot=SCENARIOS[name], dt=INTERVAL, duration=SECONDS, frames=True)["runs"]
    assert [event for frame in run["frames"] for event in frame["reply"]["events"]] == replied_events(references[name])
    # A run also lists those that have despawned.
    assert final_hp(references[name]).items() <= hp_of(run["agents"] + run["targets"]).items()
