"""A body that has fallen past the limit on coordinates gets a problem, and the rest of the tick goes on."""

import copy
import math
import random

import protobuf
import pytest
import random_worlds
from match import Match, effect, idle, monster, node, rules
from service import SEEDS

FAR = {"y": -1.1e7}
GRUNT = {"id": "m", "monster": "grunt", "position": {}}
PLAYER = {"id": "p", "position": {"x": 6}}
WORLD = {"map": "open-xz", "dt": 0.1, "agents": [GRUNT], "targets": [PLAYER]}
SHOT = {"position": {"x": -1}, "velocity": {"x": 20}, "damage": 5}


def problems_of(reply):
    return [(problem.get("agent", ""), problem["code"], problem["pointer"]) for problem in reply["problems"]]


@pytest.mark.parametrize("field", ["position", "velocity", "facing"])
@pytest.mark.parametrize("far", [FAR, {"x": 1.0000001e7}, {"x": 1e308, "z": -1e308}])
def test_a_fallen_agent_idles_and_the_rest_play_on(prowl, field, far):
    memory = prowl.tick(WORLD)["agents"][0]["memory"]
    fallen = {**GRUNT, "id": "fallen", "team": "rogues", "position": {"x": 1}, "memory": memory, field: far}
    reply = prowl.tick({**WORLD, "agents": [fallen, GRUNT]})
    assert problems_of(reply) == [("fallen", "out_of_world", f"/agents/0/{field}")]
    assert "1e7" in reply["problems"][0]["detail"]
    decision = reply["agents"].pop(0)
    assert (decision["action"], decision["memory"], decision["speed"], decision["max_hp"]) == ("idle", memory, 0, 100)
    assert decision["position"] == {"x": 0, "y": 0, "z": 0, **fallen["position"]}
    assert {**reply, "problems": []} == prowl.tick(WORLD)


def test_the_last_coordinate_is_in_the_world(prowl):
    edge = {"x": 1e7, "y": -1e7}
    assert prowl.tick({**WORLD, "targets": [{"id": "p", "position": edge, "velocity": edge}]})["problems"] == []


@pytest.mark.parametrize("field", ["position", "velocity", "facing"])
@pytest.mark.parametrize("forced", [{}, {"target": "p"}])
def test_a_fallen_target_is_gone_to_those_who_had_it(prowl, field, forced):
    match = Match(prowl)
    match.agent("grunt", **forced)
    match.target((1, 0), noise=5)
    assert match.step()["target"] == "p"
    match.snapshot["projectiles"] = [{**SHOT, "team": "monsters", "splash": 9}]
    gone = prowl.tick({**match.snapshot, "targets": []})
    match.player[field] = FAR
    reply = prowl.tick(match.snapshot)
    assert problems_of(reply) == [("p", "out_of_world", f"/targets/0/{field}")]
    assert {**reply, "problems": []} == {**gone, "problems": []}


def test_an_agent_goes_on_as_it_was_once_it_is_put_back(prowl):
    match = Match(prowl)
    match.agent("grunt")
    match.target((6, 0))
    match.run(0.5)
    wanted, place = prowl.tick(match.snapshot), match.me["position"]
    match.me["position"] = FAR
    match.apply(prowl.tick(match.snapshot))
    match.me["position"] = place
    assert prowl.tick(match.snapshot) == wanted


def test_a_fallen_corpse_stays_dead_and_a_trace_says_why_nothing_happens(prowl):
    reply = prowl.tick({**WORLD, "explain": True, "agents": [{**GRUNT, "position": FAR, "hp": 0}]})
    decision, = reply["agents"]
    assert (decision["action"], decision["trace"]["why_not"], reply["events"]) == ("dead", "it is out of the world", [])


