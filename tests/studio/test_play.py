"""Playing, going back in time, and asking why."""

import json
import signal
from contextlib import contextmanager

import pytest
from crowd import store_crowd
from loop_scenarios import SCENARIOS, SECONDS, final_hp, hp_of, play_scenario, replied_events, store_monsters
from match import box, gun, idle, monster, node, obstacles, outline, rules, sequence, use
from scenes import PRESETS
from selenium.webdriver import Keys

MARKUP = "<img src=x onerror=alert(1)><b id=injected>"


def tick_of(studio):
    return int(studio.control("Time").get_property("value"))


def go_to_tick(studio, tick):
    studio.control("Time").send_keys(Keys.HOME, Keys.RIGHT * tick)
    studio.until(lambda: studio.text(".clock").endswith(f"tick {tick}"))


def play_for(studio, ticks):
    goal = tick_of(studio) + ticks
    studio.until(lambda: tick_of(studio) >= goal)


def hold(studio, ticks, *keys):
    """The keys are still held on return."""
    for key in keys:
        studio.actions().key_down(key).perform()
    play_for(studio, ticks)


def step(studio, ticks):
    """Unlike `play_for`, this takes the same game time however busy the machine is."""
    goal = tick_of(studio) + ticks
    studio.actions().send_keys("." * ticks).perform()
    studio.until(lambda: tick_of(studio) == goal)


@contextmanager
def hanging(service):
    service.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        service.process.send_signal(signal.SIGCONT)


def saved(studio):
    """The shown tick's snapshot, read from the file that the studio saves."""
    studio.click("Save this moment")
    file = studio.downloaded("*-tick-*.json")
    snapshot = json.loads(file.read_text())
    file.unlink()
    return snapshot


def load(studio, snapshot, name="moment.json"):
    file = studio.downloads / name
    file.write_bytes(snapshot if isinstance(snapshot, bytes) else json.dumps(snapshot).encode())
    studio.open("play").click("Load a snapshot")
    studio.give_file(file)


def begin(studio, snapshot):
    """Loads the snapshot, which leaves the match paused on its first tick."""
    load(studio, snapshot)
    studio.see("resume from here")


def duel(monster_id, gap, map_id="open-xz", **player):
    return {"map": map_id, "dt": 0.05, "agents": [{"id": "foe", "monster": monster_id, "position": {}}],
            "targets": [{"id": "player", "position": {"x": gap}, "hp": 100, **player}]}


def test_it_opens_on_tanks_which_find_the_player_and_fire(studio):
    studio.open().see("6/6", ".enemies")
    studio.choose("Speed", "2")
    hold(studio, 1, "s", "d")
    studio.see("fired shell", ".events", seconds=120)
    studio.actions().key_up("s").key_up("d").perform()
    studio.see("GAME OVER", seconds=120)
    assert "Killed by battle-tank-" in studio.text(".end")
    last = saved(studio)
    assert last["paused"] and last["targets"][0]["hp"] <= 0
    studio.click("Play again")
    studio.until(lambda: studio.text(".status .health").strip() == "100" and not studio.all(".end"))


def test_the_players_shell_is_the_tanks_and_the_last_kill_wins(studio):
    studio.service.patch("/v1/monsters/battle-tank", {"senses": {"sight": 1}}).expect(200)
    begin(studio, duel("battle-tank", 15))
    studio.press("p")
    studio.press(Keys.SPACE)
    studio.see("VICTORY")
    assert "You beat 1 of 1" in studio.text(".end")
    go_to_tick(studio, tick_of(studio) - 1)
    [shell] = saved(studio)["projectiles"]
    assert [shell[name] for name in ["source", "damage", "splash", "falloff"]] == ["player", 100, 3, "inverse"]
    assert shell["velocity"]["x"] == -20


