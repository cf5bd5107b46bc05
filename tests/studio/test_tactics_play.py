"""Effects, picks, tokens, relations and the person's actions in the Play view."""

import pytest
from match import box, effect, gun, idle, monster, node, obstacles, rules, sequence, use, wait
from test_play import MARKUP, begin, duel, go_to_tick, saved, step, tick_of

# Records the text and the circles that the next frame paints.
PAINTED = """
const done = arguments[0];
Promise.all([import("/studio/play/tab.js"), import("/studio/play/session.js")]).then(([{viewport}, {session}]) => {
    const {ctx} = viewport, texts = [], circles = [];
    ctx.fillText = (text) => texts.push(text);
    ctx.arc = (x, y, radius) => circles.push({...viewport.toGround({x, y}), radius: radius / viewport.zoom});
    session.layers = {...session.layers};
    requestAnimationFrame(() => requestAnimationFrame(() => {
        delete ctx.fillText, delete ctx.arc;
        session.layers = {...session.layers};
        done({texts, circles});
    }));
});
"""


def painted(studio):
    return studio.driver.execute_async_script(PAINTED)


def see_painted(studio, text):
    studio.until(lambda: text in painted(studio)["texts"])


def has_circle(studio, x, y, radius):
    return pytest.approx({"x": x, "y": y, "radius": radius}, abs=0.05) in painted(studio)["circles"]


def begin_with(studio, document, gap=6, map_id="open-xy", **lists):
    begin(studio, {**duel(studio.service.store("monsters", "subject", document), gap, map_id), **lists})


def act(studio, key):
    """An action in a paused match takes a step."""
    goal = tick_of(studio) + 1
    studio.press(key)
    studio.until(lambda: tick_of(studio) == goal)


def foe(studio):
    return saved(studio)["agents"][0]


def test_the_person_stuns_slows_taunts_hurts_and_kills(studio):
    studio.service.store("monsters", "runner", monster(node("chase"), movement={"speed": 4}))
    start = duel("runner", 9, "open-xy")
    start["targets"].append({"id": "bait", "position": {"x": -6}})
    start["agents"].append({"id": "far", "monster": "runner", "position": {"x": 90}})
    begin(studio, start)
    act(studio, "2")
    before = foe(studio)["position"]["x"]
    step(studio, 1)
    assert foe(studio)["position"]["x"] - before == pytest.approx(-0.1, abs=0.01)
    studio.click("foe")
    act(studio, "3")
    studio.see("Target\nplayer", ".facts")
    studio.click("Stun")
    studio.see("Action\nstunned", ".facts")
    assert "stun 2.0 s" in studio.text(".facts") and {"slow", "taunt", "stun"} <= set(painted(studio)["texts"])
    go_to_tick(studio, 1)
    act(studio, "4")
    assert (foe(studio)["hp"], foe(studio)["hits"][0]["source"]) == (80, "player")
    go_to_tick(studio, 1)
    act(studio, "5")
    assert (foe(studio)["hp"], studio.text(".enemies"), studio.control("Time").get_property("max")) == (0, "1/2", "2")


@pytest.mark.parametrize("fields, walked, shots", [({"speed": 0.5}, 0.6, 1), ({"stun": True}, 0, 0)])
def test_the_player_obeys_effects_and_posts_a_facing(studio, fields, walked, shots):
    begin_with(studio, monster(idle("still"), movement={"speed": 4}), 20,
               effects=[effect(MARKUP, 5, target="player", **fields)])
    studio.actions().key_down("d").key_down(" ").perform()
    step(studio, 4)
    moment = saved(studio)
    assert moment["targets"][0]["position"]["x"] == pytest.approx(20 + walked) and len(moment["projectiles"]) == shots
    assert moment["targets"][0]["facing"] == {"x": -1, "y": 0, "z": 0}
    assert "<img" in studio.text(".status .effect") and studio.all("#injected, main img") == []


def test_crouching_in_the_dark_hides_the_player_and_suspicion_shows(studio):
    start = duel(studio.service.store("monsters", "guard", monster(idle("watch"), senses={"notice_time": 3})), 8)
    begin(studio, start)
    studio.press("c")
    studio.choose("Light", "0.7")
    step(studio, 30)
    assert saved(studio)["targets"][0]["visibility"] == pytest.approx(0.42) and "?" not in painted(studio)["texts"]
    studio.click("Crouch")
    studio.choose("Light", "1")
    studio.click("foe")
    step(studio, 10)
    assert "visibility" not in saved(studio)["targets"][0] and "?" in painted(studio)["texts"]
    studio.see("suspicion", ".facts")


def test_a_thrown_object_has_its_tag_and_bursts(studio):
    brain = sequence(node("pick", among="objects", where="tagged(it, bomb) and it.var.fuse < 1", **{"as": "danger"}),
                     node("emit", event="duck"), idle("cower"))
    begin_with(studio, monster(brain, max_hp=30))
    studio.fill(studio.control("Tag to throw"), "bomb")
    studio.click("Throw")
    see_painted(studio, "bomb")
    assert has_circle(studio, 0, 0, 3.5)
    step(studio, 61)
    assert "objects" not in saved(studio)
    assert "emitted duck" in studio.text(".events") and "hit foe for 30" in studio.text(".events")


