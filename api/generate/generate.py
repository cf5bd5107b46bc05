"""Writes api/tick.proto and the C# and Godot clients' wire types, from api/openapi.yaml and the templates here.

Usage: generate.py [--check]. With --check it writes nothing, and fails if a generated file is stale.
"""

import json
import re
import sys
from pathlib import Path
from xml.sax.saxutils import escape

import jinja2
import yaml
from messages import read_messages

HERE = Path(__file__).resolve().parent
API = HERE.parent
OUTPUTS = {
    "tick.proto.j2": API / "tick.proto",
    "Messages.cs.j2": API / "clients/csharp/Core/Wire/Messages.cs",
    "shapes.gd.j2": API / "clients/godot/addons/prowl/core/shapes.gd",
}

# By default a client passes a field straight through between the game and the wire. These are the exceptions.
EXCEPTIONS = {
    # The clients neither post nor read these fields.
    "UNUSED": {"Snapshot.paused", "Agent.velocity", "Reply.revision", "Decision.velocity"},
    # Restoring a save ignores these fields.
    "NOT_RESTORED": {"Snapshot.dt", "Snapshot.explain"},
    # The client's own code sets or uses these fields, so the game gets no generated access to them.
    "MANAGED": {
        "Agent.id", "Agent.position", "Agent.hp", "Agent.memory", "Agent.facing", "Agent.hits", "Agent.variables",
        "Agent.task_result", "Target.id", "Target.position", "Target.hp", "Target.velocity", "Alarm.age",
        "Alarm.memory", "Projectile.memory", "Decision.id", "Decision.memory", "Decision.position", "Decision.via",
        "Decision.facing", "Decision.aim", "Decision.max_hp", "Target.facing", "Target.variables",
    },
    # These optional fields always have a value in a client: their default, if they were left out.
    "FILLED_IN": {
        "Snapshot.seed", "Hit.source", "Hit.amount", "Noise.loudness", "Variable.value", "Projectile.velocity",
        "Event.position", "Event.origin", "Effect.speed", "Effect.damage_dealt", "Effect.damage_taken",
        "PayloadEffect.speed", "PayloadEffect.damage_dealt", "PayloadEffect.damage_taken",
    },
    # The values of an agent's decision before its first reply, where they are not empty.
    "INITIAL": {"Decision.action": "idle", "Decision.animation": "idle"},
}


def pascal_case(name: str) -> str:
    return "".join(word[0].upper() + word[1:] for word in name.split("_"))


def doc_comment_xml(markdown: str) -> str:
    return re.sub(r"`(.*?)`", r"<c>\1</c>", escape(markdown))


def render_all() -> dict[Path, bytes]:
    description = yaml.safe_load((API / "openapi.yaml").read_bytes())
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(HERE), undefined=jinja2.StrictUndefined,
                                   trim_blocks=True, lstrip_blocks=True, keep_trailing_newline=True)
    templates.filters.update(pascal=pascal_case, xml=doc_comment_xml, json=json.dumps)
    messages = read_messages(description["components"]["schemas"])
    keys = {field.key for message in messages.values() for field in message.fields}
    if unknown := set().union(*EXCEPTIONS.values()) - keys:
        raise SystemExit(f"EXCEPTIONS names fields that do not exist: {', '.join(sorted(unknown))}")
    templates.globals.update(messages=messages, HIDDEN=EXCEPTIONS["UNUSED"] | EXCEPTIONS["MANAGED"], **EXCEPTIONS)
    return {path: templates.get_template(name).render().encode() for name, path in OUTPUTS.items()}


def main() -> None:
    stale = {path: text for path, text in render_all().items() if not path.exists() or path.read_bytes() != text}
    if stale and "--check" in sys.argv:
        raise SystemExit("Run `make generate`, since these files are stale:\n" + "\n".join(map(str, stale)))
    for path, text in stale.items():
        path.write_bytes(text)


if __name__ == "__main__":
    main()