def test_play_posts_heights_the_players_velocity_and_where_a_blow_came_from(studio):
    studio.service.store("monsters", "post", monster(idle("stand"), movement={"speed": 4}))
    start = duel("post", 3, "open-xy", height=1.5, velocity={"y": 9})
    start["agents"][0]["height"] = 4
    start["projectiles"] = [{"source": "player", "position": {"x": -1.2}, "velocity": {"x": 10}, "damage": 1},
                            {"position": {"y": 9}, "through_walls": True}]
    begin(studio, start)
    step(studio, 2)
    moment = saved(studio)
    (foe,), (player,) = moment["agents"], moment["targets"]
    assert foe["hits"] == [{"source": "player", "amount": 1, "position": {"x": -1.2, "y": 0, "z": 0}}]
    assert (foe["height"], player["height"], moment["projectiles"][0]["through_walls"]) == (4, 1.5, True)
    assert player["velocity"] == {"x": 0, "y": 0, "z": 0}
    studio.actions().key_down("d").perform()
    step(studio, 2)
    studio.actions().key_up("d").perform()
    assert saved(studio)["targets"][0]["velocity"] == pytest.approx({"x": 6, "y": 0, "z": 0})


@pytest.mark.parametrize("walls, reason", [([box(2, -9, 3, 9)], "no open line"), ([], "not yet aimed")])
def test_the_why_panel_says_why_a_skill_did_not_start(studio, walls, reason):
    studio.service.store("maps", "range", obstacles(*walls))
    studio.service.store("monsters", "archer", monster(rules(use("gun"), idle("wait")), skills=[gun()],
                                                       senses={"through_walls": True}, movement={"turn_rate": 10}))
    start = duel("archer", 6, "range")
    start["agents"][0]["facing"] = {"y": 1}
    begin(studio, start)
    studio.click("foe")
    studio.see("cannot start: it has " + reason, ".why-note")


def test_a_changed_range_applies_to_the_running_match(studio):
    studio.service.patch("/v1/monsters/battle-tank", {"movement": {"speed": 0}, "params": {"gun_range": 10}})
    begin(studio, duel("battle-tank", 15, hp=1e6))
    studio.click("foe")
    studio.click("Resume")
    play_for(studio, 30)
    studio.see("gun_range 10", ".why-test.bad")
    assert "fired" not in studio.text(".events")
    before = tick_of(studio)
    studio.click("Edit brain")
    studio.fill(studio.field("/params/gun_range"), "18")
    studio.click("Save")
    studio.see("Saved")
    preview = studio.text(".match-preview")
    studio.until(lambda: studio.text(".match-preview") != preview)
    studio.click("Play")
    studio.see("fired shell", ".events")
    studio.see("gun_range 18", ".why-test.good")
    assert tick_of(studio) > before


def test_play_resumes_from_a_tick_that_was_gone_back_to(studio):
    begin(studio, duel("charger", 12, "open-xy", hp=5000))
    step(studio, 7)
    studio.click("Resume")
    studio.see("hit player", ".events")
    studio.click("Pause")
    end = tick_of(studio)
    go_to_tick(studio, 6)
    sixth = saved(studio)
    assert studio.text(".status .health").strip() == "5000" and "hit player" not in studio.text(".events")
    studio.click("Step forward")
    studio.until(lambda: tick_of(studio) == 7)
    assert saved(studio)["agents"][0]["position"] == studio.service.tick(sixth)["agents"][0]["position"]
    studio.click("Step back")
    studio.click("Resume")
    hold(studio, end, "d")
    studio.actions().key_up("d").perform()
    studio.click("Pause")
    assert saved(studio)["targets"][0]["position"]["x"] > 12
    go_to_tick(studio, 6)
    assert saved(studio) == sixth


def test_an_agents_brain_shows_the_running_branch_and_each_conditions_values(studio):
    begin(studio, duel("charger", 6, "open-xy"))
    studio.press("n")
    studio.see("the skill is cooling down", ".why")
    assert studio.text(".running > .why-node").split() == ["rules", "move", "chase", "running"]
    failed = " ".join(studio.text(".why-test.bad").split())
    assert failed == "self.hurt target.distance <= reach target.distance 6 reach 1.5"


