"""Picks, claims, skills and markers in the editors, and healing and summons in the Balance tab."""

import pytest
from match import effect, idle, melee, monster, node, rules, sequence, use
from selenium.webdriver import Keys
from test_balance import PLOTTED, number, run, set_up, shown
from test_brains import pick_type, row, save
from test_play import duel
from test_world import World, yard

HEALER = monster(
    rules(sequence(node("pick", among="allies", where="it.hp_ratio < 1", score="-it.hp", **{"as": "patient"}),
                   use("mend", on="patient")), use("call"), idle("rest")),
    skills=[{"name": "mend", "type": "direct", "range": 20, "heal": 7, "cooldown": 1},
            {"name": "call", "type": "summon", "monster": "imp", "count": 2, "limit": 2}])
PICK, USE = "/brain/children/0/children/0", "/brain/children/0/children/1"


def open_healer(studio, pointer=""):
    studio.service.store("monsters", "imp", monster(idle("lurk")))
    studio.service.store("monsters", "healer", HEALER)
    studio.open(f"brains/healer/{pointer.replace('/', '%2F')}").see("patient", ".brain-tree")


def offered(studio, pointer):
    return studio.run("return [...arguments[0].list.options].map(({value}) => value)", studio.field(pointer))


def completions(studio, pointer, text):
    studio.fill(studio.field(pointer), text)
    return studio.until(lambda: studio.text(".completions code").split())


def test_a_picks_form_offers_picks_and_their_members_and_shows_a_mistake_in_place(studio):
    open_healer(studio, PICK)
    assert " ".join(row(studio, PICK).text.split()) == \
        "pick as patient among allies where it.hp_ratio < 1 score -it.hp"
    assert offered(studio, f"{PICK}/around") == ["patient", "target", "self", "clue", "home", "leash"]
    assert len(studio.all(f"[data-pointer='{PICK}/score']")) == 1 and "NOT USED HERE" not in studio.text()
    assert completions(studio, f"{PICK}/score", "-it.rou") == ["it.route_distance"]
    row(studio, USE).click()
    assert completions(studio, f"{USE}/when", "patient.hp_") == ["patient.hp_ratio"]
    studio.press(Keys.ENTER)
    studio.fill(studio.field(f"{USE}/on"), "pateint")
    studio.see("patient", f"[data-pointer='{USE}/on'] .fault")


def test_a_pick_keeps_its_score_when_it_moves(studio):
    open_healer(studio, PICK)
    row(studio, PICK).click()
    studio.press("w")
    pick_type(studio, "succeed")
    studio.see("succeed", ".brain-tree")
    [pick] = save(studio, "healer")["brain"]["children"][0]["children"][0]["children"]
    assert pick == HEALER["brain"]["children"][0]["children"][0]


def test_a_claim_is_added_and_removed_whole(studio):
    open_healer(studio, USE)
    studio.click("Add claim")
    for name, text in {"name": "triage", "max": "2", "on": "patient"}.items():
        studio.fill(studio.field(f"{USE}/claim/{name}"), text)
    studio.see("triage ×2 on patient", ".brain-tree")
    assert save(studio, "healer")["brain"]["children"][0]["children"][1]["claim"] == \
        {"name": "triage", "max": 2, "on": "patient"}
    studio.click("Remove claim")
    assert save(studio, "healer") == HEALER


def test_a_skills_form_has_its_types_fields_with_effects_and_expressions(studio):
    open_healer(studio)
    studio.click("Monster")
    assert "imp" in offered(studio, "/skills/1/monster") and offered(studio, "/death/skill") == ["mend", "call"]
    assert studio.all("[data-pointer='/skills/1/radius']") and not studio.all("[data-pointer='/skills/0/radius']")
    studio.click("Add to effects")
    studio.fill(studio.field("/skills/0/effects/0/name"), "ward")
    assert completions(studio, "/skills/0/cooldown", "rand") == ["random("]
    studio.field("/skills/0/cooldown").send_keys(Keys.ENTER, "4, 9)")
    studio.fill(studio.field("/senses/notice_time"), "2 * slef.hp")
    studio.see("self.hp", "[data-pointer='/senses/notice_time'] .fault")
    studio.fill(studio.field("/senses/notice_time"), "2")
    stored = save(studio, "healer")
    assert stored["senses"] == {"notice_time": 2}
    assert stored["skills"][0] == {**HEALER["skills"][0], "cooldown": "random(4, 9)", "effects": [effect("ward", 1)]}


ESTIMATE = """
const [text, done] = arguments;
import("/studio/core/estimate.js").then(({estimate}) => done(estimate(text, {far: 12})));
"""


