"""The service answers as api/openapi.yaml says, and has no route that the file leaves out."""

import json
import re
import sqlite3
from contextlib import closing

import protobuf
import pytest
from c_source import file_defining, find_all, rows_of
from description import DESCRIPTION, KINDS, OPERATIONS, DescribedClient, list_operations, objects_in, reply_fields
from description import resolve, validator
from levels import obj
from match import box, effect, emit, grid, gun, idle, monster, node, outline, path, pick, rules, sequence, use
from match import variables
from navmeshes import slab
from service import Service, run_prowl
from test_preset_upgrades import OLD as OLD_STALKER
from test_world_fields import BARREL, CHASER, KEEP, SQUARE

DOCUMENTS = {"monsters": monster(idle("rest")), "paths": path([(0, 0)]), "maps": grid(".."),
             "encounters": {"map": "open-xy"}}
MOVINGAI = "type octile\nheight 1\nwidth 3\nmap\n..@\n"
QUERIES = {"queries": [{"from": {"x": 0.5, "y": 0.5}, "to": {"x": 1.5, "y": 0.5}}]}
STALE, ANY, UNSEEN = {"If-Match": '"0"'}, {"If-Match": "*"}, {"If-None-Match": '"0"'}


def tour_one_kind(api, kind):
    name, document = KINDS[kind], DOCUMENTS[kind]

    def send(verb, *arguments, **options):
        return api.send(verb.format(name), *arguments, **{"id": "toured", **options})

    first = send("put{}", document, {"If-None-Match": "*"}).expect(201).json["revision"]
    send("put{}", document, ANY, dry_run=True).expect(200)
    tag = send("patch{}", {"description": "patched"}, {**ANY, **UNSEEN}, dry_run=False).expect(200).headers["ETag"]
    send("get{}", None, ANY).expect(200)
    send("get{}", None, {"If-None-Match": tag}).expect(304)
    send("get{}Revision", None, ANY, revision=first).expect(200)
    send("get{}Revision", None, {"If-None-Match": f'"{first}"'}, revision=first).expect(304)
    send("restore{}", None, {**ANY, **UNSEEN}, revision=first, dry_run=False).expect(200)
    for verb, body in [("put{}", document), ("patch{}", {}), ("get{}", None), ("delete{}", None)]:
        send(verb, body, STALE).expect(412)
    for verb in ["get{}Revision", "restore{}"]:
        send(verb, None, STALE, revision=first).expect(412)
    send("delete{}", None, {**ANY, **UNSEEN}, dry_run=False).expect(204)
    assert send("list{}Revisions", limit=2, after=first + 100).expect(200).json["next"]
    send("restore{}", revision=first).expect(201)
    assert api.send(f"list{name}s", limit=1, after="a").expect(200).json["next"]


def tour_level_files(api):
    level = obj([slab(0, 0, 9, 9)])
    api.send("putMap", level, id="level", format="level-obj", axes="-x,y,z", height=1, radius=1, climb=1, slope=9,
             cell=0.5, drop_height=1, jump_distance=1).expect(201)
    api.send("putMap", level, id="level", format="navmesh-obj", max_step=1).expect(200)
    api.send("putMap", '<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup name="a"/></map>',
             id="level", format="tiled", walls="a", shapes="*").expect(200)
    api.send("putMap", {**grid(".~"), "doors": [{"id": "d", "points": outline(box(0, 0, 1, 1))}]},
             id="level").expect(200)
    api.send("getMesh", id="level").expect(200)
    api.send("getMesh", id="level", format="svg").expect(200)


def tour_uploads_and_bundles(api):
    upload = api.send("putMap", MOVINGAI, id="upload", format="movingai", plane="xz", scale=0.5).expect(201).json
    api.send("getMap", id="upload").expect(200)
    api.send("getMapRevision", id="upload", revision=upload["revision"]).expect(200)
    api.send("listMapRevisions", id="upload").expect(200)
    api.send("listMaps").expect(200)
    for name, used in [("deleteMonster", "grunt"), ("deletePath", "watchman-round"), ("deleteMap", "tank-arena")]:
        api.send(name, id=used).expect(409)
    api.send("getBundle").expect(200)
    api.send("getBundle", manifest=True).expect(200)
    bundle = api.send("getBundle", None, ANY, revision=upload["revision"], exact=True).expect(200)
    api.send("getBundle", None, {"If-None-Match": bundle.headers["ETag"]}).expect(304)
    api.send("getBundle", None, STALE).expect(412)
    api.send("getBundle", revision=upload["revision"] + 1).expect(404)
    added = {"bundle": 1, "paths": [{"id": "added", "document": DOCUMENTS["paths"]}],
             "maps": [{"id": "filed", "format": "movingai", "lines": MOVINGAI.split("\n")}]}
    for name, body in [("mergeBundle", added), ("replaceBundle", bundle.json)]:
        api.send(name, body, STALE).expect(412)
        api.send(name, {"bundle": 1, "maps": [{"id": "upload", "document": grid(".")}]}, since=1).expect(409)
        api.send(name, body, {**ANY, **UNSEEN}, dry_run=True, since=api.service.revision()).expect(200)
        assert api.send(name, body).expect(200).json["changes"]


