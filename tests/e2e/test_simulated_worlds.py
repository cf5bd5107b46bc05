"""Simulations in which obstacles move, doors open, and targets jump or cross links."""

import json

import pytest
from match import Match, box, grid, monster, node, outline
from service import ground, run_prowl, vector
from test_simulate import assert_plays_as_a_game_does, run_of, times_of
from test_world_fields import BARREL, CHASER, KEEP, refusal

PLAYER = {"id": "p", "position": vector((9.5, 1.5)), "radius": 0.3}
# A side view, with up along +y: ground, and a ledge that is 2 higher.
LEDGE = grid("##########", "......####", "......####", "..........", "..........", "..........", "..........")


@pytest.fixture(autouse=True)
def documents(prowl):
    prowl.store("maps", "keep", KEEP)
    prowl.store("maps", "ledge", LEDGE)
    prowl.store("monsters", "warden", {**CHASER, "radius": 0.3, "movement": {"opens_doors": True, "forbid": ["crawl"]}})
    prowl.store("monsters", "crawler", {**CHASER, "radius": 0.3})


def keep_with(kind=None, **fields):
    agents = [{"id": "m", "monster": kind, "position": vector((2.5, 4.5)), "hp": 100}] if kind else []
    return {"map": "keep", "dt": 0.1, "agents": agents, "targets": [PLAYER], "closed_doors": ["gate"], **fields}


def posted(run, field):
    return [frame["snapshot"].get(field, []) for frame in run["frames"]]


def test_changes_apply_by_time_and_then_by_their_order(prowl):
    def post(id, x):
        return {"id": id, "position": {"x": x}, "radius": 0.1}

    changes = [{"time": 0.3, "remove_obstacles": ["a"], "open_doors": ["gate"], "lock_doors": ["hatch"]},
               {"time": 0.3, "obstacles": [post("a", 5)], "unlock_doors": ["hatch"], "close_doors": ["hatch"]},
               {"time": 0.15, "obstacles": [post("b", 3), post("b", 4)], "lock_doors": ["gate"]},
               {"time": 0, "obstacles": [post("b", 2)], "close_doors": ["gate"]},
               {"time": 0.4, "remove_obstacles": ["b"]}]
    run, again = prowl.simulate(snapshot=keep_with(obstacles=[post("a", 1)]), changes=changes, duration=0.5,
                                frames=True, seeds=[1, 2])["runs"]
    assert [sorted(each["position"]["x"] for each in all) for all in posted(run, "obstacles")] == [
        [1, 2], [1, 2], [1, 3, 4], [3, 4, 5], [5]]
    assert posted(run, "closed_doors") == [["gate"]] * 3 + [["hatch"]] * 2
    assert posted(run, "locked_doors") == [[]] * 2 + [["gate"]] * 3
    assert all(posted(again, field) == posted(run, field) for field in ("obstacles", "closed_doors", "locked_doors"))


@pytest.mark.parametrize("changes, code, pointer", [
    ([{}], "required", "/0/time"),
    ([{"time": 2, "obstacles": [{**BARREL, "id": "a"}]}, {"time": 1, "remove_obstacles": ["a"]}],
     "unknown_obstacle", "/1/remove_obstacles/0"),
    *(([{"time": 0, field: ["gate", "no such"]}], "unknown_door", f"/0/{field}/1")
      for field in ("open_doors", "close_doors", "lock_doors", "unlock_doors")),
    ([{"time": 0, "targets": [{"id": "m", "position": {}}]}], "unknown_target", "/0/targets/0/id"),
    ([{"time": 0, "obstacles": [BARREL] * 6000}] * 2, "limit", "/1/obstacles"),
    ([{"time": 0}] * 10_001, "limit", ""),
], ids=lambda value: value if isinstance(value, str) else "")
def test_a_wrong_change_is_refused(prowl, changes, code, pointer):
    answer = prowl.post("/v1/simulate", {"snapshot": keep_with("warden"), "changes": changes})
    assert refusal(answer) == (code, f"/changes{pointer}")


