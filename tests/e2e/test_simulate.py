"""Matches with no game attached."""

import json
import math
import os
import random
import socket
import statistics
import time
from collections import Counter
from pathlib import Path

import pytest
import random_worlds
from match import Match, box, grid, idle, melee, monster, node, outline, path, rules, sequence, use
from scenes import ENCOUNTERS
from service import Client, ground

BITER = monster(rules(use("hit", name="bite", hold=True), node("chase", name="chase", stop_at=1), idle("rest")),
                skills=[melee(windup=0.5, cooldown=0.5, range=1.5)], movement={"speed": 2}, max_hp=50)


def duel(service, biter=BITER, at=3.4, hp=30, **fields):
    return {"map": "open-xy", "dt": 0.1, "targets": [{"id": "p", "position": {"x": at}, "hp": hp}],
            "agents": [{"id": "m", "monster": service.store("monsters", "biter", biter), "position": {}}], **fields}


def run_of(service, **request):
    return service.simulate(**request)["runs"][0]


def times_of(run, kind):
    return [entry["time"] for entry in run["timeline"] if entry["type"] == kind]


def assert_plays_as_a_game_does(match, run):
    match.removes_despawned = True
    for frame in run["frames"]:
        reply = match.service.tick(match.snapshot)
        assert frame["reply"] == reply == match.service.tick(frame["snapshot"]) and frame["time"] == match.time
        match.apply(reply)
        for agent in match.snapshot["agents"]:
            agent.pop("facing", None)
    assert Counter(json.dumps({**event, "time": 0}, sort_keys=True) for event in match.events) == Counter(
        json.dumps({**{k: v for k, v in entry.items() if k != "tick"}, "time": 0}, sort_keys=True)
        for entry in run["timeline"] if entry["type"] not in ("state", "link"))
    assert [entry["time"] for entry in run["timeline"]] == sorted(entry["time"] for entry in run["timeline"])
    for body in run["agents"] + run["targets"]:
        for field, role in (("damage_dealt", "source"), ("damage_taken", "target")):
            assert body[field] == pytest.approx(sum(e["amount"] for e in match.happened("damage")
                                                    if e[role] == body["id"]))
    for agent in run["agents"]:
        ticks = Counter(d["state"] or d["action"] for frame in run["frames"] for d in frame["reply"]["agents"]
                        if d["id"] == agent["id"])
        assert {state["state"]: state["seconds"] for state in agent["states"]} == pytest.approx(
            {state: count * match.snapshot["dt"] for state, count in ticks.items()})


@pytest.mark.parametrize("preset", ENCOUNTERS)
def test_an_encounter_plays_as_it_does_in_a_game(prowl, preset):
    assert_plays_as_a_game_does(Match.of_encounter(prowl, preset, seed=7),
                                run_of(prowl, encounter=preset, seeds=[7], duration=20, frames=True))


@pytest.mark.parametrize("seed", range(25))
def test_a_random_world_plays_from_its_middle_as_it_does_in_a_game(prowl, seed):
    rng = random.Random(seed)
    match = random_worlds.match(prowl, rng)
    for _ in range(5):
        match.step()
        random_worlds.meddle(rng, match)
    match.ticks, match.events, match.snapshot["paused"] = 0, [], False
    assert_plays_as_a_game_does(match, run_of(prowl, snapshot=match.snapshot, duration=40 * match.snapshot["dt"],
                                              frames=True, task_seconds=1e9))


def test_the_figures_of_a_duel(prowl):
    """The monster walks for 1 s, then bites for 10 at the end of the first half of each second."""
    run = run_of(prowl, snapshot=duel(prowl), duration=5)
    figures = {"time_to_first_sighting": 0, "time_to_first_hit": 1.5, "time_to_kill": 3.5, "damage_dealt": 30,
               "damage_taken": 0, "kills": 1, "deaths": 0}
    assert figures.items() <= run.items() and figures.items() <= run["agents"][0].items()
    assert run["agents"][0]["states"] == [
        {"state": "chase", "seconds": 2, "share": 0.4}, {"state": "bite", "seconds": 1.5, "share": 0.3},
        {"state": "rest", "seconds": 1.5, "share": 0.3}]
    assert run["targets"] == [{"id": "p", "team": "players", "hp": 0, "position": {"x": 3.4, "y": 0, "z": 0},
                               "time_to_death": 3.5, "damage_dealt": 0, "damage_taken": 30, "kills": 0, "deaths": 1,
                               "healing_done": 0, "healing_taken": 0, "links_crossed": 0}]
    assert times_of(run, "state") == [0, 1, 1.5, 2, 2.5, 3, 3.5] and times_of(run, "damage") == [1.5, 2.5, 3.5]
    assert "frames" not in run and "time_to_death" not in run


