"""The server: who may ask, and how requests are framed."""

import json

import pytest
from match import monster

TICK = json.dumps({"map": "open-xy", "dt": 1}).encode()


def test_probes(prowl):
    for url in ("/healthz", "/readyz"):
        assert prowl.get(url).expect(200).json == {"status": "ok"}
        assert prowl.request("HEAD", url).expect(200).body == b""


def test_one_connection_serves_every_kind_of_answer(prowl):
    prowl.get("/healthz")
    first = prowl.connection.sock
    statuses = [prowl.post("/v1/tick", TICK).status, prowl.get("/v1/monsters").status,
                prowl.post("/nowhere", TICK).status, prowl.post("/v1/tick", "{").status,
                prowl.post("/v1/tick", iter([TICK[:5], TICK[5:]])).status]
    assert statuses == [200, 200, 404, 400, 200] and prowl.connection.sock is first


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8740", "127.0.0.1:1", "127.8.9.10", "[::1]", "[::1]:80"])
def test_loopback_names_are_served(prowl, host):
    prowl.get("/v1/maps", headers={"Host": host, "Origin": f"http://{host}"}).expect(200)


@pytest.mark.parametrize("name", ["game.example", "localhost.game.example", "127.0.0.1.game.example", "0.0.0.0", "[::]",
                                  "localhost:80@game.example", "localhost:x", "[::1", "", "x" * 300])
@pytest.mark.parametrize("header", ["Host", "Origin"])
def test_no_other_name_is(prowl, header, name):
    headers = {header: name if header == "Host" else f"https://{name}"}
    assert header in prowl.put("/v1/monsters/planted", monster({"do": "idle"}), headers=headers).error(403)["detail"]
    prowl.get("/v1/monsters/planted").expect(404)


def test_a_page_with_no_origin_of_its_own_is_refused(prowl):
    assert prowl.post("/v1/tick", TICK, headers={"Origin": "null"}).error(403)["code"] == "not_loopback"


def test_wrong_paths_and_methods(prowl):
    for url in ("/v1/monster", "/v1/monsters/", "/v1/monsters/grunt/x", "/v2/tick", "/%ff%0a<b>"):
        assert prowl.get(url).error(404)["code"] == "not_found"
    assert prowl.get("/v1/tick").expect(405).headers["Allow"] == "POST"
    assert prowl.post("/v1/monsters/grunt", "{}").expect(405).headers["Allow"] == "GET, PUT, PATCH, DELETE"
    assert '"explain"' in prowl.post("/v1/tick?explain=1", TICK).error(422)["detail"]


@pytest.mark.parametrize("name", ["grunt%00x", "grunt%2Fx", "-grunt", "a%20b", "%ff", "x" * 65, "'%3B--"])
def test_a_bad_id_reaches_no_document(prowl, name):
    assert prowl.put(f"/v1/monsters/{name}", monster({"do": "idle"})).error(422)["code"] == "bad_id"
    prowl.delete(f"/v1/monsters/{name}").expect(404)
    assert "skills" in prowl.get("/v1/monsters/grunt").json


@pytest.mark.parametrize("headers", [{"Content-Length": 33 << 20, "Expect": "100-continue"},
                                     {"Content-Length": 1 << 40}])
def test_too_large_a_body_is_refused_before_it_is_sent(prowl, headers):
    with prowl.open_request("POST /v1/tick", headers) as raw:
        assert raw.recv(100).startswith(b"HTTP/1.1 413")


def test_only_a_tick_may_be_protobuf_and_any_other_body_is_json(prowl):
    headers = {"Content-Type": "application/x-protobuf"}
    assert prowl.post("/v1/maps/open-xy/sight", "{}", headers=headers).json == {"visible": []}
    prowl.put("/v1/monsters/typed", monster({"do": "idle"}), headers=headers).expect(201)
    prowl.get("/healthz", headers=headers).expect(200)