def test_the_problems_of_others_keep_their_pointers(prowl):
    agents = [{**GRUNT, "id": "fallen", "position": FAR}, {**GRUNT, "monster": "no-such"}]
    assert sorted(problems_of(prowl.tick({**WORLD, "agents": agents, "closed_doors": ["no"]}))) == [
        ("", "unknown_door", "/closed_doors/0"), ("fallen", "out_of_world", "/agents/0/position"),
        ("m", "unknown_monster", "/agents/1/monster")]


@pytest.mark.parametrize("name, sound, field", [
    ("noises", {"position": {"z": 2}}, "position"), ("alarms", {"position": {"z": 2}}, "position"),
    ("projectiles", SHOT, "position"), ("projectiles", SHOT, "velocity"), ("projectiles", SHOT, "lands_at")])
def test_what_a_fallen_body_makes_is_dropped(prowl, name, sound, field):
    reply = prowl.tick({**WORLD, name: [sound, {**sound, field: FAR}]})
    assert problems_of(reply) == [("", "out_of_world", f"/{name}/1/{field}")]
    assert {**reply, "problems": []} == prowl.tick({**WORLD, name: [sound]})


@pytest.mark.parametrize("field", ["position", "facing"])
def test_no_one_picks_a_fallen_object(prowl, field):
    match = Match.of_brain(prowl, node("pick", among="objects", **{"as": "thing"}))
    match.object((1, 0), "near")[field] = FAR
    match.object((5, 0), "far")
    reply = prowl.tick({**match.snapshot, "explain": True})
    assert problems_of(reply) == [("", "out_of_world", f"/objects/0/{field}")]
    assert [pick["id"] for pick in reply["agents"][0]["trace"]["picks"]] == ["far"]


@pytest.mark.parametrize("paused, left", [(False, {"long": 0.9}), (True, {"long": 1, "brief": 0.1})])
def test_a_fallen_bodys_effects_run_down_and_do_nothing(prowl, paused, left):
    effects = [effect("long", 1, target="m", hp_per_second=-5), effect("brief", 0.1, target="m")]
    reply = prowl.tick({**WORLD, "agents": [{**GRUNT, "position": FAR}], "effects": effects, "paused": paused})
    assert ({kept["name"]: kept["seconds"] for kept in reply["effects"]}, reply["events"]) == (left, [])


def test_an_effect_limit_points_at_its_body_past_a_fallen_one(prowl):
    effects = [effect(f"e{i}", 1, target=id) for i in range(33) for id in "mp"]
    reply = prowl.tick({**WORLD, "agents": [{**GRUNT, "id": "a", "position": FAR}, GRUNT], "effects": effects,
                        "targets": [{"id": "q", "position": FAR}, PLAYER]})
    assert [problem for problem in problems_of(reply) if problem[1] == "effect_limit"] == [
        ("m", "effect_limit", "/agents/1/id"), ("p", "effect_limit", "/targets/1/id")]


def test_a_hit_from_out_of_the_world_counts_with_no_place(prowl):
    prowl.store("monsters", "touchy", monster(rules(idle("sore", when="clue.exists"), idle("calm"))))
    hits = [{"source": "q", "amount": 1}, {"source": "p", "amount": 5}]

    def tick(**place):
        agent = {**GRUNT, "monster": "touchy", "hits": [hits[0], {**hits[1], **place}]}
        return prowl.tick({**WORLD, "agents": [agent]})
    reply = tick(position=FAR)
    assert problems_of(reply) == [("m", "out_of_world", "/agents/0/hits/1/position")]
    assert reply["agents"] == tick()["agents"] and reply["agents"][0]["state"] == "sore"


def test_a_fallen_players_shot_still_spares_the_team(prowl):
    targets = [{"id": "p", "position": FAR}, {"id": "friend", "position": {"x": -0.5}}]
    reply = prowl.tick({**WORLD, "agents": [], "targets": targets, "projectiles": [{**SHOT, "source": "p"}]})
    assert (reply["events"], reply["projectiles"][0]["team"]) == ([], "players")


