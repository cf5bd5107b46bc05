"""Replicas: what they copy, what they refuse, and how they cope with a source that fails."""

import json
import random
import shutil
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from description import KINDS, OPERATIONS
from match import grid, idle, monster, path
from service import Client, run_prowl, wait_for

MOVINGAI = "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n"
TICK = {"map": "open-xy", "dt": 1, "agents": [{"id": "m", "monster": "grunt", "position": {}}],
        "targets": [{"id": "p", "position": {"x": 6}}]}


class Relay(ThreadingHTTPServer):
    """Stands before a primary, notes what passes, and lets a test change the answers."""

    def __init__(self, primary):
        super().__init__(("127.0.0.1", 0), RelayHandler)
        self.primary, self.seen, self.alter = primary, [], lambda url, status, body: (status, body)
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.01]).start()


class RelayHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        answer = Client(self.server.primary.port).get(self.path, headers=dict(self.headers))
        status, body = self.server.alter(self.path, answer.status, answer.body)
        self.server.seen.append((self.path, self.headers, status, time.monotonic()))
        with suppress(ConnectionError):
            self.answer(status, answer.headers, body)

    def answer(self, status, headers, body):
        self.send_response(status)
        self.send_header("ETag", "W/" + headers.get("ETag", '""'))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def follow(serve):
    return lambda source, *flags, **variables: serve("--follow", source.url, "--poll", 0.05, *flags, **variables)


@pytest.fixture
def relay(fresh):
    with Relay(fresh) as server:
        yield server
        server.shutdown()


def keep_port(service):
    service.command += ["--listen", f"127.0.0.1:{service.port}"]


def polls(replica, result):
    return replica.metrics()[f'prowl_replica_polls_total{{result="{result}"}}']


def wait_for_polls(replica, result, more=2):
    wanted = polls(replica, result) + more
    wait_for(lambda: polls(replica, result) >= wanted)


def view(service):
    """All that a game or a reader can see."""
    lists = [service.get(f"/v1/{kind}").json["items"] for kind in KINDS]
    urls = ["/v1/bundle", "/v1/bundle?exact=true",
            *(f"/v1/{kind}/{item['id']}" for kind, items in zip(KINDS, lists) for item in items)]
    return lists, [(r.body, r.headers["ETag"]) for r in map(service.get, urls)], service.post("/v1/tick", TICK).body


def assert_level(replica, primary):
    wait_for_polls(replica, "unchanged")
    assert view(replica) == view(primary)


def complaints(replica):
    return " ".join(event["message"] for event in replica.events() if event["level"] != "info")


@pytest.mark.parametrize("seed", range(3))
def test_a_replica_and_its_own_replica_come_to_match_after_any_edits(fresh, follow, seed):
    rng, replica = random.Random(seed), follow(fresh)
    second = follow(replica, "--db", ":memory:")
    bundle = fresh.get("/v1/bundle").body
    for step in range(40):
        name = rng.choice("abc")
        rng.choice([lambda: fresh.put(f"/v1/monsters/{name}", monster(idle("狼"), max_hp=1 + step)),
                    lambda: fresh.put(f"/v1/paths/{name}", path([(step, 0)])),
                    lambda: fresh.put(f"/v1/maps/{name}", grid("." * (1 + step))),
                    lambda: fresh.put(f"/v1/maps/{name}?format=movingai&scale={1 + step}", MOVINGAI),
                    lambda: fresh.patch("/v1/monsters/grunt", {"movement": {"speed": 1 + step}}),
                    lambda: fresh.delete(f"/v1/{rng.choice(list(KINDS))}/{name}"),
                    lambda: fresh.put("/v1/bundle", bundle)])().expect(200, 201, 204, 404)
        time.sleep(rng.choice([0, 0, 0.03]))
    assert_level(replica, fresh)
    assert_level(second, fresh)


def test_a_replica_is_unready_and_empty_until_its_first_copy(fresh, follow):
    fresh.delete("/v1/encounters/villager").expect(204)
    keep_port(fresh)
    fresh.stop()
    replica = follow(fresh)
    wait_for_polls(replica, "failed")
    for response in (replica.get("/readyz"), replica.post("/v1/tick", TICK), replica.get("/v1/monsters")):
        assert response.error(503)["code"] == "not_ready" and response.headers["Retry-After"]
    assert replica.get("/healthz").status == 200 and replica.metrics()["prowl_documents"] == 0
    fresh.start()
    wait_for(lambda: replica.get("/readyz").status == 200)
    replica.restart()
    assert_level(replica, fresh)