def tour_warnings(api):
    api.send("putMap", grid(".."), id="shrinking").expect(201)
    pair = {"map": "shrinking", "groups": [{"monster": "grunt", "count": 2}]}
    api.send("putEncounter", pair, id="pair").expect(201)
    assert api.send("putMap", grid("."), id="shrinking").expect(200).json["warnings"]
    bundle = {"bundle": 1, "encounters": [{"id": "other", "document": pair, "strict": False}]}
    assert api.send("mergeBundle", bundle).expect(200).json["warnings"]


def tour_history(api):
    service = api.service
    run_prowl("backup", service.folder / "copy.db", "--db", service.database)
    service.stop()
    (service.folder / "copy.db").rename(service.database)
    with closing(sqlite3.connect(service.database)) as db, db:
        db.execute("DELETE FROM preset_versions")
        db.execute("UPDATE revisions SET body = ? WHERE (kind, id) = ('monsters', 'stalker')", [OLD_STALKER])
    service.start()
    assert api.send("listMonsterRevisions", id="stalker").expect(200).json["items"][0]["note"]
    service.patch("/v1/monsters/grunt", {"max_hp": 1}).expect(200)
    assert api.send("getBundle", manifest=True).expect(200).json["gaps"]
    api.send("purgeHistory", before="1", dry_run=True).expect(200)


def tour_play(api):
    """A match in which everything happens that a reply has a field for."""
    brain = rules(sequence(node("raise_alarm"), node("set", variable="global.seen", value=1), emit("roar", amount=1),
                           use("gun"), when="target.exists and ready(gun)", name="shoot"),
                  node("perform", task="gloat", cooldown=60), node("patrol"))
    gunner = monster(brain, movement={"turret": True}, senses={"hearing": 20}, think_interval=0.3,
                     skills=[gun(windup=0.2, cooldown=0.5, splash=1, falloff="inverse")], death={"respawn_after": 0.2})
    api.send("putMonster", gunner, id="gunner").expect(201)
    api.send("putPath", path([(0.5, 0.5), (1.5, 0.5), (1.5, 3.5)], arrive=0), id="corner").expect(201)
    victim = {"id": "p", "position": {"x": 5}, "hp": 15, "max_hp": 20, "radius": 1, "noise": 1, "velocity": {"x": 1},
              "team": "heroes", "height": 3}
    encounter = {"map": "open-xy", "groups": [{"monster": "gunner", "path": "corner", "team": "guards"}],
                 "targets": [victim, {"id": "ghost", "position": {"y": 9}, "hidden": True}]}
    api.send("putEncounter", encounter, id="duel").expect(201)
    api.send("spawn", id="duel").expect(200)
    snapshot = {**api.send("spawn", {"seed": 1}, id="duel").expect(200).json, "explain": True, "closed_doors": ["no"]}
    api.send("tick", snapshot).expect(200)
    api.send("tick", {**snapshot, "projectiles": [{"position": {"y": -9}, "through_walls": True}]}).expect(200)
    api.send("tick", protobuf.encode({"map": "open-xy", "dt": 1}), protobuf.HEADERS).expect(200)
    # Each kills the other in one of the two.
    for damage in [1, 100]:
        api.send("simulate", {"snapshot": snapshot, "duration": 4, "frames": True,
                              "scripts": [{"target": "p", "attack": {"damage": damage, "range": 9}}]}).expect(200)
    api.send("findRoutes", QUERIES, id="toured").expect(200)
    api.send("testSight", QUERIES, id="toured").expect(200)


def tour_changing_world(api):
    keep = {**KEEP, "links": [{**KEEP["links"][0], "cost": 3}], "obstacles": [{"points": SQUARE, "one_way": True}]}
    api.send("putMap", keep, id="keep").expect(201)
    api.send("getMesh", id="keep").expect(200)
    api.send("findRoutes", {"queries": [{"from": {"x": 4, "y": 0.5}, "to": {"x": 7, "y": 0.5}}]}, id="keep").expect(200)
    ways = {"crawler": {}, "jailer": {"opens_doors": True, "forbid": ["crawl"]}, "stuck": {"forbid": ["crawl"]}}
    for name, movement in ways.items():
        api.send("putMonster", {**CHASER, "radius": 0.2, "movement": movement}, id=name).expect(201)
    encounter = {"map": "keep", "groups": [{"monster": name, "position": {"x": 3, "y": 2}} for name in ways],
                 "targets": [{"id": "p", "position": {"x": 9, "y": 2}}], "closed_doors": ["gate"],
                 "locked_doors": ["hatch"],
                 "obstacles": [{**BARREL, "id": "a", "see_through": True}, {"points": SQUARE, "one_way": True}]}
    api.send("putEncounter", encounter, id="siege").expect(201)
    snapshot = {**api.send("spawn", id="siege").expect(200).json, "explain": True}
    api.send("simulate", {"snapshot": snapshot, "duration": 3, "frames": True}).expect(200)