def test_a_large_brain_shows_its_running_branch_and_folds_the_rest(studio):
    tried = [rules(*[idle(f"no-{i}-{j}", when="self.hp < 0") for j in range(100 + i)]) for i in range(9)]
    begin(studio, duel(studio.service.store("monsters", "sage", monster(rules(*tried, idle("yes")))), 5))
    studio.click("foe")
    studio.see("yes", ".running .running")
    assert len(studio.all(".why-node")) == 11
    studio.click("108 below")
    studio.until(lambda: len(studio.all(".why-test.bad")) == 108)


def test_a_slow_thinker_shows_its_last_think(studio):
    begin(studio, duel("grunt", 30, "open-xy"))
    step(studio, 4)
    studio.click("foe")
    studio.see("thought 0.20 s ago", ".why")
    assert "target.exists false" in studio.text(".why-test.bad")


def test_running_is_heard_and_sneaking_is_not(studio):
    begin(studio, duel("guard-robot", -4))
    studio.actions().key_down(Keys.SHIFT).key_down("a").perform()
    step(studio, 6)
    assert saved(studio)["targets"][0]["position"]["x"] < -4
    assert studio.text(".agent-state") == "idle"
    studio.actions().key_up(Keys.SHIFT).perform()
    step(studio, 6)
    assert studio.text(".agent-state") in ("hunt", "shoot")


def test_the_player_closes_a_door_which_then_stops_them(studio):
    studio.service.store("maps", "hall", {"plane": "xy", "bounds": outline(box(-2, -2, 9, 2)),
                                          "doors": [{"id": "gate", "points": outline(box(2, -2, 3, 2))}]})
    studio.service.store("monsters", "statue", monster(idle("still")))
    begin(studio, duel("statue", 5, "hall"))
    studio.click("Resume")
    studio.press("e")
    play_for(studio, 2)
    hold(studio, 20, "a")
    moment = saved(studio)
    assert moment["closed_doors"] == ["gate"] and moment["targets"][0]["position"]["x"] == pytest.approx(3.5)


def test_a_task_is_done_after_a_second_and_the_dead_respawn(studio):
    brain = sequence(node("perform", task="dig"), node("emit", event="dug"), node("idle"))
    studio.service.store("monsters", "digger", monster(brain, max_hp=1, death={"respawn_after": 0.2}))
    begin(studio, duel("digger", 5))
    studio.click("Resume")
    studio.see("emitted dug", ".events")
    hold(studio, 1, Keys.SPACE)
    studio.see("respawned", ".events")
    assert not studio.all(".end") and int(studio.text(".kills")) >= 1


RECORDED_EVENTS = """
import("/studio/play/session.js").then(({session}) => arguments[0](session.match.recording.log));
"""


@pytest.mark.parametrize("name", SCENARIOS)
def test_a_match_has_the_events_and_hp_that_every_other_loop_gives(studio, name):
    store_monsters(studio.service)
    reference = play_scenario(studio.service, name, 0.05)
    begin(studio, {**SCENARIOS[name], "dt": 0.05})
    step(studio, round(SECONDS / 0.05))
    log = [event for event in studio.driver.execute_async_script(RECORDED_EVENTS) if event["time"] < SECONDS]
    assert [event["tick"] for event in log] == [round(event["time"] / 0.05) - 1 for event in reference.events]
    assert [{key: event[key] for key in event.keys() - {"tick", "time", "serial"}} for event in log] == \
        replied_events(reference)
    last = saved(studio)
    assert hp_of(last["agents"] + last["targets"]) == final_hp(reference)


@pytest.mark.parametrize("preset", PRESETS)
def test_each_preset_can_be_played(studio, preset):
    first = studio.service.post(f"/v1/encounters/{preset}/spawn", {"seed": 1}).json
    studio.open().see("battle-tank-1")
    studio.choose("Encounter", preset)
    studio.click(f"{preset}-1")
    studio.control("The match").send_keys(Keys.SPACE)
    hold(studio, 50 if preset == "creep" else 10, "d")  # a wave musters for 2 s
    studio.find(".why-brain .running")
    now = saved(studio)
    assert now["targets"][0]["position"]["x"] > first["targets"][0]["position"]["x"]
    assert [agent["position"] for agent in now["agents"]] != [agent["position"] for agent in first["agents"]]