def test_the_summary_sums_up_the_runs_and_each_seed_stands_alone(prowl):
    request = {"encounter": "battle-tank", "duration": 20, "timeline": False}
    answer = prowl.simulate(**request, seeds=list(range(12)))
    runs, summary = answer["runs"], answer["summary"]
    assert runs[5] == run_of(prowl, **request, seeds=[5]) and answer == prowl.simulate(**request, seeds=list(range(12)))
    agents = [agent for run in runs for agent in run["agents"]]
    for cohort, members in ((summary, runs), (summary["monsters"][0], agents),
                            (summary["targets"][0], [run["targets"][0] for run in runs])):
        for figure in ("time_to_first_sighting", "time_to_kill", "time_to_death", "damage_dealt", "damage_taken"):
            values = [member[figure] for member in members if figure in member]
            assert cohort[figure] == pytest.approx({"count": len(values), **(values and {
                "mean": statistics.mean(values), "median": statistics.median(values), "min": min(values),
                "max": max(values)} or {})})
    assert 0 < summary["time_to_kill"]["count"] < 12 and summary["monsters"][0]["count"] == 6
    assert summary["monsters"][0]["states"][0]["seconds"] == pytest.approx(
        sum(s["seconds"] for agent in agents for s in agent["states"] if s["state"] == "patrol") / len(agents))


def test_agents_of_one_monster_are_summed_up_by_team(prowl):
    snapshot = duel(prowl, targets=[])
    snapshot["agents"] += [{"id": f"r{n}", "monster": "biter", "position": {"x": 3, "y": n}, "team": "red"}
                           for n in (0, 1)]
    cohorts = prowl.simulate(snapshot=snapshot)["summary"]["monsters"]
    assert [(c["team"], c["count"], c["deaths"]["max"]) for c in cohorts] == [("monsters", 1, 1), ("red", 2, 0)]


def test_a_target_walks_round_walls_at_its_speed(prowl, dt):
    level = {**grid(".....", ".###.", "....."), "doors": [{"id": "d", "points": outline(box(0, 1, 1, 2))}]}
    snapshot = {"map": prowl.store("maps", "walked", level), "closed_doors": ["d"],
                "targets": [{"id": "p", "position": {"x": 1.5, "y": 0.5}, "radius": 0.25}]}
    script = {"target": "p", "points": [{"x": 1.5, "y": 2.5}], "speed": 2, "noise": 3}
    frames = run_of(prowl, snapshot=snapshot, scripts=[script], dt=dt, duration=6, frames=True)["frames"]
    targets = [frame["snapshot"]["targets"][0] for frame in frames]
    length = prowl.ask("walked", "routes", [((1.5, 0.5), (1.5, 2.5))], radius=0.25,
                       closed_doors=["d"])["routes"][0]["length"]
    arrival = [ground(target["position"]) for target in targets].index((1.5, 2.5))
    assert arrival == math.ceil(length / 2 / dt) and max(target["position"]["x"] for target in targets) > 4
    assert [target.get("noise", 0) for target in targets] == [0] + [3] * arrival + [0] * (len(frames) - arrival - 1)


def test_a_target_walks_a_stored_path_until_it_dies(prowl):
    script = {"target": "p", "path": prowl.store("paths", "beat", path([(3, 1), (3, -1)], arrive=0)), "speed": 1}
    run = run_of(prowl, snapshot=duel(prowl), scripts=[script], duration=10, frames=True, frame_every=5)
    assert [frame["tick"] for frame in run["frames"]] == list(range(0, 100, 5))
    places = {alive: {ground(f["snapshot"]["targets"][0]["position"]) for f in run["frames"]
                      if (f["snapshot"]["targets"][0]["hp"] > 0) == alive} for alive in (True, False)}
    assert len(places[True]) > 4 and len(places[False]) == 1


