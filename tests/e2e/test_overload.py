"""No client can take the connections or the bytes in flight that the others need."""

import json
import os
import resource
import signal
import sqlite3
import subprocess
import time
from contextlib import closing, suppress

import pytest
from overload import MIB, TICK, assert_busy, connect, crowd, has_answer
from service import BINARY, Client, Response, bearer, response_on, wait_for


def test_stalled_and_dripping_clients_are_timed_out_and_an_idle_one_is_not(serve, held):
    service = serve("--timeout", 0.5, "--threads", 1)
    service.post("/v1/tick", TICK).expect(200)
    silent, in_head = held(connect(service)), held(connect(service))
    in_head.sendall(b"POST /v1/tick HTTP/1.1\r\nHost: localhost\r\nX-Long: ")
    stalled, dripping = (held(service.open_request("POST /v1/tick", {"Content-Length": 9 * MIB}, b" " * MIB))
                         for _ in range(2))
    for raw in (in_head, dripping):
        while not has_answer(raw):
            with suppress(OSError):
                raw.send(b" ")
            time.sleep(0.02)
    for raw in (in_head, stalled, dripping):
        assert "0.5 s" in response_on(raw).error(408)["detail"]
    assert silent.recv(1) == b""
    service.post("/v1/tick", TICK).expect(200)
    wait_for(lambda: service.metrics()["prowl_connections"] == 1)
    figures = service.metrics()
    assert (figures["prowl_in_flight_bytes"], figures['prowl_connections_cut_total{cause="slow"}']) == (0, 3)


def test_a_slow_but_steady_upload_may_take_longer_than_the_timeout(serve):
    service = serve("--timeout", 1)
    with service.open_request("POST /v1/tick", {"Content-Length": 40 * 8192 + len(TICK)}, TICK) as raw:
        for _ in range(40):
            raw.sendall(b" " * 8192)
            time.sleep(0.05)
        response_on(raw).expect(200)


def test_a_client_that_does_not_read_its_answer_is_dropped(serve, held):
    service, body = serve("--timeout", 0.5), json.dumps(crowd(60000)).encode()
    raw = held(service.open_request("POST /v1/tick", {"Content-Length": len(body)}, body))
    wait_for(lambda: has_answer(raw))
    wait_for(lambda: service.metrics()["prowl_in_flight_bytes"] == 0)
    assert service.metrics()['prowl_connections_cut_total{cause="slow"}'] == 1


def test_past_the_cap_on_bytes_large_bodies_wait_and_ticks_go_on(serve, held):
    service, size = serve("--max-in-flight", "16M", "--timeout", 120), 5 * MIB
    large = TICK.ljust(size)
    uploads = [held(service.open_request("POST /v1/tick", {"Content-Length": size}, large[:-1])) for _ in range(2)]
    wait_for(lambda: service.metrics()["prowl_in_flight_bytes"] == 2 * size)
    assert_busy(service.post("/v1/tick", large), "16 MiB")
    assert_busy(service.post("/v1/tick", iter([large])), "--max-in-flight")
    assert_busy(response_on(held(service.open_request(
        "POST /v1/tick", {"Content-Length": size, "Expect": "100-continue"}))), "16 MiB")
    service.put("/v1/maps/wide", '{"plane": "xy"}'.ljust(size)).expect(201)
    assert len(service.tick(crowd(1000))["agents"]) == 1000
    # This request's body is small, but its answer is not.
    assert_busy(service.post("/v1/tick", crowd(12000)), "16 MiB")
    for raw in uploads:
        raw.sendall(b" ")
        response_on(raw).expect(200)
    service.post("/v1/tick", large).expect(200)


def test_to_declare_a_body_holds_nothing_and_one_alone_may_pass_the_cap(serve, held):
    service = serve("--max-in-flight", "2M")
    for _ in range(50):
        held(service.open_request("PUT /v1/bundle", {"Content-Length": 200 * MIB}, b"{"))
    service.post("/v1/tick", TICK.ljust(20 * MIB)).expect(200)