def test_a_replica_refuses_every_write_and_knows_no_history(fresh, follow):
    fresh.patch("/v1/monsters/grunt", {"max_hp": 1})
    replica = follow(fresh)
    assert_level(replica, fresh)
    for operation in OPERATIONS.values():
        if operation.method != "GET" and "dry_run" in operation.parameters:
            url = operation.path.format(id="grunt", revision=1)
            assert replica.request(operation.method, url, "{}").error(403)["code"] == "replica"
    for url in ("/v1/monsters/grunt/revisions", "/v1/monsters/grunt/revisions/1", "/v1/bundle?revision=1"):
        assert replica.get(url).error(404)["code"] == "no_history"
    assert replica.simulate(encounter="grunt", duration=1) == fresh.simulate(encounter="grunt", duration=1)


def test_a_replica_serves_on_with_no_source_even_after_a_restart(fresh, follow):
    replica = follow(fresh)
    assert_level(replica, fresh)
    before = view(replica)
    keep_port(fresh)
    fresh.stop()
    wait_for(lambda: replica.metrics()["prowl_replica_lag_seconds"] > 0.5)
    assert view(replica) == before and complaints(replica).count("no answer") == 1
    replica.restart()
    wait_for(lambda: replica.get("/readyz").status == 200)
    assert view(replica) == before
    fresh.start()
    fresh.patch("/v1/monsters/grunt", {"max_hp": 1})
    assert_level(replica, fresh)
    assert replica.metrics()["prowl_replica_source_revision"] == 2


@pytest.mark.parametrize("edits", [0, 2])
def test_a_replica_keeps_its_own_when_another_store_takes_the_address(fresh, follow, edits):
    replica = follow(fresh)
    assert_level(replica, fresh)
    before = view(replica)
    keep_port(fresh)
    fresh.stop()
    fresh.database.unlink()
    fresh.start()
    for hp in range(edits):
        fresh.patch("/v1/monsters/grunt", {"max_hp": 1 + hp})
    for _ in range(2):
        wait_for_polls(replica, "other_store", 1)
        assert view(replica) == before and "different store" in complaints(replica)
        replica.restart()


@pytest.mark.parametrize("edits", [0, 1, 2])
def test_a_replica_follows_a_restored_backup_even_to_the_same_revision(fresh, follow, tmp_path, edits):
    run_prowl("backup", tmp_path / "copy.db", "--db", fresh.database)
    fresh.patch("/v1/monsters/grunt", {"max_hp": 50})
    replica = follow(fresh)
    assert_level(replica, fresh)
    fresh.stop()
    shutil.copy(tmp_path / "copy.db", fresh.database)
    old_port = fresh.port
    fresh.start()
    for hp in range(edits):
        fresh.patch("/v1/monsters/grunt", {"max_hp": 1 + hp})
    fresh.command += ["--listen", f"127.0.0.1:{old_port}"]
    fresh.restart()
    assert_level(replica, fresh)


def test_neither_role_takes_the_others_file_but_a_replicas_can_be_exported(fresh, follow, tmp_path):
    replica = follow(fresh)
    assert_level(replica, fresh)
    replica.stop()
    fresh.stop()
    for service, flags, words in [(fresh, ["--follow", fresh.url], "a store of its own"),
                                  (replica, [], "give --follow")]:
        before = service.database.read_bytes()
        result = run_prowl("serve", "--listen", "127.0.0.1:0", "--db", service.database, *flags)
        assert result.returncode == 1 and words in result.stderr and service.database.read_bytes() == before
    assert "61 documents" in run_prowl("export", tmp_path / "saved", "--db", replica.database).stdout


def test_polls_are_conditional_and_an_edit_fetches_one_document(fresh, relay, follow):
    replica = follow(relay)
    assert_level(replica, fresh)
    relay.seen.clear()
    fresh.patch("/v1/monsters/grunt", {"max_hp": 1})
    assert_level(replica, fresh)
    assert [url for url, _, status, _ in relay.seen if status != 304] == \
        ["/v1/bundle?manifest=true", "/v1/monsters/grunt/revisions/2"]