@pytest.mark.parametrize("interval", [0.05, 0.25, 1])
def test_a_target_attacks_at_its_rate_whatever_the_tick(prowl, dt, interval):
    snapshot = duel(prowl, monster(idle("still"), max_hp=1000), dt=dt)
    script = {"target": "p", "attack": {"damage": 2, "range": 4, "interval": interval}}
    assert run_of(prowl, snapshot=snapshot, scripts=[script], duration=6)["damage_taken"] == 2 * 6 / interval


def test_an_attack_takes_the_nearest_enemy_in_sight_and_comes_back_as_hits(prowl):
    prowl.store("monsters", "dummy", monster(rules(idle("ouch", when="self.hurt"), idle("calm")), max_hp=20,
                                             death={"despawn_after": 0.5}))
    places = {"walled": (0.5, 0.5), "friend": (3, 0.5), "near": (5, 0.5), "far": (6, 0.5), "beyond": (9, 0.5)}
    agents = [{"id": name, "monster": "dummy", "position": {"x": x, "y": y}, "team": "players" * (name == "friend")}
              for name, (x, y) in places.items()]
    snapshot = {"map": prowl.store("maps", "range", grid(".#........")), "dt": 0.1, "agents": agents,
                "targets": [{"id": "p", "position": {"x": 2.5, "y": 0.5}}]}
    run = run_of(prowl, snapshot=snapshot, duration=9, scripts=[{"target": "p", "attack": {"damage": 10, "range": 4}}])
    assert {agent["id"]: agent["time_to_death"] for agent in run["agents"] if agent["deaths"]} == {"near": 1.1,
                                                                                                   "far": 3.1}
    assert {state["state"]: state["seconds"] for state in run["agents"][2]["states"]} == {"calm": 1, "ouch": 0.1,
                                                                                          "dead": 0.5}
    assert (run["targets"][0]["kills"], run["targets"][0]["time_to_kill"], "time_to_kill" in run) == (2, 1.1, False)


def test_hits_are_posted_with_where_each_blow_came_from(prowl):
    start = duel(prowl, monster(idle("stand")), at=3)
    start["agents"].append({"id": "rival", "monster": "grunt", "team": "rogues", "position": {"x": -2}, "target": "m"})
    script = {"target": "p", "points": [{"x": 3, "y": 9}], "attack": {"damage": 1, "range": 20}}
    run = run_of(prowl, snapshot=start, duration=2.9, frames=True, scripts=[script])
    blows = [entry for entry in run["timeline"] if entry["type"] == "damage" and entry["target"] == "m"]
    assert {blow["source"] for blow in blows} == {"p", "rival"}
    assert [ground(blow["origin"]) for blow in blows if blow["source"] == "p"] == [(3, 0), (3, 3), (3, 6)]
    for blow in blows:
        assert {"source": blow["source"], "amount": blow["amount"], "position": blow["origin"]} in \
            run["frames"][blow["tick"] + 1]["snapshot"]["agents"][0]["hits"]


def test_a_target_is_posted_with_its_velocity_for_the_coming_tick(prowl):
    start = duel(prowl, monster(idle("stand")), at=3)
    start["targets"].append({"id": "q", "position": {"x": -5}, "velocity": {"x": 4}, "height": 7})
    script = {"target": "p", "speed": 2, "points": [{"x": 4, "wait": 0.3}, {"x": 4, "y": 1}]}
    frames = run_of(prowl, snapshot=start, duration=2, frames=True, scripts=[script])["frames"]
    assert ground(frames[0]["snapshot"]["targets"][0]["velocity"]) == (2, 0)
    for frame, following in zip(frames, frames[1:]):
        for now, later in zip(frame["snapshot"]["targets"], following["snapshot"]["targets"]):
            assert later["position"] == pytest.approx({axis: now["position"][axis] + 0.1 * now["velocity"][axis]
                                                       for axis in "xyz"})
        assert following["snapshot"]["targets"][1]["height"] == 7


