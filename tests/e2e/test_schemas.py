"""The schemas accept what the service accepts, and refuse what it refuses for a field, a type, a word or a range."""

import json
import math
import re

import jsonschema
import pytest
from c_source import find_all, rows_of
from description import DESCRIPTION, KINDS, OPERATIONS, SCHEMAS, is_closed, objects_in, resolve, validator
from match import box, grid, gun, melee, monster, node, outline, path
from service import ROOT

SERVED = OPERATIONS["getSchema"].parameters["name"]["schema"]["enum"]
NODES = {branch["properties"]["do"]["const"]: branch for branch in map(resolve, SCHEMAS["BrainNode"]["oneOf"])}
REQUESTS = {**{name: ("PUT", f"/v1/{kind}/probe?dry_run=true") for kind, name in KINDS.items()},
            "Bundle": ("POST", "/v1/bundle?dry_run=true"), "Snapshot": ("POST", "/v1/tick"),
            "Simulation": ("POST", "/v1/simulate"), "RouteQueries": ("POST", "/v1/maps/open-xy/routes"),
            "SightQueries": ("POST", "/v1/maps/open-xy/sight"), "SpawnRequest": ("POST", "/v1/encounters/grunt/spawn")}

# What only the service can know, as patterns for "CODE POINTER".
BEYOND_A_SCHEMA = re.compile("|".join([
    r"(bad_expression|bad_name|duplicate) .*",
    r"unknown_(name|skill|pick|object|body|map|monster|path|encounter|door|target|obstacle) .*",  # names
    r"(conflict|misplaced) .*", r"limit /duration", r"out_of_range /skills/0/min_range",  # rules between fields
    r"(no_area|no_floor|off_floor|no_length|bad_cell) .*", r"limit /(grid|level)",  # geometry, and the size of a bake
    r"out_of_range /(navmesh|level)/indices/\d",
    r"syntax /maps/0/lines",  # a file's text
]))

IDLE = {"do": "idle"}
ARGUMENTS = {"children": [IDLE], "skill": "hit", "task": "a", "event": "a", "variable": "var.a",
             "as": "a", "among": "allies", "pick": "clue"}
SQUARE, AT_ORIGIN = outline(box(1, 1, 2, 2)), {"position": {}}
QUERIES = {"closed_doors": [], "queries": [{"from": {}, "to": {}}]}
FILTER = {"costs": {"mud": 2}, "forbid": ["lava"]}
WALLS = [{"obstacles": [{"points": SQUARE}]}, {"obstacles": [{**AT_ORIGIN, "radius": 1}]}]
FLOOR = {"vertices": outline(box(0, 0, 9, 9)), "indices": [0, 1, 2]}
ITEMS = {"monsters": monster(IDLE), "paths": path([(0, 0)]), "maps": {"plane": "xy"}, "encounters": {"map": "open-xy"}}
THING = {"id": "o", **AT_ORIGIN, "tags": ["a"], "variables": [{"name": "a"}]}
RELATIONS = {"relations": [{"teams": ["a", "b"], "stance": "ally"}]}
SLOW = {"name": "slow", "seconds": 1}
START = {"map": "open-xy", "dt": 10, "targets": [{"id": "p", **AT_ORIGIN}]}