def test_heals_and_summons_are_applied_and_an_effects_hp_are_one_event(studio):
    studio.service.store("monsters", "imp", monster(idle("lurk")))
    skills = [{"name": "mend", "type": "direct", "range": 1, "heal": 15,
               "effects": [effect("regrow", 1, hp_per_second=10)]},
              {"name": "call", "type": "summon", "monster": "imp", "count": 2}]
    start = duel(studio.service.store("monsters", "witch", monster(
        sequence(use("mend", on="self"), use("call"), idle("rest")), skills=skills)), 6)
    start["agents"][0]["hp"] = 50
    begin(studio, start)
    step(studio, 8)
    assert {"+15", "regrow", "imp: lurk"} <= set(painted(studio)["texts"])
    step(studio, 20)
    assert [agent["hp"] for agent in saved(studio)["agents"]] == pytest.approx([75, 100, 100])
    assert studio.text(".enemies") == "3/3" and studio.text(".events").count("summoned") == 2
    assert len(studio.all(".event.heal")) <= 2


@pytest.mark.parametrize("skill", [{"name": "gun", "type": "area", "range": 9, "radius": 2.5, "windup": "random(1, 2)"},
                                   gun(lob=True, splash=2.5, speed=5)])
def test_an_area_and_a_lob_warn_where_they_will_land(studio, skill):
    begin_with(studio, monster(sequence(use("gun"), idle("rest")), skills=[skill]))
    step(studio, 6)
    assert has_circle(studio, 6, 0, 2.5)


def test_a_pick_stays_in_view_with_its_candidates_and_their_verdicts(studio):
    posts = [{"id": name, "position": {"x": -x, "y": x}, "tags": tags}
             for name, x, tags in [(MARKUP, 2, ["post"]), ("far", 4, ["post"]), ("bin", 1, [])]]
    studio.service.store("maps", "court", obstacles(box(2, 3, 3, 6), markers=posts))
    brain = sequence(wait("muse", 0.2), node("pick", among="objects", where="tagged(it, post)", **{"as": "post"}),
                     node("pick", among="places", within=4, **{"as": "spot"}), idle("rest"))
    begin_with(studio, monster(brain), map_id="court")
    step(studio, 30)
    studio.click("foe")
    studio.see("of 3 candidates", ".pick")
    assert studio.find(".pick[aria-current=true] b").text == "spot"
    studio.press("v")
    studio.see("failed where", ".candidates")
    assert [" ".join(item.text.split()) for item in studio.all(".candidates li")] == \
        [f"{MARKUP} -2.83 chosen", "far -5.66 outscored", "bin -1.41 failed where"]
    assert {"-2.8", "-5.7", "spot"} <= set(painted(studio)["texts"]) and studio.all("#injected, main img") == []
    studio.find(".last-picks summary").click()
    step(studio, 1)
    assert not studio.run("return arguments[0].checkVisibility()", studio.find(".candidates"))
    go_to_tick(studio, 1)
    studio.until(lambda: not studio.all(".pick"))


def test_tokens_show_who_holds_and_who_waits(studio):
    brain = rules(idle("strike", claim={"name": "attack", "max": 1}), idle("circle"))
    start = duel(studio.service.store("monsters", "thug", monster(brain)), 5)
    start["agents"].append({"id": "mate", "monster": "thug", "position": {"z": 4}})
    begin(studio, start)
    step(studio, 4)
    studio.until(lambda: painted(studio)["texts"].count("attack") == 2)
    rows = set()
    for name in ["foe", "mate"]:
        studio.press("n")
        studio.see(name, ".why strong")
        studio.see("Tokens", ".why[aria-busy=false]")
        rows.add(studio.text(".facts dd:last-child"))
    assert rows == {"holds attack on player", "waits for attack on player"}


def test_allies_and_neutrals_are_not_enemies(studio):
    start = duel(studio.service.store("monsters", "statue", monster(idle("still"))), 9, "open-xy")
    studio.service.store("monsters", "hare", monster(idle("still"), movement={"speed": 50}))
    start["agents"] += [{"id": team, "monster": "hare", "team": team, "position": {"x": 9, "y": y}}
                        for team, y in [("pets", 2), ("cattle", -2)]]
    start["relations"] = [{"teams": ["players", "pets"], "stance": "ally"},
                          {"teams": ["cattle", "players"], "stance": "neutral"}]
    begin(studio, start)
    assert studio.text(".enemies") == "1/1"
    assert len({dot.value_of_css_property("background-color") for dot in studio.all(".agent .dot")}) == 3
    studio.actions().key_down("d").perform()
    step(studio, 1)
    moment = saved(studio)
    assert moment["relations"] == start["relations"] and moment["targets"][0]["velocity"]["x"] == pytest.approx(7.5)
    studio.press("5")
    studio.see("You beat 1 of 1", ".end")
