"""Encounters and simulations with effects, heals, summons, objects and relations."""

import pytest
from match import Match, effect, gun, idle, monster, node, rules, use, variables
from test_simulate import assert_plays_as_a_game_does, run_of, times_of

DUMMY = monster(idle("stand"))
CRATE = {"id": "crate", "position": {"x": 1, "y": 2, "z": 0}, "tags": ["loot"], "variables": variables(gold=3)}
TRUCE = {"teams": ["players", "cattle"], "stance": "neutral"}
ATTACK = {"damage": 10, "range": 9}


def scene(prowl, *agents, **fields):
    """Dummies 2, 4, ... from the player."""
    dummy = prowl.store("monsters", "dummy", DUMMY)
    return {"map": "open-xy", "dt": 0.1, "targets": [{"id": "p", "position": {}, "hp": 100}],
            "agents": [{"id": "abc"[i], "monster": dummy, "position": {"x": 2 + 2 * i}, **agent}
                       for i, agent in enumerate(agents or [{}])], **fields}


def damage_in(run):
    return [(entry["time"], entry["target"], entry["amount"]) for entry in run["timeline"] if entry["type"] == "damage"]


def test_an_encounter_spawns_with_its_traits_and_posts_them_on_every_tick(prowl):
    traits = {"facing": {"x": 0, "y": 1, "z": 0}, "tags": ["elite"], "variables": variables(rank=2)}
    prowl.store("encounters", "traits", {
        "map": "open-xy", "objects": [CRATE], "relations": [TRUCE],
        "groups": [{"monster": prowl.store("monsters", "dummy", DUMMY), "count": 2, "max_hp": 250, **traits}],
        "targets": [{"id": "p", "position": {"x": 30}, "visibility": 0, **traits}]})
    first = prowl.post("/v1/encounters/traits/spawn", {}).expect(200).json
    assert all({**traits, "hp": 250, "max_hp": 250}.items() <= agent.items() for agent in first["agents"])
    last = run_of(prowl, encounter="traits", duration=0.5, frames=True)["frames"][-1]
    for snapshot in (first, last["snapshot"]):
        assert (snapshot["objects"], snapshot["relations"]) == ([CRATE], [TRUCE])
        assert {**traits, "visibility": 0}.items() <= snapshot["targets"][0].items()
    assert last["snapshot"]["agents"][0]["tags"] == ["elite"] and last["reply"]["agents"][0]["facing"]["y"] == 1


@pytest.mark.parametrize("fields, code, pointer", [
    ({"objects": [CRATE, CRATE]}, "duplicate", "/objects/1/id"),
    ({"relations": [{**TRUCE, "teams": ["a"]}]}, "out_of_range", "/relations/0/teams"),
    ({"groups": [{"monster": "grunt", "count": 60_000, "tags": ["a"]}]}, "limit", "/groups/0/count")])
def test_a_bad_encounter_is_refused(prowl, fields, code, pointer):
    error = prowl.put("/v1/encounters/bad", {"map": "open-xy", **fields}).error()
    assert (error["code"], error["pointer"]) == (code, pointer)


def summoner(prowl, **skill):
    imp = monster(rules(use("gun"), idle("rest")), max_hp=10, death={"despawn_after": 0.2},
                  skills=[gun(damage=1, cooldown=1, effects=[effect("burn", 1, hp_per_second=-2)])])
    skills = [{"name": "call", "type": "summon", "monster": prowl.store("monsters", "imp", imp), "cooldown": 1,
               **skill},
              {"name": "mend", "type": "direct", "range": 1, "heal": 15, "cooldown": 1}]
    brain = rules(use("call"), use("mend", on="self"), idle("rest"))
    return prowl.store("monsters", "witch", monster(brain, skills=skills))