# Valid requests, in which each field of each object is probed. A field that needs a setting has it here: the longest
# windup, say, leaves `lock` its whole range.
SAMPLES = {
    "Monster": [
        monster(IDLE, movement={"speed": 1}, senses={"sight": 1}, targeting={"automatic": True},
                death={"respawn_after": 1}, params={"reach": 1}),
        monster(IDLE, death={"despawn_after": 1}, movement={"mode": "platform", "gravity": 1, **FILTER}),
        monster(IDLE, movement={"mode": "fly", "altitude": 1}),
        monster(IDLE, skills=[melee(windup=1e9, first_cooldown={"max": 1e9}, box={"half": 1})]),
        monster(IDLE, skills=[gun(windup=1e9)]),
        monster(IDLE, skills=[melee(windup=1e9, type="rush")]),
        monster(IDLE, tags=["a"], death={"skill": "hit"},
                skills=[melee(windup=1e9, type="area", radius=1, range=1e15, effects=[SLOW])]),
        monster(IDLE, skills=[{"name": "a", "type": "direct", "windup": 1e9, "range": 1, "heal": 1}]),
        monster(IDLE, skills=[{"name": "a", "type": "summon", "windup": 1e9, "monster": "grunt", "radius": 1}]),
        monster(node("idle", claim={"name": "a"})),
        monster(node("move_to", position={})),
        monster(node("move_to", on="home")),
        monster(node("rules", node("idle", name="a", hold=True, interrupts=["a"]))),
        monster(node("states", node("idle", name="a", transitions=[{"to": "a"}]), any_state=[{"to": "a"}])),
        monster(node("utility", node("idle", score=1))),
        monster(node("random", node("idle", weight=1))),
        *(monster({**{name: ARGUMENTS.get(name, 1) for name in branch["required"]}, "do": do}, skills=[melee()])
          for do, branch in NODES.items() if do != "move_to")],
    "Path": [path([(0, 0)])],
    "Map": [{"plane": "xy", "bounds": outline(box(0, 0, 9, 9))}, grid("."),
            {"plane": "xy", "navmesh": {"vertices": SQUARE, "indices": [0, 1, 2]}},
            {"plane": "xy", "obstacles": [{"points": SQUARE}], "doors": [{"id": "a", "points": SQUARE}]},
            {"plane": "xy", "areas": [{"points": SQUARE}], "links": [{"id": "a", "from": {}, "to": {"x": 3}}]},
            grid(".m", legend={"m": {"kind": "mud"}}), {"plane": "xy", "level": FLOOR},
            {"plane": "xy", "markers": [THING]}],
    "Encounter": [{"map": "open-xy", "groups": [{"monster": "grunt"}]},
                  {"map": "open-xy", "objects": [THING], **RELATIONS},
                  {"map": "open-xy", "targets": START["targets"]}, *({"map": "open-xy", **walls} for walls in WALLS)],
    "Bundle": [*({"bundle": 1, kind: [{"id": "probe", "document": document}]} for kind, document in ITEMS.items()),
               {"bundle": 1, "maps": [{"id": "probe", "format": "movingai", "parameters": {"plane": "xy"},
                                       "lines": ["type octile", "height 1", "width 1", "map", "."]}]}],
    "Snapshot": [{**START, "noises": [AT_ORIGIN], "alarms": [AT_ORIGIN], "projectiles": [AT_ORIGIN]},
                 {**START, "agents": [{"id": "m", "monster": "grunt", **AT_ORIGIN, "hits": [{}],
                                       "variables": [{"name": "a"}]}]},
                 {**START, "objects": [THING], **RELATIONS, "effects": [{**SLOW, "target": "p"}],
                  "projectiles": [{**AT_ORIGIN, "effects": [SLOW]}]},
                 *({**START, **walls} for walls in WALLS)],
    "Simulation": [{"snapshot": START, "duration": 1, "seeds": [1], "drafts": {"bundle": 1}},
                   {"snapshot": START, "duration": 1,
                    "scripts": [{"target": "p", "points": [{}], "attack": {"damage": 1, "range": 1}}]},
                   {"snapshot": START, "duration": 1,
                    "scripts": [{"target": "p", "points": [{}], "movement": {"mode": "platform", **FILTER}}],
                    "changes": [{"time": 0, "targets": START["targets"], **WALLS[0]}]},
                   {"snapshot": START, "duration": 1,
                    "changes": [{"time": 0, "noises": [AT_ORIGIN], "hits": [{"target": "p", "amount": 1}]}]},
                   {"encounter": "grunt", "duration": 1, "dt": 10}],
    "RouteQueries": [QUERIES, {**FILTER, **WALLS[0]}], "SightQueries": [QUERIES, WALLS[0]], "SpawnRequest": [{}],
}

MISSING = object()
# Tried in every field, so that a limit which the schema lacks shows too.
ANY_VALUES = [None, "", [], {}, True, -1e300, -1, 0, 0.5, 1e300, "no such", "a" * 5000, [1], {"no such": 1}]


def given_form(schema):
    """A field's schema, without the ways to leave it out."""
    schema = resolve(schema)
    return resolve(schema["anyOf"][0]) if "anyOf" in schema else schema