def tour_tactics(api):
    traits = {"facing": {"y": 1}, "tags": ["a"], "variables": variables(a=1)}
    things = [{"id": id, "position": {"x": x}, **traits} for id, x in [("near", 1), ("far", 2)]]
    api.send("putMap", {"plane": "xy", "markers": things}, id="marked").expect(201)
    api.send("getMesh", id="marked").expect(200)
    skills = [{"name": "ring", "type": "area", "radius": 2, "windup": 0.3, "cooldown": 9},
              gun(lob=True, heal=1, affects="all", effects=[effect("slow", 1, speed=0.5)])]
    brain = sequence(pick("post", "objects"), use("ring", claim={"name": "cast"}), use("gun"), when="target.exists")
    api.send("putMonster", monster(brain, skills=skills, senses={"notice_time": 0.5}), id="mage").expect(201)
    encounter = {"map": "marked", "groups": [{"monster": "mage", "max_hp": 50, **traits}],
                 "targets": [{"id": "p", "position": {"x": 6}, "visibility": 0.9, **traits}],
                 "objects": [{**things[0], "id": "lever"}], "relations": [{"teams": ["a", "b"], "stance": "ally"}]}
    api.send("putEncounter", encounter, id="coven").expect(201)
    snapshot = {**api.send("spawn", id="coven").expect(200).json, "explain": True}
    snapshot["effects"] = [effect("haste", 9, target=snapshot["agents"][0]["id"])]
    api.send("simulate", {"snapshot": snapshot, "duration": 2, "frames": True}).expect(200)


def tour_studio(api):
    for name, places in [("getStudio", {}), ("getStudioFile", {"folder": "app", "file": "main.js"}),
                         ("getStudioFile", {"folder": "style", "file": "base.css"}),
                         ("getStudioFile", {"folder": "style", "file": "logo.svg"})]:
        tag = api.send(name, **places).expect(200).headers["ETag"]
        api.send(name, None, {"If-None-Match": tag}, **places).expect(304)


def places_of(operation):
    places = {"id": "toured", "revision": 1, "name": "monster", "folder": "app", "file": "main.js"}
    return {key: value for key, value in places.items() if f"{{{key}}}" in operation.path}


def tour_with_no_token(api, guarded):
    service, api.service = api.service, guarded
    for operation in OPERATIONS.values():
        api.send(operation.name, **places_of(operation)).expect(401 if 401 in operation.responses else 200)
    api.service = service
    guarded.stop()


def tour_refusals(api, operation):
    """Provokes the refusals that every operation gives in the same way."""
    places = places_of(operation)
    api.send(operation.name, None, {"Origin": "http://game.invalid"}, **places).expect(403)
    if 422 in operation.responses:
        api.send(operation.name, misspelt=1, **places).expect(422)
    if places and operation.method != "PUT":
        api.send(operation.name, "{}" if operation.bodies else None, **{**places, next(iter(places)): "no"}).expect(404)
    if operation.bodies:
        api.send(operation.name, "{", **places).expect(400)
        # With Expect, the refusal comes before the body is sent.
        api.send(operation.name, None, {"Content-Length": 2 ** 30, "Expect": "100-continue"}, **places).expect(413)
        api.service.connection.close()


@pytest.fixture(scope="module")
def toured(tmp_path_factory):
    """A client that has had every kind of answer, and has checked each."""
    api = DescribedClient(Service(tmp_path_factory.mktemp("tour")))
    try:
        for kind in KINDS:
            tour_one_kind(api, kind)
        tour_level_files(api)
        tour_uploads_and_bundles(api)
        tour_play(api)
        tour_changing_world(api)
        tour_tactics(api)
        tour_warnings(api)
        tour_history(api)
        tour_studio(api)
        for name in ["getHealth", "getReadiness", "getOpenApi", "getMetrics"]:
            api.send(name).expect(200)
        for name in OPERATIONS["getSchema"].parameters["name"]["schema"]["enum"]:
            api.send("getSchema", name=name).expect(200)
        for operation in OPERATIONS.values():
            tour_refusals(api, operation)
        tour_with_no_token(api, Service(tmp_path_factory.mktemp("guarded"), PROWL_ADMIN_TOKEN="secret"))
        yield api
    finally:
        api.service.stop()