def test_tasks_succeed_and_the_dead_respawn(prowl):
    actor = monster(sequence(node("perform", task="bow", name="bow"), idle("done")), death={"respawn_after": 1})
    assert times_of(run_of(prowl, snapshot=duel(prowl, actor), duration=3, task_seconds=0.7), "state") == [0, 0.7]
    script = {"target": "p", "attack": {"damage": 100, "range": 9, "interval": 2}}
    assert run_of(prowl, snapshot=duel(prowl, actor), duration=6, scripts=[script])["deaths"] == 3


def test_each_task_gets_its_own_time(prowl):
    actor = monster(node("selector", node("perform", task="t", name="a", timeout=0.7),
                         sequence(node("perform", task="t", name="b"), idle("done"))))
    assert times_of(run_of(prowl, snapshot=duel(prowl, actor), duration=3), "state") == [0, 0.7, 1.7]


def test_a_forced_target_that_despawns_is_forced_no_more(prowl):
    snapshot = duel(prowl, {**BITER, "death": {"despawn_after": 0}}, targets=[])
    snapshot["agents"][0]["target"] = "b"
    snapshot["agents"].append({"id": "b", "monster": "biter", "position": {"x": 1}, "hp": 1, "team": "red"})
    run = run_of(prowl, snapshot=snapshot, duration=3)
    assert run["kills"] == 1 and run["problems"] == []


@pytest.mark.parametrize("radius, goal, stuck", [(0.5, 1.9, False), (0.5, 4, True), (5, 1.5, True)])
def test_a_walker_that_cannot_get_there_is_a_problem_even_in_a_summary(prowl, radius, goal, stuck):
    snapshot = {"map": prowl.store("maps", "cells", grid(*["..#.."] * 3)), "dt": 0.1,
                "targets": [{"id": "p", "position": {"x": 1, "y": 1}, "radius": radius}]}
    answer = prowl.simulate(snapshot=snapshot, seeds=[1, 2], runs=False,
                            scripts=[{"target": "p", "points": [{"x": goal, "y": 1}]}])
    assert answer["summary"]["runs"] == 2 and [(problem["pointer"], problem["code"]) for run in answer["runs"]
                                               for problem in run["problems"]] == [("/scripts/0",
                                                                                    "unreachable")] * stuck


def test_drafts_are_tried_and_no_game_sees_them(prowl):
    snapshot, before = duel(prowl), prowl.revision()
    strong = {**BITER, "skills": [melee(windup=0.5, range=1.5, damage=30)]}
    drafts = {"monsters": [{"id": "biter", "document": strong}], "maps": [{"id": "pit", "document": {"plane": "xy"}}]}
    assert run_of(prowl, snapshot={**snapshot, "map": "pit"}, drafts=drafts)["time_to_kill"] == 1.5
    assert run_of(prowl, snapshot=snapshot)["time_to_kill"] == 3.5 and prowl.revision() == before


def test_each_problem_is_told_once(prowl):
    snapshot = {"map": "open-xy", "dt": 0.1, "closed_doors": ["x"], "paused": True,
                "agents": [{"id": "m", "monster": "gurnt", "position": {}, "memory": "AAAA"}]}
    run = run_of(prowl, snapshot=snapshot, duration=1, frames=True)
    assert sorted((p["time"], p["code"]) for p in run["problems"]) == [(0, "unknown_door"), (0, "unknown_monster")]
    assert run["frames"][-1]["reply"]["agents"][0]["memory"] == "AAAA"


def scripted(**fields):
    return {"encounter": "grunt", "scripts": [{"target": "player", **fields}]}