def values_at_the_edges(schema, sample):
    schema = given_form(schema)
    yield from schema.get("enum", [])
    for keyword, outward in [("minimum", -1), ("exclusiveMinimum", 1), ("maximum", 1), ("const", 1)]:
        if isinstance(bound := schema.get(keyword), (int, float)):
            yield from {bound, bound + outward, math.nextafter(bound, outward * math.inf)}
    if "maxLength" in schema:
        letter = sample[0] if isinstance(sample, str) else "a"
        yield from (letter * (schema["maxLength"] + extra) for extra in (0, 1))
    if isinstance(sample, list) and sample:
        for keyword, outward in [("minItems", -1), ("maxItems", 1)]:
            if keyword in schema:
                yield from ((sample * count)[:count] for count in (schema[keyword], schema[keyword] + outward))
    if "items" in schema:
        first, *rest = sample if isinstance(sample, list) and sample else [None]
        yield from ([item, *rest] for item in [*ANY_VALUES, *values_at_the_edges(schema["items"], first)])


def objects_of(schema, value, place=()):
    """Yields (schema, object, place) for each object in a value, and a node once more with the schema of its type."""
    schema = given_form(schema)
    if isinstance(value, list) and "items" in schema:
        for index, item in enumerate(value):
            yield from objects_of(schema["items"], item, (*place, index))
    elif isinstance(value, dict):
        for form in [schema, *([NODES[value["do"]]] if "oneOf" in schema else [])]:
            yield form, value, place
            if isinstance(entry := form.get("additionalProperties"), dict):
                for name in value:
                    yield from objects_of(entry, value[name], (*place, name))
            for name, field in form.get("properties", {}).items():
                if name in value and field is not True:
                    yield from objects_of(field, value[name], (*place, name))


def probes_of(root, done):
    """Yields (sample, place, value). A field is probed once where a sample has it, and once where one does not."""
    for sample in SAMPLES[root]:
        for schema, owner, place in objects_of(SCHEMAS[root], sample):
            fields = schema.get("properties") or dict.fromkeys(owner, schema["additionalProperties"])
            for name, field in {**fields, "no such": True}.items():
                key = (id(schema), name, name in owner, owner.get("type"))
                if key not in done:
                    done.add(key)
                    values = [1 if name == "no such" else None] if field is True else \
                        [*ANY_VALUES, *values_at_the_edges(field, owner.get(name))]
                    for value in values + [MISSING] * (name in owner):
                        yield sample, (*place, name), value


def changed(whole, place, value):
    copy = whole.copy()
    if len(place) == 1 and value is MISSING:
        del copy[place[0]]
    else:
        copy[place[0]] = changed(whole[place[0]], place[1:], value) if len(place) > 1 else value
    return copy


def all_probes():
    done = set()
    return {root: list(probes_of(root, done)) for root in SAMPLES}, {key[0] for key in done}


PROBES, PROBED = all_probes()


def faults_of(prowl, root, body):
    response = prowl.request(*REQUESTS[root], json.dumps(body)).expect(200, 201, 422)
    return [f"{fault['code']} {fault['pointer']}" for fault in response.errors()] if response.status == 422 else []


def served(prowl, root):
    """The standalone schema where there is one, since that is what an editor has."""
    if root.lower() not in SERVED:
        return validator(SCHEMAS[root])
    return jsonschema.Draft202012Validator(prowl.get(f"/schemas/{root.lower()}.json").expect(200).json)


@pytest.mark.parametrize("root", SAMPLES)
def test_a_schema_gives_the_services_verdict(prowl, root):
    schema, disagreements = served(prowl, root), []
    for sample in SAMPLES[root]:
        schema.validate(sample)
        assert faults_of(prowl, root, sample) == []
    for sample, place, value in PROBES[root]:
        body = changed(sample, place, value)
        faults = faults_of(prowl, root, body)
        if not all(map(BEYOND_A_SCHEMA.fullmatch, faults)) if schema.is_valid(body) else not faults:
            disagreements.append(f"{place} = {value!r:.60}: {faults[:3] or 'only the schema refuses it'}")
    assert not disagreements, "\n".join(disagreements)


def test_each_object_of_a_request_is_probed():
    assert [list(schema["properties"]) for schema in objects_in(SCHEMAS)
            if is_closed(schema) and id(schema) not in PROBED] == []