def test_stalled_small_bodies_make_way_for_ticks(serve, held):
    service = serve("--max-in-flight", "4M", "--timeout", 600)
    held(service.open_request("POST /v1/tick", {"Content-Length": 1_000_000}, b" " * 999_999))
    wait_for(lambda: service.metrics()["prowl_in_flight_bytes"] == 1_000_000)
    service.post("/v1/tick", TICK).expect(200)
    assert_busy(service.post("/v1/tick", crowd(2000)), "4 MiB")
    wait_for(lambda: service.post("/v1/tick", crowd(2000)).status == 200)


def test_thousands_of_connections_are_served_under_a_low_limit_on_files(serve, held):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    if most < 4096:
        pytest.skip("the hard limit on open files is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    service = serve("--max-connections", 3000,
                    launch={"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (256, most))})
    for raw in [held(service.open_request("POST /v1/tick", {"Content-Length": len(TICK)}, TICK)) for _ in range(2000)]:
        response_on(raw).expect(200)
    assert service.metrics()["prowl_connections"] == 2001


def test_callers_with_no_token_who_fill_the_connections_keep_out_no_game(serve, held):
    service = serve("--max-connections", 20, "--timeout", 600, PROWL_READ_TOKEN="t")
    service.token = "t"
    service.post("/v1/tick", TICK).expect(200)
    for _ in range(200):
        held(connect(service)).sendall(b"GET /healthz HTTP/1.1\r\nX: ")
    wait_for(lambda: Client(service.port).post("/v1/tick", TICK, headers=bearer("t")).status == 200)
    figures = service.metrics()
    assert figures["prowl_connections"] <= 20 + 64 and figures['prowl_connections_cut_total{cause="crowded"}'] > 100


def test_past_the_limit_on_connections_comes_a_refusal_and_probes_get_through(serve, held):
    service = serve("--max-connections", 2)
    with closing(sqlite3.connect(service.database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        waiting = [held(service.open_request(line, {})) for line in ("GET /v1/maps", "GET /v1/bundle")]
        response = wait_for(lambda: (r := Client(service.port).post("/v1/tick", TICK)).status == 503 and r)
        assert_busy(response, "2 connections")
        assert response.headers["Connection"] == "close"
        Client(service.port).get("/readyz").expect(200)
    for raw in waiting:
        response_on(raw).expect(200)


def test_refused_uploads_keep_out_no_probe(serve, held):
    service = serve("--max-connections", 2, "--timeout", 600)
    with closing(sqlite3.connect(service.database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        for line in ("GET /v1/maps", "GET /v1/bundle"):
            held(service.open_request(line, {}))
        for _ in range(100):
            held(service.open_request("POST /v1/tick", {"Content-Length": MIB}, b" "))
        assert service.metrics()['prowl_connections_cut_total{cause="crowded"}'] >= 100 - 64


def test_too_low_a_limit_on_files_stops_the_start(tmp_path):
    result = subprocess.run(["prlimit", "--nofile=64", BINARY, "serve", "--listen", "127.0.0.1:0"], cwd=tmp_path,
                            capture_output=True, text=True, timeout=60)
    assert result.returncode == 1 and "Too many open files" in result.stderr


def test_a_full_queue_is_refused_and_holds_up_no_other_kind(serve, held):
    service = serve("--max-connections", 16)
    with closing(sqlite3.connect(service.database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        asked = [held(service.open_request("GET /v1/bundle", {})) for _ in range(8)]
        wait_for(lambda: sum(map(has_answer, asked)) >= 4)
        service.post("/v1/tick", TICK).expect(200)
    statuses = sorted(response_on(raw).status for raw in asked)
    assert statuses in ([200] * 4 + [503] * 4, [200] * 3 + [503] * 5)


@pytest.mark.parametrize("count", [127, 128, 256])
def test_games_that_all_post_at_one_instant_are_answered(serve, held, count):
    """libmicrohttpd takes 128 events at a time, and after a full batch it waits for more."""
    service = serve("--threads", 1)
    games = [held(closing(Client(service.port).connection)) for _ in range(count)]
    for is_held_back in False, True:
        if is_held_back:
            service.process.send_signal(signal.SIGSTOP)
            os.waitpid(service.process.pid, os.WUNTRACED)
        for game in games:
            game.request("POST", "/v1/tick", TICK)
        service.process.send_signal(signal.SIGCONT)
        assert [Response(game.getresponse()).status for game in games] == [200] * count