@pytest.mark.parametrize("script, code, field", [
    ({"movement": {"mode": "fly"}}, "misplaced", ""),
    ({"movement": {"speed": 2}, "points": [{}]}, "unknown_field", "/speed"),
    ({"movement": {"gravity": 2}, "points": [{}]}, "misplaced", "/gravity")])
def test_a_scripts_wrong_movement_is_refused(prowl, script, code, field):
    answer = prowl.post("/v1/simulate", {"snapshot": keep_with(), "scripts": [{"target": "p", **script}]})
    assert refusal(answer) == (code, f"/scripts/0/movement{field}")


def test_a_door_opens_as_it_does_in_a_game(prowl):
    run = run_of(prowl, snapshot=keep_with("warden"), duration=3, frames=True)
    match = Match(prowl)
    match.snapshot, match.opens_doors = keep_with("warden"), True
    assert_plays_as_a_game_does(match, run)
    assert len(times_of(run, "open_door")) == 1 and match.where()[0] > 8


@pytest.mark.parametrize("dt", [0.05, 0.25])
def test_a_door_takes_its_time_to_open(prowl, dt):
    run = run_of(prowl, snapshot=keep_with("warden"), duration=4, dt=dt, door_seconds=1, frames=True)
    opened = next(frame["time"] for frame in run["frames"] if "closed_doors" not in frame["snapshot"])
    assert opened == pytest.approx(times_of(run, "open_door")[0] + dt + 1)


def test_a_door_that_is_locked_while_it_opens_stays_closed_until_it_is_unlocked(prowl):
    changes = [{"time": 1, "lock_doors": ["gate"]}, {"time": 3, "unlock_doors": ["gate"]}]
    run = run_of(prowl, snapshot=keep_with("warden"), duration=8, door_seconds=1, changes=changes, frames=True)
    opened = next(frame["time"] for frame in run["frames"] if "closed_doors" not in frame["snapshot"])
    assert times_of(run, "open_door")[0] < 1 and opened > 4


def crossings(run):
    return [(entry["source"], entry["name"], entry["kind"]) for entry in run["timeline"] if entry["type"] == "link"]


def test_each_crossing_is_counted_once(prowl):
    script = {"target": "p", "points": outline([(4, 0.5), (7, 0.5)]), "speed": 6}
    answer = prowl.simulate(snapshot=keep_with(), scripts=[script], duration=6)
    run, = answer["runs"]
    assert crossings(run) == [("p", "hatch", "crawl")] * 2 and run["problems"] == []
    assert answer["summary"]["targets"][0]["links_crossed"]["mean"] == 2
    run = run_of(prowl, snapshot=keep_with("crawler"), duration=6)
    assert crossings(run) == [("m", "hatch", "crawl")]
    assert run["links_crossed"] == run["agents"][0]["links_crossed"] == 1


@pytest.mark.parametrize("seconds", [0, 1])
def test_a_queue_at_a_link_crosses_it_once_each(prowl, seconds):
    keep = {**KEEP, "links": [{**KEEP["links"][0], "seconds": seconds}]}
    encounter = {"map": "keep", "groups": [{"monster": "crawler", "count": 8, "position": vector((3, 2)), "spread": 2}],
                 "targets": [PLAYER], "closed_doors": ["gate"]}
    run = run_of(prowl, encounter="queue", duration=20, drafts={"maps": [{"id": "keep", "document": keep}],
                                                                "encounters": [{"id": "queue", "document": encounter}]})
    assert [agent["links_crossed"] for agent in run["agents"]] == [1] * 8


def walk_to_the_left_room(service, movement=None, **request):
    script = {"target": "p", "points": outline([(0.5, 4.5)]), "movement": movement}
    return run_of(service, scripts=[script], duration=8, **request)


def test_a_scripted_target_opens_doors_only_if_its_movement_says_so(prowl):
    run = walk_to_the_left_room(prowl, {"forbid": ["crawl"]}, snapshot=keep_with())
    assert [problem["code"] for problem in run["problems"]] == ["unreachable"]
    run = walk_to_the_left_room(prowl, {"forbid": ["crawl"], "opens_doors": True}, snapshot=keep_with())
    assert run["problems"] == [] and len(times_of(run, "open_door")) == 1
    assert ground(run["targets"][0]["position"]) == pytest.approx((0.5, 4.5))


