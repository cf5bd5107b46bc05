"""No request can take the thread or the memory that the others need."""

import json
import re

import pytest
from limits import LIMITS, NEEDED
from match import grid, monster
from overload import MIB, TICK, assert_busy, crowd, has_answer
from service import response_on, wait_for

DROPPED = 'prowl_requests_total{method="POST",route="/v1/tick",status="400"}'


def pillars(size):
    return grid(*["".join(".#"[x % 2 and y % 2] for x in range(size)) for y in range(size)])


@pytest.mark.parametrize("limit", LIMITS)
def test_in_a_small_container_each_limit_refuses_by_name(serve, limit):
    service, (make, words) = serve("--max-memory", "384M"), LIMITS[limit]
    for name, document in NEEDED.items():
        service.store("monsters", name, document)
    assert re.search(words, service.request(*make()).expect(413, 422).json["detail"])


def test_a_long_tick_holds_up_no_other_on_its_thread(serve, held):
    service = serve("--threads", 1)
    service.store("monsters", "thinker", monster({"do": "selector", "children": [
        {"do": "idle", "when": "+".join(["self.hp"] * 100) + "<0"}] * 500}))
    body = json.dumps(crowd(1900, "thinker")).encode()
    raw = held(service.open_request("POST /v1/tick", {"Content-Length": len(body)}, body))
    wait_for(lambda: service.metrics()["prowl_in_flight_bytes"] == len(body))
    for _ in range(20):
        service.post("/v1/tick", TICK).expect(200)
    assert not has_answer(raw)
    long = response_on(raw).expect(200).json["agents"]
    assert long[:5] == service.tick(crowd(5, "thinker"))["agents"]


def open_ticks(service, held, snapshot, count):
    """Connections on each of which the service has read that tick."""
    body = json.dumps(snapshot).encode()
    opened = [held(service.open_request("POST /v1/tick", {"Content-Length": len(body)}, body)) for _ in range(count)]
    wait_for(lambda: service.metrics()["prowl_in_flight_bytes"] == count * len(body))
    return opened


@pytest.mark.parametrize("threads", [1, 2])
def test_a_large_game_overtakes_requests_that_are_past_the_work_limit(serve, held, threads):
    service = serve("--threads", threads, "--max-memory", "2G")
    service.store("monsters", "thinker", NEEDED["thinker"])
    # The first is long for its steps, and the second for its bytes. Neither can stay on an I/O thread.
    games = [json.dumps(crowd(50, "thinker")), json.dumps(crowd(100)) + " " * 4 * MIB]
    alone = [service.post("/v1/tick", game).expect(200).body for game in games]
    slow = open_ticks(service, held, crowd(4000, "thinker"), 3 * threads)
    assert [service.post("/v1/tick", game).body for game in games] == alone
    assert not any(map(has_answer, slow))
    for raw in slow[1:]:
        raw.close()
    assert "work budget" in response_on(slow[0]).error()["detail"]


def test_a_long_tick_is_dropped_part_way_if_its_client_goes(serve, held):
    service = serve("--threads", 1)
    service.store("monsters", "thinker", NEEDED["thinker"])
    slow, = open_ticks(service, held, crowd(4000, "thinker"), 1)
    service.tick(crowd(100, "thinker"))
    slow.close()
    wait_for(lambda: service.metrics().get(DROPPED) == 1)


def test_stopping_cuts_long_ticks_short(serve, held):
    service = serve("--threads", 1, "--stop-timeout", 0)
    service.store("monsters", "thinker", NEEDED["thinker"])
    slow = open_ticks(service, held, crowd(4000, "thinker"), 4)
    service.tick(crowd(100, "thinker"))
    service.process.terminate()
    for raw in slow:
        assert response_on(raw).error(503)["code"] == "stopping"
    assert service.process.wait(60) == 0


def test_long_ticks_whose_clients_have_gone_are_dropped(serve):
    service = serve("--threads", 1)
    service.store("monsters", "thinker", NEEDED["thinker"])
    body = json.dumps(crowd(300, "thinker")).encode()
    for _ in range(8):
        service.open_request("POST /v1/tick", {"Content-Length": len(body)}, body).close()
    wait_for(lambda: service.metrics().get(DROPPED, 0) >= 6)


def test_work_past_the_cap_on_memory_is_refused_by_name_and_leaves_nothing(serve):
    service = serve("--max-memory", "48Mi")
    before = service.metrics()["prowl_memory_bytes"], service.revision()
    for response in (service.put("/v1/maps/huge", pillars(1500)), service.post("/v1/tick", crowd(40000)),
                     service.put("/v1/maps/huge", b" " * (60 * MIB))):
        assert_busy(response, "48 MiB (--max-memory)", "out_of_memory")
    assert service.metrics()["prowl_memory_bytes"] < before[0] + MIB / 8 and service.revision() == before[1]


def test_a_store_that_is_full_still_ticks_reads_deletes_starts_and_is_copied(serve):
    service, names = serve("--max-memory", "32M"), (f"p{i}" for i in range(10000))
    for count in (20000, 1000):
        while service.put(f"/v1/paths/{next(names)}", {"points": [{}] * count}).expect(201, 503).status == 201:
            continue
    assert len(service.tick(crowd(500))["agents"]) == 500
    replica = serve("--max-memory", "32M", "--follow", service.url)
    wait_for(lambda: replica.get("/readyz").status == 200)
    service.restart()
    service.get("/v1/paths/p0").expect(200)
    service.delete("/v1/paths/p0").expect(204)
    service.store("paths", "p0", {"points": [{}] * 100})


def test_maps_that_can_be_baked_only_one_at_a_time_still_load(serve):
    service, names = serve("--max-memory", "32M", "--threads", 8), [f"m{i}" for i in range(8)]
    # A wide grid takes much memory to bake, and little to keep.
    wide = "type octile\nheight 2400\nwidth 2400\nmap\n" + ("." * 2400 + "\n") * 2400
    for name in names:
        service.store("maps", name, wide, "?format=movingai")
    service.restart()
    for name in names:
        assert service.route(name, (1, 1), (2001, 1))["length"] == 2000


def test_an_index_is_built_for_routes_and_makes_way_for_an_edit(serve):
    service = serve("--max-memory", "48M")
    empty = service.metrics()["prowl_memory_bytes"]
    service.store("maps", "field", pillars(25))
    assert service.metrics()["prowl_memory_bytes"] > empty + MIB
    service.restart()
    bare = service.metrics()["prowl_memory_bytes"]
    assert bare < empty + MIB / 2
    trips = [((0.5, 0.5), (24.5, 20.5)), ((24.5, 0.5), (0.5, 16.5))] * 20
    answers = service.routes("field", trips)
    wait_for(lambda: service.routes("field", trips) == answers and service.metrics()["prowl_memory_bytes"] > bare + MIB)
    huge = json.dumps(pillars(1500))
    wait_for(lambda: service.put("/v1/maps/huge", huge).expect(503) and
             service.metrics()["prowl_memory_bytes"] < bare + MIB / 8)
    assert service.routes("field", trips) == answers