@pytest.mark.parametrize("name", SERVED)
def test_a_served_schema_stands_alone_and_explains_each_field(prowl, name):
    schema = prowl.get(f"/schemas/{name}.json").expect(200).json
    assert jsonschema.validators.validator_for(schema, None) is jsonschema.Draft202012Validator
    jsonschema.Draft202012Validator.check_schema(schema)
    assert {part["$ref"] for part in objects_in(schema) if "$ref" in part} == {f"#/$defs/{n}" for n in schema["$defs"]}
    assert [key for part in objects_in(schema) if is_closed(part) for key, field in part["properties"].items()
            if field is not True and not field.get("description")] == []


def test_each_table_of_fields_is_described():
    tables = find_all(r"(?:Field \w+\[\] = |#define \w+_FIELDS )(.*?)(?:\};|\)\n)")
    described = [set(schema["properties"]) for schema in objects_in(SCHEMAS) if is_closed(schema)]
    described += [set(SCHEMAS[name]["properties"])
                  for name in ("Reply", "Decision", "LinkProgress", "Event", "TickProblem")]
    fields = [set(re.findall(r'(?:FIELD\(|\{)\s*"(\w+)"', table)) for table in tables]
    assert len(tables) > 40 and [names for names in fields if not any(names <= known for known in described)] == []


def test_each_list_of_words_is_described():
    lists = find_all(r"^(?:static )?const char \*const \w+\[\] =\s*\{(.*?)\};")
    lists += find_all(r"WORD_FIELD\([^\n]*?WORDS\((.*?)\)")
    described = [set(schema["enum"]) for schema in objects_in(DESCRIPTION) if "enum" in schema]
    words = [re.findall(r'"([\w.+-]+)"', found) for found in lists]
    # By their first words: Tiled's attributes, OBJ's markers, endings of files, log levels, a poll's outcomes,
    # keywords, the built-in picks, and Tiled's directions.
    internal = ["firstgid", "visible", "name", "ellipse", "door", ".md", ".tsx", "debug", "unchanged", "true", "target",
                "right"]
    assert len(lists) > 25
    assert sorted(names[0] for names in words if names and set(names) not in described) == sorted(internal)


def test_each_node_type_is_described_with_its_parameters():
    rows = re.findall(r'\{"(\w+)", +NODE_(\w+)(.*?)\.(?:run|think) =', rows_of("NODE_TYPES"), re.DOTALL)
    assert {row[0] for row in rows} == set(NODES) == set(SCHEMAS["BrainNode"]["properties"]["do"]["enum"])
    assert [row[0] for row in rows if row[1] == "ACTION"] + ["stunned", "dead"] == \
        SCHEMAS["Decision"]["properties"]["action"]["enum"]
    shared = set(SCHEMAS["BrainNode"]["properties"]) - {"children"}
    implied = {"NODE_COMPOSITE": "children", "CHILDREN_ARE_STATES": "any_state", "SPEED": "speed", "ABORT": "abort",
               "TAKES_ON": "on"}
    for do, role, rest in rows:
        own = {*re.findall(r'"(\w+)"', rest), *(name for mark, name in implied.items() if mark in f"NODE_{role}{rest}")}
        assert set(NODES[do]["properties"]) == shared | own, do


def listed(value):
    return value if isinstance(value, list) else [value]


def test_each_skill_type_is_described_with_its_parameters():
    rows = dict(find_all(r'^const SkillType \w+ = \{\s*"(\w+)",(.*?)^\};'))
    fields = SCHEMAS["Skill"]["properties"]
    assert set(rows) == set(fields["type"]["enum"])
    for skill_type, rest in rows.items():
        # A posted shot shares the schema of `falloff`, which so names no type of skill.
        assert set(re.findall(r'\{"(\w+)"', rest)) - {"falloff"} == \
            {name for name, field in fields.items() if skill_type in listed(field.get("x-skill-type"))}


@pytest.mark.parametrize("kind", KINDS)
def test_the_presets_are_valid(prowl, kind):
    schema, presets = served(prowl, KINDS[kind]), sorted((ROOT / "db" / "presets" / kind).glob("*.json"))
    assert presets and [preset.name for preset in presets if not schema.is_valid(json.loads(preset.read_text()))] == []