def test_an_obstacle_stops_a_scripted_target_until_it_is_removed(prowl):
    snapshot = keep_with(closed_doors=["hatch"], obstacles=[{"id": "a", "points": outline(box(5, 3, 6, 6))}])
    run = walk_to_the_left_room(prowl, snapshot=snapshot)
    assert [problem["code"] for problem in run["problems"]] == ["unreachable"]
    assert run["targets"][0]["position"]["x"] > 6
    run = walk_to_the_left_room(prowl, snapshot=snapshot, changes=[{"time": 3, "remove_obstacles": ["a"]}])
    assert run["problems"] == [] and ground(run["targets"][0]["position"]) == pytest.approx((0.5, 4.5))


def test_an_obstacle_stops_a_scripted_attack(prowl):
    snapshot = {"map": "open-xy", "dt": 0.1, "targets": [{"id": "p", "position": {}}],
                "agents": [{"id": "m", "monster": prowl.store("monsters", "post", monster(node("idle"))),
                            "position": {"x": 6}}],
                "obstacles": [{**BARREL, "id": "a"}, {**BARREL, "position": {"y": -1e9}}]}
    run = run_of(prowl, snapshot=snapshot, duration=2, changes=[{"time": 1.5, "remove_obstacles": ["a"]}],
                 scripts=[{"target": "p", "attack": {"damage": 1, "range": 9}}])
    assert times_of(run, "damage") == [1.6] and [problem["code"] for problem in run["problems"]] == ["out_of_world"]


def test_a_change_puts_a_target_on_a_platform_and_it_stays_there(prowl):
    snapshot = {"map": "ledge", "dt": 0.5, "targets": [{"id": "p", "position": vector((1, 1.5))}]}
    changes = [{"time": time, "targets": [{"id": "p", "position": vector(at)}]}
               for time, at in [(0, (2, 1.5)), (1, (8, 3.5))]]
    run = run_of(prowl, snapshot=snapshot, changes=changes, duration=2, frames=True)
    assert [ground(player["position"]) for player, in posted(run, "targets")] == [(2, 1.5)] * 2 + [(8, 3.5)] * 2


@pytest.mark.parametrize("jump_height, arrives", [(3, True), (1, False)])
def test_a_scripted_platformer_jumps_as_high_as_its_movement_says(prowl, jump_height, arrives):
    snapshot = {"map": "ledge", "dt": 0.1, "targets": [{"id": "p", "position": vector((1, 1.5))}]}
    script = {"target": "p", "points": outline([(3, 1.5), (8, 3.5)]),
              "movement": {"mode": "platform", "jump_height": jump_height}}
    run = run_of(prowl, snapshot=snapshot, scripts=[script], duration=6)
    assert (("p", "", "jump") in crossings(run)) == arrives
    assert (ground(run["targets"][0]["position"]) == pytest.approx((8, 3.5), abs=0.1)) == arrives
    assert [problem["code"] for problem in run["problems"]] == ([] if arrives else ["unreachable"])


def test_the_command_plays_an_encounters_obstacles_and_a_files_changes(tmp_path):
    encounter = {"map": "open-xy", "groups": [{"monster": "charger"}], "targets": [{"id": "p", "position": {"x": 6}}],
                 "obstacles": [{**BARREL, "id": "a"}]}
    request = {"encounter": "hidden", "drafts": {"encounters": [{"id": "hidden", "document": encounter}]},
               "changes": [{"time": 1, "remove_obstacles": ["a"]}]}
    for document, sighting in [(encounter, {"count": 0}), (request, {"count": 1, "mean": 1})]:
        (tmp_path / "match.json").write_text(json.dumps(document))
        summary = json.loads(run_prowl("simulate", "match.json", "--summary", "--duration", "2", cwd=tmp_path).stdout)
        assert sighting.items() <= summary["time_to_first_sighting"].items()
