"""Scripts that every client's core can play, so that each test is written once.

A driver is a program that is run as `DRIVER SCRIPT LOG`. The script is JSON: {"world": settings, "steps": [...]}.
The settings are url, token, map, seed, interval, timeout, apply_damage and fly_projectiles. Each step has `do`:

    add_agent, add_target   a snapshot's fields
    set                     id, and any of position, facing, hp, hidden, noise, height, tags, visibility, monster,
                            target, and a target's velocity, which may be null
    remove, teleport        id; and position
    hurt, hurt_exactly      id, amount, source, origin
    heal                    id, amount
    add_effect              id, and an effect's fields but its target
    dispel                  id, name
    add_object              id, position, facing, tags, and variables as {name: value}
    move_object             id, position
    remove_object           id
    relation                teams, stance
    finish_task             id, succeeded
    variable                name, value; with id it is a body's
    noise, alarm, fire      a snapshot's fields
    clear_alarms
    door                    id, closed
    lock                    id, locked
    add_obstacle            a snapshot's fields
    move_obstacle           id, position
    remove_obstacle         id
    pause                   paused
    update                  seconds: one frame
    sleep                   seconds, of real time
    settle                  frames of no time, until the world is not waiting
    await_error             frames of no time, until the next error
    when                    type, steps: runs those steps inside the handler of the next event of that type
    look, save
    restore                 text

A number may be "NaN". The log has a JSON object on each line, whose one key is its kind:

    event, problem          a reply's fields; those that do not apply are "" or 0
    task                    agent, name
    link                    type (link_started or link_ended), agent, id, kind
    effect                  type (effect_started or effect_ended), target, name, source, seconds
    error                   code, status, body, message
    refused                 the message with which the client refused a step, or the settings
    saved                   text
    look                    agents: [id, position, velocity, facing, hp, max_hp, action, state, task, link],
                            targets: [id, hp], projectiles: [id, position, lob]; an unknown hp is null,
                            and so is no link. Agents also have team, suspicion, skill_position and skill_radius, and
                            all bodies have effects: [name, seconds, speed], stunned and speed_factor. A lob is
                            lands_at, seconds and splash, or null.
"""

import json
import os
import subprocess
from pathlib import Path

from godot.engine import complaints_in
from service import ROOT, vector

BUILT = Path(os.environ.get("PROWL_TEST_CLIENTS", ROOT / "build" / "clients"))
DRIVERS = os.environ.get("PROWL_TEST_DRIVERS", "node dotnet mono godot").split()
# Both are exact in binary, so that every client sees a step end on the same frame.
INTERVAL, FRAME = 1 / 8, 1 / 32


def step(do, **fields):
    return {"do": do, **{name: vector(value) if isinstance(value, tuple) else value for name, value in fields.items()}}


def agent(id, monster, position, **fields):
    return step("add_agent", id=id, monster=monster, position=position, **fields)


def target(id, position, **fields):
    return step("add_target", id=id, position=position, **fields)


def update(seconds=FRAME):
    return step("update", seconds=seconds)


def when(kind, *steps):
    return {"do": "when", "type": kind, "steps": flat(steps)}


SETTLE, LOOK, SAVE, AWAIT_ERROR = step("settle"), step("look"), step("save"), step("await_error")
# After this the first reply is being walked, and the second waits for that step to end.
START = [update(0), SETTLE]


def ticks(count, *each_frame):
    """The frames of that many ticks. As each ends, a reply is applied, and the next tick is posted and answered."""
    return [[[update(), each_frame]] * round(INTERVAL / FRAME), SETTLE] * count


def flat(steps):
    return [steps] if isinstance(steps, dict) else [one for some in steps for one in flat(some)]


def script_of(steps, **world):
    return {"world": {"map": "open-xy", "interval": INTERVAL, "timeout": 30, **world}, "steps": flat(steps)}


class Log:
    def __init__(self, lines):
        self.lines = lines

    def __getitem__(self, kind):
        return [line[kind] for line in self.lines if kind in line]

    def events(self, kind):
        return [event for event in self["event"] if event["type"] == kind]

    def seen(self, id, field):
        """The body's field at each `look`."""
        return [body[field] for look in self["look"] for body in look["agents"] + look["targets"] if body["id"] == id]

    def clean(self):
        assert self["error"] + self["problem"] + self["refused"] == []
        return self


def play(driver, folder, steps, **world):
    script, log = folder / "script.json", folder / "log.jsonl"
    script.write_text(json.dumps(script_of(steps, **world), ensure_ascii=False), encoding="utf-8")
    variables = {**os.environ, "LANG": "de_DE.UTF-8"}  # where numbers have a decimal comma
    done = subprocess.run([BUILT / f"{driver}-driver", script, log], env=variables, capture_output=True, text=True,
                          timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    # Godot goes on after an error. Its log may have only the addon's refusals, and its own note of a failed handshake.
    assert all(line.startswith(("ERROR: Prowl: ", "ERROR: TLS handshake error"))
               for line in complaints_in(done.stderr)), done.stderr
    return Log([json.loads(line) for line in log.read_text(encoding="utf-8").split("\n") if line])