def test_the_examples_in_the_docs_are_valid():
    """Only the example that shows an error is invalid. A `reply` shows only some fields, so it is no whole answer."""
    examples = [(page.name, label, json.loads(text)) for page in sorted((ROOT / "docs").glob("*.md"))
                for label, text in re.findall(r"```json ?(.*?)\n(.*?)```", page.read_text(), re.DOTALL)
                if label != "reply"]
    invalid = []
    for page, label, body in examples:
        method, place = label.split() if " " in label else ("PUT", label)
        operation, = (operation for operation in OPERATIONS.values() if operation.method == method
                      and re.fullmatch(operation.path.replace("{id}", "[^/]+"), f"/v1/{place}"))
        if not any(validator(form["schema"]).is_valid(body) for form in operation.bodies.values()):
            invalid.append((page, label))
    assert len(examples) > 20 and invalid == [("api.md", "POST tick")]


def test_the_defaults_are_those_in_the_docs_tables():
    """The schema omits the defaults of one type of skill or one mode, since an editor would offer them to the rest."""
    pages = [page for page in (ROOT / "docs").glob("*.md") if page.stem not in ("clients", "unity", "godot")]
    tables = [table for page in pages for table in page.read_text().split("\n\n")
              if "| Default |" in table and not table.startswith("| Variable |")]
    rows = re.findall(r"\| `(?:\w+\[\]\.)?(\w+)` \| ([\d.]+|true|false) \| ", "\n".join(tables))
    described = {(name, json.dumps(field["default"])) for schema in objects_in(SCHEMAS) if is_closed(schema)
                 for name, field in schema["properties"].items() if field is not True and "default" in field}
    described |= {(name, json.dumps(parameter["schema"].get("default")))
                  for name, parameter in OPERATIONS["putMap"].parameters.items()}
    assert len(rows) > 30 and set(rows) - described == {
        ("speed_factor", "1"), ("arc", "180"), ("aim_within", "10"), ("altitude", "2"), ("gravity", "30"),
        ("jump_height", "2"), ("jump_distance", "4"), ("limit", "16")}


def with_defaults(root, value):
    value = json.loads(json.dumps(value))
    for schema, owner, _ in objects_of(SCHEMAS[root], value):
        for name, field in schema.get("properties", {}).items():
            if field is not True and "default" in field:
                owner.setdefault(name, field["default"])
    return value


@pytest.mark.parametrize("preset", sorted(file.stem for file in (ROOT / "db" / "presets" / "encounters").iterdir()))
def test_writing_out_the_defaults_changes_no_match(prowl, preset):
    drafts = prowl.get("/v1/bundle").json
    script = {"target": prowl.get(f"/v1/encounters/{preset}").json["targets"][0]["id"],
              "points": [prowl.post(f"/v1/encounters/{preset}/spawn", {}).json["agents"][0]["position"]],
              "attack": {"damage": 9, "range": 2}}
    plain = {"encounter": preset, "scripts": [script], "drafts": drafts}
    full = with_defaults("Simulation", plain)
    answers = [prowl.post("/v1/simulate", body).expect(200).json for body in (plain, full)]
    assert full != plain and answers[0]["runs"][0]["timeline"] and answers[0] == answers[1]


def test_the_deepest_brain_validates_and_an_error_in_it_has_its_place(prowl):
    """Were the work a power of the depth, this would never end."""
    def nested(leaf):
        for _ in range(31):
            leaf = node("sequence", leaf)
        return monster(leaf)

    schema = served(prowl, "Monster")
    assert schema.is_valid(nested(IDLE)) and faults_of(prowl, "Monster", nested(IDLE)) == []
    error, = schema.iter_errors(nested({"do": "idle", "hold": 1}))
    assert list(error.absolute_path) == ["brain", *["children", 0] * 31, "hold"]


def test_the_schema_offers_every_name_that_an_expression_can_read():
    facts, of_picks = (re.findall(r'\{"([\w.]+)",', rows_of(table)) for table in ("FACTS", "PICK_FACTS"))
    offered = [name for part in ["BrainNode", "Transition"] for name in SCHEMAS[part]["properties"]["when"]["examples"]]
    usual = {f"{pick}.{name}" for pick in ("self", "target", "clue") for name in of_picks}
    assert [name for name in offered if name not in usual] == facts
    assert NODES["pick"]["properties"]["where"]["examples"] == [f"it.{name}" for name in of_picks]


def test_the_schema_describes_every_function_that_is_not_plain_arithmetic():
    names = set(re.findall(r'\{"(\w+)",', rows_of("FUNCTIONS"))) - {"min", "max", "abs", "chance", "ready"}
    assert names == set(re.findall(r"`(\w+)\(", SCHEMAS["BrainNode"]["description"]))