@pytest.mark.parametrize("number, echoed", [(math.nan, 1e30), (math.inf, 1e30), (-math.inf, -1e30)])
@pytest.mark.parametrize("axis", "xyz")
def test_a_number_that_is_not_finite_is_out_of_the_world(prowl, number, echoed, axis):
    odd = {axis: number}
    agents = [{**GRUNT, "id": field, field: odd} for field in ("position", "velocity", "facing")]
    reply = protobuf.tick(prowl, {
        **WORLD, "agents": [*agents, {**GRUNT, "hits": [{"position": odd}]}], "noises": [{"position": odd}],
        "targets": [PLAYER, {**PLAYER, "id": "q", "velocity": odd}]})
    assert [problem["pointer"] for problem in reply["problems"]] == [
        "/agents/0/position", "/agents/1/velocity", "/agents/2/facing", "/agents/3/hits/0/position",
        "/targets/1/velocity", "/noises/0/position"]
    assert reply["agents"][0]["position"] == {axis: echoed} and reply["agents"][2]["facing"] == {"x": 1}
    assert reply["agents"][3]["action"] == "chase"


@pytest.mark.parametrize("field", ["position", "velocity"])
def test_an_encounter_still_refuses_such_a_number(prowl, field):
    error = prowl.put("/v1/encounters/fallen", {"map": "open-xy", "targets": [{**PLAYER, field: FAR}]}).error(422)
    assert error["pointer"] == f"/targets/0/{field}/y" and "1e7" in error["detail"]


@pytest.mark.parametrize("field", ["position", "velocity"])
def test_a_simulation_tells_of_each_fallen_body_once_and_leaves_it_be(prowl, field):
    attack = {"damage": 1, "range": 1e15}
    start = {**WORLD, "agents": [{**GRUNT, "id": "a", "position": {"x": 5}, field: FAR}, GRUNT],
             "targets": [{**PLAYER, "id": "q", field: FAR}, PLAYER]}
    scripts = [{"target": id, "points": [{"x": 9}], "attack": attack} for id in "qp"]
    run, = prowl.post("/v1/simulate", {"snapshot": start, "duration": 3, "scripts": scripts}).expect(200).json["runs"]
    assert problems_of(run) == [("a", "out_of_world", f"/agents/0/{field}"),
                                ("q", "out_of_world", f"/targets/0/{field}")]
    for name in ("agents", "targets"):
        fallen, sound = run[name]
        assert fallen["position"] == {"x": 0, "y": 0, "z": 0, **start[name][0]["position"]}
        assert fallen["damage_dealt"] == fallen["damage_taken"] == 0
    assert run["agents"][1]["damage_taken"] == 3 and run["targets"][1]["position"]["x"] == 9


@pytest.mark.parametrize("seed", SEEDS)
def test_fallen_bodies_change_nothing_for_the_rest_of_a_random_world(prowl, seed):
    rng = random.Random(seed)
    match = random_worlds.match(prowl, rng)
    for _ in range(10):
        random_worlds.meddle(rng, match)
        wider = copy.deepcopy(match.snapshot)
        for name, body in [("agents", GRUNT), ("targets", PLAYER)]:
            far = {rng.choice("xyz"): rng.choice([-1, 1]) * 10 ** rng.uniform(7.1, 300)}
            fallen = {**body, "id": f"fallen {name}", "noise": 9, rng.choice(["position", "velocity"]): far}
            wider[name].insert(rng.randint(0, len(wider[name])), fallen)
        wanted, reply = prowl.tick(match.snapshot), prowl.tick(wider)
        assert protobuf.tick(prowl, wider) == protobuf.as_protobuf_has_it(reply)
        assert len(reply["problems"]) == len(wanted["problems"]) + 2
        others = [decision for decision in reply["agents"] if decision["id"] != "fallen agents"]
        assert {**reply, "agents": others, "problems": []} == {**wanted, "problems": []}
        match.apply(wanted)