@pytest.mark.parametrize("variables, follows", [
    ({"PROWL_READ_TOKEN": "read-s3cret", "PROWL_ADMIN_TOKEN": "own"}, True),
    ({"PROWL_ADMIN_TOKEN": "admin-s3cret", "PROWL_GAME_TOKEN": "game-s3cret"}, True),
    ({"PROWL_READ_TOKEN": "own", "PROWL_FOLLOW_TOKEN": "read-s3cret"}, True),
    ({"PROWL_FOLLOW_TOKEN": "wrong-s3cret\ngame-s3cret\nread-s3cret"}, True),
    ({"PROWL_GAME_TOKEN": "game-s3cret"}, False),
    ({"PROWL_READ_TOKEN": "own", "PROWL_ADMIN_TOKEN": "admin-s3cret"}, False),
    ({"PROWL_FOLLOW_TOKEN": "wrong-s3cret"}, False), ({}, False)])
def test_a_replica_sends_a_token(serve, variables, follows):
    primary = serve(PROWL_ADMIN_TOKEN="admin-s3cret", PROWL_READ_TOKEN="read-s3cret", PROWL_GAME_TOKEN="game-s3cret")
    replica = serve("--follow", primary.url.replace("//", "//user:s3cret@") + "/", **variables)
    wait_for(lambda: replica.get("/readyz").status == 200 if follows else "PROWL_FOLLOW_TOKEN" in complaints(replica))
    assert "s3cret" not in replica.log.read_text()


def test_a_replica_backs_off(relay, follow):
    relay.alter = lambda *_: (500, b"")
    follow(relay)
    wait_for(lambda: len(relay.seen) >= 5)
    times = [seen[3] for seen in relay.seen]
    assert all(times[i + 1] - times[i] >= 0.075 * 2 ** i for i in range(4))


def altered_manifest(change):
    def alter(url, status, body):
        if "manifest" not in url or status != 200:
            return status, body
        manifest = json.loads(body)
        change(manifest)
        return status, json.dumps(manifest).encode()
    return alter


@pytest.mark.parametrize("alter, words", [
    (lambda url, status, body: (200, b"<html>"), "not a manifest"), (lambda *_: (302, b""), "answered 302"),
    (lambda url, status, body: (status, body[:-9]), "not a manifest"),
    (altered_manifest(lambda manifest: manifest.pop("paths")), "not a manifest"),
    (altered_manifest(lambda manifest: manifest["maps"].reverse()), "not a manifest"),
    (altered_manifest(lambda manifest: manifest["maps"][0].update(id="../../x")), "not a manifest"),
    (lambda url, status, body: (404, b"") if "stalker" in url else (status, body), "answered 404"),
    (lambda url, status, body: (200, b'{"wings": 2}') if "stalker" in url else (status, body),
     '"stalker" does not load')])
def test_a_copy_lands_whole_or_not_at_all(fresh, relay, follow, alter, words):
    replica = follow(relay)
    assert_level(replica, fresh)
    before, sound, relay.alter = view(replica), relay.alter, alter
    fresh.post("/v1/bundle", {"bundle": 1, "monsters": [
        {"id": name, "document": monster(idle("new"))} for name in ("grunt", "stalker")]}).expect(200)
    wait_for_polls(replica, "failed")
    assert view(replica) == before and words in complaints(replica)
    assert not any("elsewhere" in seen[0] for seen in relay.seen)
    relay.alter = sound
    assert_level(replica, fresh)


def test_a_replica_passes_over_what_a_newer_source_adds(fresh, relay, follow):
    relay.alter = altered_manifest(lambda manifest: [part.update(new=[1]) for part in (manifest, *manifest["maps"])])
    assert_level(follow(relay), fresh)


def test_a_source_that_hangs_holds_up_no_tick_stop_or_start(fresh, relay, follow):
    replica, hanging, done = follow(relay), threading.Event(), threading.Event()
    assert_level(replica, fresh)
    relay.alter = lambda url, status, body: (hanging.set(), done.wait(), (status, body))[2]
    try:
        hanging.wait()
        replica.tick(TICK)
        replica.restart()
        wait_for(lambda: replica.get("/readyz").status == 200)
        assert polls(replica, "failed") == 0
    finally:
        done.set()
