"""A reply depends only on the request and the documents."""

import base64
import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from grids import KINDS, Ground, build_index
from match import Match, grid, melee, monster, path, rules
from service import Client, vector

LEVEL = grid(*["".join(random.Random(row).choices(".#", [7, 1], k=24)) for row in range(24)])
BRAWLER = monster(
    rules({"do": "use_skill", "skill": "hit", "hold": True},
          {"when": "self.leash_distance > 6", "do": "return_home", "hold": True},
          {"when": "target.exists and chance(0.9)", "do": "chase"}, {"do": "patrol"}),
    path="round", radius=0.3, senses={"fov": 200, "sight": 6}, death={"respawn_after": 1}, think_interval=0.25,
    skills=[melee(windup=0.3, lock=0.1, cooldown=0.2, damage=35, first_cooldown={"min": 0, "max": 1})])


def stock(service):
    service.store("maps", "brawl", LEVEL)
    service.store("paths", "round", path([(2, 2), (21, 3), (20, 20), (3, 21), (12, 12)], mode="random", wait=0.2))
    service.store("monsters", "brawler", BRAWLER)
    return service


def brawl(service):
    rng = random.Random(1)
    match = Match(service, "brawl", 0.1, seed=42)
    for number in range(30):
        match.agent(rng.choice(["brawler", "brawler", "grunt"]), (rng.uniform(0, 24), rng.uniform(0, 24)),
                    id=f"m{number}", team=rng.choice(["red", "blue"]))
    match.target((12, 12), hp=500)
    return match


def play(match, services, before_tick=lambda tick: None):
    replies = []
    for tick in range(150):
        before_tick(tick)
        replies.append(services[tick % len(services)].post("/v1/tick", match.snapshot).expect(200).body)
        match.apply(json.loads(replies[-1]))
    return replies


def test_two_processes_in_turn_and_a_restart_equal_one(start_service):
    alone, first, second = (stock(start_service(("--listen", "127.0.0.1:0", "--threads", threads)))
                            for threads in "123")
    match = brawl(alone)
    expected = play(match, [alone])
    assert {event["type"] for event in match.events} == {"spotted", "lost", "skill", "damage", "died", "respawn"}
    assert play(brawl(first), [first, second], lambda tick: tick == 75 and second.restart()) == expected


@pytest.mark.parametrize("kind", KINDS)
def test_routes_and_chases_are_the_same_bytes_cold_and_warm_on_any_threads(serve, kind):
    rng, radii = random.Random(kind), [0, 0.1, 0.37, 0.5, 0.9]
    rows, doors = KINDS[kind](rng)
    alone, threaded = serve("--threads", 1), serve("--threads", 4)
    for service in alone, threaded:
        level = Ground(service, rows, doors, 0.4)
        for number, radius in enumerate(radii):
            service.store("monsters", f"size{number}", monster({"do": "chase"}, radius=radius))
    # Some places are in walls, or have no room for the body.
    pairs = [[(rng.uniform(0, len(rows)), rng.uniform(0, len(rows))) for _ in range(2)] for _ in range(300)]
    door_sets = [[], rng.sample(list(level.doors), 5), rng.sample(list(level.doors), 15)]
    queries = [{"from": vector(start), "to": vector(goal)} for start, goal in pairs[:12]]
    requests = [("/v1/maps/ground/routes", {"queries": queries, "radius": radius, "closed_doors": closed})
                for radius in radii for closed in door_sets]
    match = Match(alone, level.map, 0.3)
    for number, (start, _) in enumerate(pairs):
        match.agent(f"size{number % len(radii)}", start, id=f"m{number}", target=f"p{number % 7}")
    targets = [match.target(goal, id=f"p{number}") for number, (_, goal) in enumerate(pairs[:7])]
    for tick in range(6):
        match.snapshot["closed_doors"] = door_sets[tick // 2]
        match.move(targets[tick], level.place(rng))
        requests.append(("/v1/tick", json.dumps(match.snapshot)))
        match.step()

    def replies(service, order=1):
        return [service.post(*request).expect(200).body for request in requests[::order]][::order]
    expected = replies(alone)
    assert replies(threaded, -1) == expected
    for service in alone, threaded:
        service.restart()
        if kind == "rooms":
            build_index(service, level.map, pairs)
        assert replies(service) == expected
    threaded.restart()
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(replies, [Client(threaded.port) for _ in range(3)])) == [expected] * 3


