"""What SIGTERM does."""

import json
import signal
import socket
import sqlite3
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from service import BINARY, Client, environment, response_on, run_prowl, wait_for

TICK = json.dumps({"map": "open-xy", "dt": 1}).encode()


def begin(service, line, body):
    """A request whose head the service has read."""
    raw = service.open_request(line, {"Content-Length": len(body), "Expect": "100-continue"})
    assert raw.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    return raw


def terminate(service):
    service.process.terminate()
    wait_for(lambda: service.get("/readyz").status == 503)


def test_the_service_turns_unready_finishes_what_is_in_flight_and_exits_with_0(serve):
    service = serve()
    requests = [("POST /v1/tick", TICK), ("PATCH /v1/monsters/grunt", b'{"max_hp": 7}'),
                ("POST /v1/simulate", b'{"encounter": "grunt"}')]
    begun = [begin(service, line, body) for line, body in requests]
    terminate(service)
    service.process.terminate()
    assert service.get("/readyz").error(503)["code"] == "stopping"
    service.get("/healthz").expect(200)
    assert run_prowl("health", "--url", service.url).returncode == 1
    for raw, (_, body) in zip(begun, requests):
        with raw:
            raw.sendall(body)
            assert response_on(raw).expect(200).headers["Connection"] == "close"
    service.restart()
    assert service.get("/v1/monsters/grunt").json["max_hp"] == 7


def test_the_service_serves_on_through_its_delay(serve):
    service = serve(PROWL_STOP_DELAY="2s")
    terminate(service)
    Client(service.port).post("/v1/tick", TICK).expect(200)
    assert service.metrics()["prowl_ready"] == 0


def test_games_at_full_speed_lose_no_tick_that_they_had_sent(serve):
    service = serve("--stop-timeout", 600)

    def play(client):
        while client.post("/v1/tick", TICK).expect(200).headers["Connection"] != "close":
            continue

    with ThreadPoolExecutor(4) as pool:
        games = [pool.submit(play, Client(service.port)) for _ in range(4)]
        wait_for(lambda: service.metrics()["prowl_connections"] == 5)
        service.stop()
        for game in games:
            game.result()


def test_stalled_and_idle_clients_do_not_hold_it_up(serve):
    service = serve("--timeout", 600, "--stop-timeout", 600)
    with begin(service, "POST /v1/tick", TICK) as stalled, socket.create_connection(("127.0.0.1", service.port)):
        service.stop()
        response_on(stalled).expect(408)


def test_once_its_time_is_up_an_edit_that_has_not_begun_is_refused(serve):
    service = serve("--stop-timeout", 0)
    with closing(sqlite3.connect(service.database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        edits = [service.open_request(f"DELETE /v1/encounters/{name}", {}) for name in ("grunt", "charger")]
        wait_for(lambda: service.metrics()["prowl_connections"] == 3)
        service.process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            service.process.wait(1.5)
    assert sorted(response_on(raw).status for raw in edits) == [204, 503]
    service.restart()
    assert len(service.get("/v1/encounters").json["items"]) == 14


@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_while_it_loads_is_a_clean_exit(fresh, sent):
    fresh.stop()
    with closing(sqlite3.connect(fresh.database, isolation_level=None)) as db:
        db.execute("BEGIN EXCLUSIVE")
        process = subprocess.Popen([BINARY, "serve", "--listen", "127.0.0.1:0"], cwd=fresh.folder, env=environment())
        wait_for(lambda: f" {process.pid} " in open("/proc/locks").read())
        process.send_signal(sent)
        assert process.wait(20) == 0