def test_a_snapshot_that_is_dropped_on_any_tab_is_played(studio):
    (studio.downloads / "bug.json").write_text(json.dumps(duel("charger", 6, "open-xy")))
    studio.open("world").see("tank-arena")
    studio.drop_file(studio.downloads / "bug.json")
    studio.see("foe", ".agent-list")


def test_a_level_that_was_just_uploaded_is_played_and_the_player_keeps_to_its_floor(studio):
    studio.open("play/villager").see("villager-1")
    ramp = "v 0 0 -2\nv 0 0 2\nv 8 4 2\nv 8 4 -2\nf 1 2 3 4\n"
    studio.service.store("maps", "ramp", ramp, "?format=navmesh-obj")
    studio.service.store("encounters", "climb", {"map": "ramp", "groups": [{"monster": "stalker", "spread": 2}],
                                                 "targets": [{"id": "player", "position": {"x": 4, "y": 2}}]})
    studio.open("play/climb").see("stalker-1")
    hold(studio, 20, "d")
    assert saved(studio)["targets"][0]["position"] == pytest.approx({"x": 8, "y": 4, "z": 0}, abs=0.1)


def test_a_snapshot_loads_as_people_save_it(studio):
    snapshot = {**duel("charger", 6, "open-xy"), "noises": None, "alarms": "", "projectiles": {}, "explain": True}
    begin(studio, b"\xef\xbb\xbf" + json.dumps(snapshot, indent=2).replace("\n", "\r\n").encode())
    assert studio.service.tick(saved(studio)) == studio.service.tick({**snapshot, "explain": False})


@pytest.mark.parametrize("text, cause", [(b'{"map": "open-xy",\n "dt": }', "line 2"), ("{}".encode("utf-16"), "UTF-16"),
                                         (b'{"map": "gone", "dt": 1}', "/map")])
def test_a_bad_snapshot_is_refused_by_name_and_the_match_goes_on(studio, text, cause):
    load(studio, text, "broken.json")
    studio.see("broken.json", ".toast")
    assert cause in studio.text(".toast")
    play_for(studio, 2)


def test_a_snapshot_with_no_player_or_an_unknown_monster_still_plays(studio):
    begin(studio, {"map": "open-xy", "dt": 0.1, "agents": [{"id": "lost", "monster": "gone", "position": {}}]})
    studio.see('"gone"', ".notice")
    studio.click("lost")
    studio.see('"gone"', ".why .notice")
    studio.click("Resume")
    play_for(studio, 3)


def test_markup_in_names_stays_text(studio):
    brain = sequence(node("emit", event=MARKUP), idle(MARKUP))
    snapshot = duel(studio.service.store("monsters", "marked", monster(brain)), 5)
    snapshot["agents"][0]["id"] = MARKUP
    begin(studio, snapshot)
    assert studio.text(".agent").count(MARKUP) == 2
    studio.click(MARKUP)
    studio.see(MARKUP, ".why-brain")
    assert f"{MARKUP} emitted {MARKUP}" in studio.text(".events")
    assert studio.all("#injected, main img") == []


def test_any_of_500_agents_can_be_found_and_asked_why(studio):
    studio.open(f"play/{store_crowd(studio.service)}").see("500/500", ".enemies")
    play_for(studio, 5)
    studio.fill(studio.control("Find an agent"), "WATCHMAN-125")
    studio.click("watchman-125")
    studio.see("selector", ".why-brain .running")


def test_back_returns_to_the_match_but_a_link_starts_it_afresh(studio):
    studio.open("play/villager").see("villager-1")
    studio.click("Pause")
    step(studio, 3)
    tick = tick_of(studio)
    studio.click("Balance")
    studio.find(".balance-setup")
    studio.driver.back()
    studio.see("resume from here")
    assert tick_of(studio) == tick
    studio.open("balance").find(".balance-setup")
    studio.open("play/villager/1").control("Pause")