def test_each_described_answer_is_given(toured):
    """503 is left out, since it takes a failing disk or a service that is stopping."""
    described = {(name, status, form) for name, operation in OPERATIONS.items()
                 for status, answer in operation.responses.items() if status != 503
                 for form in answer.get("content", [None])}
    assert described == toured.answers


def test_each_described_parameter_is_taken(toured):
    assert {(name, key) for name in OPERATIONS for key in OPERATIONS[name].parameters} == toured.parameters


def test_each_described_field_of_a_reply_is_sent(toured):
    schemas = [form["schema"] for operation in OPERATIONS.values() for answer in operation.responses.values()
               for form in answer.get("content", {}).values()]
    assert [(name, list(owner["properties"])) for schema in schemas for owner, name in reply_fields(schema)
            if (id(owner), name) not in toured.fields] == []


@pytest.mark.parametrize("name, body, fixed, values", [
    ("listMaps", None, {}, {"limit": [0, 1, 100000, 100001, 1.5, "all"]}),
    ("listMapRevisions", None, {"id": "open-xy"}, {"after": [-1, 0, 5, "last"]}),
    ("getBundle", None, {}, {"revision": [-1, 0, "now"], "exact": [False, "yes"], "manifest": [True, 1]}),
    ("putMap", MOVINGAI, {"id": "probe", "format": "movingai", "dry_run": True},
     {"format": ["movingai", "quake"], "plane": ["xy", "xz", "yz"], "scale": [0.00009, 0.0001, 1e6, 1.1e7, "big"],
      "dry_run": [True, 1], "id": ["a" * 64, "a" * 65, "0_.-Z", "_a", "a+b"]}),
    ("putMap", obj([slab(0, 0, 9, 9)]), {"id": "probe", "format": "level-obj", "dry_run": True},
     {"height": [0.0009, 1, 1.1e7], "radius": [-1, 0, 1.1e7], "climb": [-1, 0, 9], "slope": [-1, 0, 85, 86],
      "cell": [0, 1], "drop_height": [-1, 0, 9], "jump_distance": [-1, 0, 9], "axes": ["z,y,-X", "xyz", "x,y"]}),
], ids=lambda value: value if isinstance(value, str) and value in OPERATIONS else "")
def test_a_parameters_schema_gives_the_services_verdict(prowl, name, body, fixed, values):
    for key, tried in values.items():
        schema = validator(OPERATIONS[name].parameters[key]["schema"])
        for value in tried:
            response = DescribedClient(prowl).send(name, body, **{**fixed, key: value}).expect(200, 201, 422)
            assert schema.is_valid(value) == (response.status != 422), (key, value)


def test_the_routes_are_those_of_the_services_table():
    rows = re.findall(r'\{"([A-Z]+)", +"(/.*?)",', rows_of("ENDPOINTS"))
    renamed = {"/schemas/{id}": "/schemas/{name}.json", "/studio/{id}/{file}": "/studio/{folder}/{file}"}
    routes = {(method, renamed.get(pattern, pattern).replace("{kind}", kind))
              for method, pattern in rows for kind in KINDS}
    assert routes == {(operation.method, operation.path) for operation in OPERATIONS.values()}


def test_each_query_parameter_that_the_service_reads_is_described():
    read = set(find_all(r'(?:params_take\w*\(call|json_object_get\(call->query), "(\w+)"'))
    tables = [file_defining("TILED_FIELDS"), *find_all(r"#define BUILD_FIELDS\(.*?[^\\]$")]
    read |= set(re.findall(r'FIELD\("(\w+)"', "".join(tables)))
    assert read == {key for operation in OPERATIONS.values() for key, parameter in operation.parameters.items()
                    if parameter["in"] == "query"}


def test_no_two_operations_share_an_id():
    assert len(list(list_operations())) == len(OPERATIONS)


def test_each_component_is_used_and_each_reference_leads_to_one():
    used = {id(resolve(part)) for part in objects_in(DESCRIPTION) if "$ref" in part}
    used |= {id(DESCRIPTION["components"]["securitySchemes"][name]) for way in DESCRIPTION["security"] for name in way}
    assert [name for section in DESCRIPTION["components"].values() for name, component in section.items()
            if id(component) not in used] == []


def test_the_service_serves_the_file(prowl):
    # As text, since in Python True is equal to 1.
    served = prowl.get("/openapi.json").expect(200).json
    assert json.dumps(served, sort_keys=True, indent=1).split("\n") == \
        json.dumps(DESCRIPTION, sort_keys=True, indent=1).split("\n")


def test_the_version_is_the_programs():
    assert DESCRIPTION["info"]["version"] in run_prowl("--version").stdout.split()
