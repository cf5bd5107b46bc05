"""The four encounters, played with nothing but the studio's general actions."""

from selenium.webdriver import Keys
from test_play import begin, saved, step
from test_tactics_play import act, painted, see_painted


def begin_encounter(studio, name, places=None):
    snapshot = {**studio.service.post(f"/v1/encounters/{name}/spawn", {"seed": 1}).json, "dt": 0.05}
    for body in snapshot["agents"] + snapshot["targets"]:
        if body["id"] in (places or {}):
            body["position"] = dict(zip("xz", places[body["id"]]))
    begin(studio, snapshot)
    studio.click("Invincible")


def select(studio, agent):
    studio.press(Keys.ESCAPE)
    studio.click(agent)
    studio.see(agent, ".why strong")


def step_until(studio, words, selector, most=300):
    for _ in range(most // 5):
        if words in studio.text(selector):
            return
        step(studio, 5)
    raise AssertionError(f"never saw {words!r} in {studio.text(selector)!r}")


def test_firefight_shows_cover_and_tokens_and_a_grenade_flushes_a_rifleman_out(studio):
    begin_encounter(studio, "firefight")
    step_until(studio, "shoot/fire", ".agent-list")
    see_painted(studio, "shoot")
    step_until(studio, "cover", ".agent-list")
    hider = next(row.get_attribute("aria-label") for row in studio.all(".agent") if "cover" in row.text)
    select(studio, hider)
    studio.click("Candidates for cover")
    studio.see("failed where", ".candidates")
    studio.click("Throw")
    see_painted(studio, "grenade")
    step_until(studio, "dodge", ".why-state", most=55)


def test_dungeon_has_a_shaman_that_heals_and_shields(studio):
    begin_encounter(studio, "dungeon", {"player": (13, 9)})
    select(studio, "raider-1")
    for _ in range(3):
        act(studio, "4")
    step_until(studio, "shaman-1 healed raider-1", ".events")
    step_until(studio, "shield", ".facts")


def test_dungeon_has_a_warlord_that_summons_warns_and_is_stunned(studio):
    begin_encounter(studio, "dungeon", {"player": (42, 13)})
    select(studio, "warlord-1")
    for _ in range(4):
        act(studio, "4")
    step_until(studio, "summoned", ".events")
    step_until(studio, "meteor, windup", ".facts")
    player = saved(studio)["targets"][0]["position"]
    assert any(abs(circle["x"] - player["x"]) < 0.1 and circle["radius"] > 2 for circle in painted(studio)["circles"])
    act(studio, "1")
    studio.see("Action\nstunned", ".facts")


def test_manor_shows_markers_and_suspicion_and_a_body_raises_the_alarm(studio):
    begin_encounter(studio, "manor", {"player": (2, 10), "warden-4": (30, 12)})
    step_until(studio, "suspicious", ".agent-list")
    assert {"hiding", "?"} <= set(painted(studio)["texts"])
    assert "Alarm" not in studio.text(".status")
    studio.choose("Light", "0.4")
    select(studio, "warden-4")
    act(studio, "5")
    select(studio, "warden-2")
    step_until(studio, "body: warden-4", ".facts")
    step_until(studio, "Alarm", ".status")


def test_escort_counts_only_raiders_and_the_hound_keeps_to_heel(studio):
    begin_encounter(studio, "escort")
    assert studio.text(".enemies") == "2/2"
    select(studio, "hound-1")
    studio.actions().key_down("d").perform()
    step(studio, 30)
    moment = saved(studio)
    player, hound = moment["targets"][0]["position"], moment["agents"][0]["position"]
    assert player["x"] > 12 and abs(player["x"] - hound["x"]) < 3
    studio.see("owner: player", ".facts")
    assert "ally" in studio.text(".why-state")