@pytest.mark.parametrize("body, pointer, words", [
    ({}, "/encounter", "exactly one"), ({"encounter": "grunt", "snapshot": {"map": "a"}}, "/encounter", "exactly one"),
    ({"encounter": "grnt"}, "/encounter", 'did you mean "grunt"'),
    ({"encounter": "grunt", "seed": 1}, "/seed", "seeds"),
    ({"snapshot": {"map": "open-xy", "dt": 1, "agents": [{}]}}, "/snapshot/agents/0/id", "required"),
    ({"encounter": "grunt", "seeds": [1.5]}, "/seeds/0", "whole"),
    ({"encounter": "grunt", "dt": 0}, "/dt", "more than"),
    (scripted(target="playr"), "/scripts/0/target", '"player"'),
    (scripted(path="x"), "/scripts/0/path", "unknown path"),
    (scripted(points=[{"w": 1}]), "/scripts/0/points/0/w", "unknown"),
    (scripted(mode="loop"), "/scripts/0/mode", "only"),
    (scripted(points=[{}], mode="lop"), "/scripts/0/mode", '"loop"'), (scripted(speed=-1), "/scripts/0/speed", "least"),
    (scripted(points=[{}], path="side-street"), "/scripts/0/points", "not both"),
    (scripted(attack={"damage": 1}), "/scripts/0/attack/range", "required"),
    ({"encounter": "grunt", "scripts": [{"target": "player"}] * 2}, "/scripts/1/target", "already"),
    ({"encounter": "grunt", "drafts": {"monsters": [{"id": "grunt", "document": {"brain": {"do": "x"}}}]}},
     "/drafts/monsters/0/document/brain/do", "unknown word"),
    ({"encounter": "e", "drafts": {"encounters": [{"id": "e", "document": {
        "map": "charger-pit", "groups": [{"monster": "grunt", "count": 99}]}}]}},
     "/drafts/encounters/0/document/groups/0/count", "room"),
    ({"encounter": "grunt", "seeds": [1] * 10001}, "/seeds", "10,000"),
    ({"encounter": "grunt", "scripts": [{}] * 1001}, "/scripts", "1,000"),
    ({"encounter": "grunt", "duration": 86400, "dt": 0.01}, "/duration", "work limit of 5,000,000"),
    ({"snapshot": {"map": "open-xy", "dt": 1e-300}}, "/duration", "work limit"),
    ({"encounter": "battle-tank", "duration": 9000, "frames": True}, "", "64 MiB")])
def test_a_wrong_simulation_is_refused(prowl, body, pointer, words):
    error = prowl.post("/v1/simulate", body).error()
    assert error["pointer"] == pointer and words in error["detail"]


def test_ticks_and_edits_go_on_during_a_simulation_and_a_stop_ends_it(start_service):
    service = start_service(("--listen", "127.0.0.1:0", "--threads", "1", "--stop-timeout", "0.1"))
    designer = Client(service.port)
    designer.connection.request("POST", "/v1/simulate", json.dumps(
        {"encounter": "battle-tank", "duration": 100, "seeds": list(range(700)), "timeline": False}))
    for hp in range(1, 21):
        service.patch("/v1/monsters/battle-tank", {"max_hp": hp}).expect(200)
        assert service.tick(duel(service))["agents"][0]["state"] == "chase"
    service.get("/v1/bundle").expect(200)
    service.process.terminate()
    answer = designer.connection.getresponse()
    assert (answer.status, json.load(answer)["errors"][0]["code"]) == (503, "stopping")


def test_a_simulation_ends_when_its_client_hangs_up(fresh):
    """Judged by processor time, since the whole simulation would take many seconds."""
    def seconds_used():
        fields = Path(f"/proc/{fresh.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")
    designer, before = Client(fresh.port), seconds_used()
    designer.connection.request("POST", "/v1/simulate", json.dumps(
        {"encounter": "battle-tank", "duration": 100, "seeds": list(range(700)), "runs": False}))
    while seconds_used() < before + 0.1:
        time.sleep(0.01)
    designer.connection.close()
    fresh.simulate(encounter="grunt", duration=1)
    assert seconds_used() < before + 3


def test_a_client_that_closes_only_its_side_is_told_why(prowl):
    designer = Client(prowl.port)
    designer.connection.request("POST", "/v1/simulate", json.dumps(
        {"encounter": "battle-tank", "duration": 100, "seeds": list(range(700)), "runs": False}))
    time.sleep(0.2)
    designer.connection.sock.shutdown(socket.SHUT_WR)
    assert json.load(designer.connection.getresponse())["errors"][0]["code"] == "hung_up"