def test_summons_heals_and_effects_play_as_in_a_game(prowl):
    match = Match(prowl)
    match.agent(summoner(prowl, count=2), hp=60, team="coven")
    match.target((6, 0), hp=1000)
    run = run_of(prowl, snapshot=match.snapshot, duration=3.5, frames=True)
    assert_plays_as_a_game_does(match, run)
    witch, *imps = run["agents"]
    assert (witch["hp"], witch["healing_done"], witch["healing_taken"], run["healing_done"]) == (100, 40, 40, 40)
    assert [imp["id"] for imp in imps] == [event["target"] for event in match.happened("spawn")] and len(imps) == 8
    assert all((imp["team"], imp["hp"]) == ("coven", 10) for imp in imps) and imps[0]["damage_dealt"] > 3


def test_summons_that_despawn_leave_the_snapshots_and_stay_in_the_summary(prowl):
    snapshot = scene(prowl, {"monster": summoner(prowl, radius=3), "hidden": True})
    answer = prowl.simulate(snapshot=snapshot, duration=30, seeds=[1, 2], frames=True, frame_every=10,
                            scripts=[{"target": "p", "attack": {**ATTACK, "interval": 0.2}}])
    imps, witch = answer["summary"]["monsters"]
    assert (imps["monster"], witch["count"]) == ("imp", 1) and imps["count"] >= 25 and imps["deaths"]["median"] == 1
    assert max(len(frame["snapshot"]["agents"]) for frame in answer["runs"][0]["frames"]) <= 3


@pytest.mark.parametrize("dt", [0.02, 0.1, 0.25])
def test_a_scripted_walker_is_slowed_and_stunned_and_faces_its_way(prowl, dt):
    changes = [{"time": 1, "effects": [effect("mud", 1, target="p", speed=0.5)]},
               {"time": 2, "effects": [effect("bash", 1, target="p", stun=True)]}]
    run = run_of(prowl, snapshot=scene(prowl), dt=dt, duration=4, changes=changes, frames=True,
                 scripts=[{"target": "p", "points": [{"y": -50}], "speed": 2}])
    assert run["targets"][0]["position"]["y"] == pytest.approx(-5)
    assert {frame["snapshot"]["targets"][0]["facing"]["y"] for frame in run["frames"]} == {-1}


def test_a_scripted_attack_obeys_effects_and_relations(prowl):
    changes = [{"time": 1, "effects": [effect("weak", 0.5, target="p", damage_dealt=0.5),
                                       effect("ward", 0.5, target="b", damage_taken=0.5)]},
               {"time": 2, "effects": [effect("jeer", 0.5, target="p", source="c", taunt=True)]},
               {"time": 3, "effects": [effect("bash", 0.5, target="p", stun=True)]}]
    run = run_of(prowl, snapshot=scene(prowl, {"team": "cattle"}, {}, {}, relations=[TRUCE]), duration=4,
                 changes=changes, scripts=[{"target": "p", "attack": ATTACK}])
    assert damage_in(run) == [(0.1, "b", 10), (1.1, "b", 2.5), (2.1, "c", 10), (3.6, "b", 10)]


def test_a_scripted_attack_lands_its_effects(prowl):
    attack = {**ATTACK, "damage": 0, "interval": 9, "effects": [effect("venom", 1, hp_per_second=-8, stun=True)]}
    run = run_of(prowl, snapshot=scene(prowl), duration=2, scripts=[{"target": "p", "attack": attack}])
    assert run["agents"][0]["hp"] == pytest.approx(92) and run["targets"][0]["damage_dealt"] == 8
    assert times_of(run, "state") == [0, 0.1, 1.1]


def test_a_changes_hits_land_at_their_time_and_obey_effects(prowl):
    hit = {"target": "a", "source": "p", "amount": 40}
    changes = [{"time": 0.5, "hits": [hit], "effects": [effect("ward", 0.7, target="a", damage_taken=0.25)]},
               {"time": 1, "hits": [hit]}, {"time": 1.5, "hits": [{"target": "a", "amount": 60}, hit]}]
    run = run_of(prowl, snapshot=scene(prowl), duration=2, changes=changes, frames=True)
    assert damage_in(run) == [(0.5, "a", 40), (1, "a", 10), (1.5, "a", 60)] and run["time_to_death"] == 1.5
    assert run["frames"][5]["snapshot"]["agents"][0]["hits"] == [
        {"source": "p", "amount": 40, "position": {"x": 0, "y": 0, "z": 0}}]