def test_the_order_of_agents_changes_nothing(prowl):
    match, rng = brawl(stock(prowl)), random.Random(2)
    for _ in range(100):
        agents = rng.sample(match.snapshot["agents"], 30)
        shuffled = prowl.tick({**match.snapshot, "agents": agents})
        match.step()
        assert shuffled == {**match.reply, "agents": [match.decisions[agent["id"]] for agent in agents]}


def test_many_games_at_once_on_a_cold_map_agree(prowl):
    stock(prowl)

    def game(_):
        client = Client(prowl.port)
        return play(brawl(client), [client])
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(game, range(4))
    assert others == [first] * 3


def test_memory_is_small_plain_base64url(prowl):
    match = Match(prowl)
    match.agent("grunt", (101.25, 3.5))
    match.target((95.123456, 3.5), id="player-1")
    for decision in match.run(3):
        packed = base64.urlsafe_b64decode(decision["memory"])
        assert len(packed) < 64 and base64.urlsafe_b64encode(packed).decode() == decision["memory"]
        assert "=" not in decision["memory"]


def test_one_agents_trouble_spoils_no_other(prowl):
    match = Match(prowl, closed_doors=[])
    match.agent("grunt")
    match.target((9, 0))
    memory = match.step()["memory"]
    flipped = memory[:5] + ("A" if memory[5] != "A" else "B") + memory[6:]
    alone = prowl.tick(match.snapshot)["agents"][0]
    for name, fields in {"monster": {"monster": "grnut", "memory": "any \"text\" é"}, "path": {"path": "nope"},
                         "flipped": {"memory": flipped}, "cut": {"memory": memory[:-4]}, "text": {"memory": "{x}"},
                         "target": {"target": "nobody"}}.items():
        match.agent("grunt", id=name, memory=memory).update(fields)
    reply = prowl.tick({**match.snapshot, "closed_doors": ["gate"]})
    assert reply["agents"][0] == alone
    assert [(problem["agent"], problem["pointer"], problem["code"]) for problem in reply["problems"]] == [
        ("", "/closed_doors/0", "unknown_door"), ("monster", "/agents/1/monster", "unknown_monster"),
        ("path", "/agents/2/path", "unknown_path"), ("flipped", "/agents/3/memory", "damaged_memory"),
        ("cut", "/agents/4/memory", "damaged_memory"), ("text", "/agents/5/memory", "damaged_memory"),
        ("target", "/agents/6/target", "unknown_target")]
    assert "grnut" in reply["problems"][1]["detail"]
    assert [(decision["action"], decision["memory"]) for decision in reply["agents"][1:3]] == [
        ("idle", "any \"text\" é"), ("idle", memory)]
    assert {(decision["action"], decision["memory"]) for decision in reply["agents"][3:6]} == {("chase", memory)}


def test_the_memory_of_the_first_release_still_reads(prowl):
    """A grunt first posted at x = 2.5 is 0.2 s into a swing at "p"."""
    match = Match(prowl)
    grunt = match.agent("grunt", (7, 0), memory="EvUDONOh_WsJgNRhQXBSpQ1i9QN33PnvDMCaDAD4F1x1")
    match.target((8.5, 0))
    match.run(0.3)
    assert [(event["type"], event["time"]) for event in match.events] == [("damage", 0.3)]
    grunt["hp"] = 0
    match.run(5)
    assert match.where() == (2.5, 0)