def test_what_was_clicked_while_paused_does_not_keep_the_games_keys(studio):
    begin(studio, duel("villager", 30, "open-xy"))
    step(studio, 2)
    studio.control("Time").click()
    studio.press("p")
    hold(studio, 8, Keys.LEFT)
    assert saved(studio)["targets"][0]["position"]["x"] < 30


def test_while_the_service_hangs_an_old_trace_is_marked_and_a_seek_drops_waiting_steps(studio):
    begin(studio, duel("charger", 6, "open-xy"))
    step(studio, 3)
    studio.press("n")
    studio.find(".why[aria-busy=false] .why-brain")
    with hanging(studio.service):
        studio.actions().send_keys("...,,").perform()
        studio.find(".why[aria-busy=true]")
    studio.see("target.distance 5.85", ".why[aria-busy=false]")
    assert tick_of(studio) == 1 and studio.control("Time").get_property("max") == "3"
    with hanging(studio.service):
        studio.press("p")
        studio.see("Waiting for the service")
        studio.click("Balance")
        studio.find(".balance-setup")


WATCH_THE_LIT_NODE = """
window.lit = new Set();
new MutationObserver(() => lit.add(document.querySelector(".running .running b")?.textContent))
    .observe(document.querySelector(".why"), {subtree: true, attributes: true, childList: true, characterData: true});
"""


def test_a_trace_never_lights_another_revision_of_the_brain(studio):
    never = idle("never", when="false")
    begin(studio, duel(studio.service.store("monsters", "shifty", monster(rules(never, idle("old")))), 5))
    studio.click("foe")
    studio.click("Resume")
    studio.see("old", ".running .running")
    studio.run(WATCH_THE_LIT_NODE)
    studio.service.put("/v1/monsters/shifty", monster(rules(idle("new"), never))).expect(200)
    studio.see("new", ".running .running")
    assert set(studio.run("return [...lit]")) <= {"old", "new"}


def test_a_forced_target_is_dropped_when_it_despawns_and_any_id_will_do(studio):
    ids = ["constructor", "a", "__proto__", "b", "toString", "c"]
    agents = [{"id": name, "monster": "battle-tank", "position": {"x": 5 * i}, "hp": 100 * (len(name) > 1)}
              for i, name in enumerate(ids)]
    agents[0].update(target="a", team="rebels")
    begin(studio, {"map": "open-xz", "dt": 0.05, "agents": agents})
    step(studio, 1)
    assert studio.text(".agent > .clip:not(.agent-state)").split() == ["constructor", "__proto__", "toString"]
    assert studio.service.tick(saved(studio))["problems"] == []
    studio.click("Step back")
    studio.until(lambda: len(studio.all(".agent")) == 6)


def test_a_match_outlasts_its_documents(studio):
    service, plan = studio.service, {"plane": "xy", "bounds": outline(box(-9, -9, 9, 9))}
    service.store("maps", "yard", plan)
    service.store("encounters", "yard", {"map": "yard", "groups": [{"monster": "villager"}]})
    studio.open("play/yard").see("villager-1")
    service.delete("/v1/encounters/yard").expect(200, 204)
    service.delete("/v1/maps/yard").expect(200, 204)
    studio.see('"yard"', ".stalled")
    service.store("maps", "yard", plan)
    service.store("encounters", "ambush", {"map": "yard"})
    studio.see("ambush", ".encounter")
    play_for(studio, 3)
    assert studio.control("Encounter").get_property("value") == "yard" and not studio.all(".toast")


def test_the_list_of_encounters_keeps_its_choice_as_it_grows(studio):
    studio.open("play/villager").click("Pause")
    studio.service.store("encounters", "ambush", {"map": "open-xy"})
    assert studio.driver.execute_async_script("""
        const list = document.querySelector(".encounter"), look = () => list.options[0].value === "ambush";
        new MutationObserver(() => look() && arguments[0](list.value)).observe(list, {childList: true});
        if (look()) arguments[0](list.value);""") == "villager"