def test_an_estimate_is_the_services_value_for_an_agent_at_rest(studio):
    texts = ["far", "1 + far * 2 - 3", "10 - 4 - 3", "far / 0", "(1 + var.rage) * .5e1", "8 * self.hp_ratio", "--2",
             "max(1, min(far, 4), abs(-3))", "3 * (not far < 5 and true or false)", "clamp(far, 1, 7)", "random(3, 3)"]
    brain = sequence(*[node("emit", event="value", amount=text) for text in texts], idle("done"))
    studio.service.store("monsters", "adder", monster(brain, params={"far": 12}))
    reply = studio.service.tick(duel("adder", 50))
    studio.open("world")
    assert [studio.driver.execute_async_script(ESTIMATE, text) for text in texts] == \
        [event.get("amount", 0) for event in reply["events"]]


@pytest.fixture
def world(studio):
    studio.service.store("maps", "yard", yard("xz"))
    return World(studio)


def test_a_marker_is_placed_moved_turned_and_tagged(studio, world):
    world.open("maps/yard").type("s", "m")
    world.click((3, 3))
    world.drag((3, 3), (4, 6))
    x, y = world.pixel((4, 6))
    zoom = world.pixel((5, 6))[0] - x
    world.drag((4, 6 - 40 / zoom), (1, 6))
    studio.click("Add to tags")
    studio.fill(studio.field("/markers/0/tags/0"), "post")
    world.type(Keys.ESCAPE, "m")
    world.click((16, 6))
    world.type("e" * 7, "q")
    assert world.save()["markers"] == [
        {"id": "marker", "position": {"x": 4, "z": 6}, "facing": {"x": -1, "z": 0}, "tags": ["post"]},
        {"id": "marker-2", "position": {"x": 16, "z": 6}, "tags": ["post"], "facing": {"x": 0, "z": 1}}]
    studio.see("markers\n2", ".world-facts")


def test_a_path_point_is_turned(studio, world):
    studio.service.store("paths", "beat", {"points": [{"x": 1, "z": 1, "wait": 2}, {"x": 5, "z": 1}]})
    world.open("paths/beat").type("]", "q" * 6)
    studio.until(lambda: studio.control("facing z").get_property("value") == "-1")
    assert world.save()["points"][0] == {"x": 1, "z": 1, "wait": 2, "facing": {"x": 0, "z": -1}}


def test_an_encounter_gains_an_object_a_relation_and_a_groups_fields(studio, world):
    studio.service.store("encounters", "farm", {
        "map": "yard", "groups": [{"monster": "villager", "team": "cattle", "position": {"x": 3, "z": 8}}],
        "targets": [{"id": "player", "position": {"x": 16, "z": 8}}]})
    world.open("encounters/farm").type("s", "]", "e" * 12)
    studio.fill(studio.field("/groups/0/max_hp"), "40")
    world.type(Keys.ESCAPE, "o")
    world.click((15, 5))
    studio.click("Add to relations")
    studio.choose("stance", "neutral")
    farm = world.save()
    assert farm["objects"] == [{"id": "object", "position": {"x": 15, "z": 5}}]
    assert farm["relations"] == [{"teams": ["players", "cattle"], "stance": "neutral"}]
    assert (farm["groups"][0]["facing"], farm["groups"][0]["max_hp"]) == ({"x": -1, "z": 0}, 40)


def test_balance_shows_healing_and_summons_and_uses_a_summoned_monsters_draft(studio):
    open_healer(studio)
    studio.open("brains/imp").see("lurk", ".brain-tree")
    studio.fill(studio.field("/brain/name"), "skulk")
    studio.service.store("monsters", "biter", monster(use("hit"), skills=[melee(range=9, cooldown="random(2, 3)")]))
    studio.service.store("encounters", "coven", {
        "map": "open-xy",
        "groups": [{"monster": "healer"}, {"monster": "biter", "team": "wild", "position": {"x": 3}}]})
    set_up(studio, "coven", Seeds=3, Duration=10)
    run(studio, 3)
    summary = studio.service.post("/v1/simulate", {"encounter": "coven", "duration": 10, "dt": 0.1,
                                                   "seeds": [1, 2, 3]}).expect(200).json["summary"]
    healing, summoned = map(number, studio.text(".balance-figure strong").splitlines()[-2:])
    assert healing == shown(summary["healing_done"]["mean"]) and healing > 0 and summoned == 2
    assert studio.run(PLOTTED, "Healed by monsters")[0][-1] == [10, shown(healing)]
    assert "2 agents" in studio.text(".balance-monsters") and "skulk" in studio.text("[aria-label='States of imp']")