def test_changes_alter_objects_noises_and_targets(prowl):
    traits = {"facing": {"x": -1, "y": 0, "z": 0}, "visibility": 0, "hidden": True, "tags": ["thief"],
              "variables": variables(keys=1), "hp": 7}
    moved, noise = {**CRATE, "position": {"x": 5, "y": 0, "z": 0}}, {"position": CRATE["position"], "loudness": 2}
    changes = [{"time": 0, "objects": [moved], "noises": [noise], "targets": [{"id": "p", **traits}]},
               {"time": 0.2, "remove_objects": ["crate"],
                "targets": [{"id": "p", "tags": [], "hidden": False, "hp": 0}]}]
    run = run_of(prowl, snapshot=scene(prowl, objects=[CRATE]), duration=0.3, changes=changes, frames=True)
    first, second, third = (frame["snapshot"] for frame in run["frames"])
    assert first["objects"] == second["objects"] == [moved] and "objects" not in third
    assert first["noises"] == [noise] and "noises" not in second
    assert traits.items() <= first["targets"][0].items() and traits.items() <= second["targets"][0].items()
    assert not {"tags", "hidden"} & set(third["targets"][0]) and third["targets"][0]["variables"] == variables(keys=1)
    assert run["targets"][0]["time_to_death"] == 0.2


@pytest.mark.parametrize("change, code, pointer", [
    ({"remove_objects": ["crate"]}, "unknown_object", "remove_objects/0"),
    ({"objects": [CRATE, CRATE]}, "duplicate", "objects/1/id"),
    ({"hits": [{"target": "z", "amount": 1}]}, "unknown_body", "hits/0/target"),
    ({"effects": [effect("jeer", 1, target="a", source="z", taunt=True)]}, "unknown_body", "effects/0/source"),
    ({"noises": [{"position": {"x": 1e9}}]}, "out_of_range", "noises/0/position/x")])
def test_a_bad_change_is_refused_at_its_place(prowl, change, code, pointer):
    error = prowl.post("/v1/simulate", {"snapshot": scene(prowl), "changes": [{"time": 1, **change}]}).error()
    assert (error["code"], error["pointer"]) == (code, f"/changes/0/{pointer}")


def test_a_follower_keeps_up_with_a_scripted_player(prowl):
    brain = node("sequence", {"do": "pick", "as": "boss", "among": "allies", "where": "not it.is_self"},
                 node("follow", on="boss", ahead=-2))
    snapshot = scene(prowl, {"monster": prowl.store("monsters", "page", monster(brain)), "team": "players"})
    run = run_of(prowl, snapshot=snapshot, duration=8, scripts=[{"target": "p", "points": [{"y": 15}]}])
    assert run["agents"][0]["position"] == pytest.approx({"x": 0, "y": 13, "z": 0}, abs=0.1)


@pytest.mark.parametrize("source, hidden, state", [(None, False, "idle"), ("p", True, "idle"), ("p", False, "chase")])
def test_only_a_source_that_shows_gives_a_changes_hit_a_position(prowl, source, hidden, state):
    match = Match.of_brain(prowl, rules(node("chase"), node("investigate"), node("idle")), senses={"sight": 0})
    match.target((30, 0), hidden=hidden)
    answer = prowl.simulate(snapshot=match.snapshot, duration=1,
                            changes=[{"time": 0, "hits": [{"target": "m", "source": source, "amount": 1}]}])
    assert answer["runs"][0]["agents"][0]["states"][0]["state"] == state


def test_a_simulations_dt_has_a_ticks_floor(prowl):
    assert prowl.simulate(encounter="hopper", dt=5e-324, duration=5e-324)["dt"] == 1e-100
