"""The Balance tab, whose figures must be the service's own."""

import re

from pytest import approx
from selenium.webdriver import Keys

MARKUP = "<img src=x onerror=alert(1)>"
PLOTTED = """
const chart = Chart.getChart(document.querySelector(".balance-plot canvas"));
return chart.data.datasets.filter((set) => set.label === arguments[0]).map((set) => set.data.map(({x, y}) => [x, y]));
"""
ROWS = "return [...document.querySelectorAll(arguments[0])].map((row) => [...row.cells].map((cell) => cell.innerText))"


def number(text):
    return float(re.search(r"[\d,.]+", text)[0].replace(",", ""))


def shown(value):
    """Matches a value to the one decimal that the page shows."""
    return approx(value, abs=0.0501)


def set_up(studio, encounter, **fields):
    studio.open(f"balance/{encounter}").see(encounter, ".balance-toolbar")
    for label, value in fields.items():
        studio.fill(studio.control(label), str(value))


def run(studio, seeds):
    studio.click("Run")
    studio.see(f"{seeds:,} runs of", ".balance-toolbar")


def headlines(studio):
    return [number(text) for text in studio.text(".balance-figure strong").splitlines()]


def damage_dealt(studio):
    return number(studio.text(".balance-figure:nth-child(4) strong"))


def store_encounter(service, monster, count=1, **fields):
    service.store("encounters", "trial", {
        "map": "open-xz", "groups": [{"monster": monster, "count": count, "spread": 60}],
        "targets": [{"id": "player", "position": {"x": 3}, "hp": 100}], **fields})


def test_the_figures_and_charts_are_the_services_own(studio):
    studio.open("balance").see("battle-tank", ".balance-toolbar")
    set_up(studio, "battle-tank", Seeds=14, Duration=30, Speed=5, Damage=40, Range=15, Interval=2)
    run(studio, 14)
    script = {"target": "player", "path": "tank-arena-loop", "speed": 5,
              "attack": {"damage": 40, "range": 15, "interval": 2}}
    answer = studio.service.simulate(encounter="battle-tank", seeds=[*range(1, 15)], duration=30, scripts=[script])
    summary, runs = answer["summary"], answer["runs"]

    figures = ["time_to_first_sighting", "time_to_kill", "damage_dealt", "damage_taken"]
    deaths = summary["targets"][0]["time_to_death"]["count"]
    assert headlines(studio) == shown([100 * deaths / 14, *(summary[figure]["mean"] for figure in figures)])
    rows = studio.run(ROWS, ".balance-states tr")
    assert {row[0]: [number(row[2]), number(row[3])] for row in rows} == {
        state["state"]: shown([state["seconds"], 100 * state["share"]]) for state in summary["monsters"][0]["states"]}

    for label, side, figure in ("Dealt", "source", "damage_dealt"), ("Taken", "target", "damage_taken"):
        blows = [blow for each in runs for blow in each["timeline"]
                 if blow["type"] == "damage" and blow[side] != "player"]
        [curve] = studio.run(PLOTTED, f"{label} by monsters")
        assert curve[-1] == approx([30, summary[figure]["mean"]])
        for time, damage in curve:
            assert damage == approx(sum(blow["amount"] for blow in blows if blow["time"] <= time + 1e-6) / 14)
    studio.click("Table")
    [last] = studio.until(lambda: studio.run(ROWS, "[aria-label='Mean damage so far'] tbody tr:last-child"))
    assert [number(last[1]), number(last[3])] == headlines(studio)[3:]

    studio.click("Damage taken")
    studio.click("Damage taken")
    worst = max(runs, key=lambda each: each["damage_taken"])
    first = studio.run(ROWS, ".balance-runs tbody tr")[0]
    assert (number(first[0]), number(first[5])) == (worst["seed"], worst["damage_taken"])
    studio.click(f"Play seed {worst['seed']}")
    studio.until(lambda: studio.driver.current_url.endswith(f"#/play/battle-tank/{worst['seed']}"))


def test_each_preset_comes_to_blows_as_it_is_first_set_up(studio):
    for item in studio.service.get("/v1/encounters").json["items"]:
        set_up(studio, item["id"], Seeds=5)
        run(studio, 5)
        assert number(studio.text(".balance-figure:nth-child(5) strong")) > 0, item
        assert len(studio.all(".balance-states tr")) > 1 and not studio.all("[aria-label=Problems]"), item


def test_a_draft_is_compared_with_the_run_before_it(studio):
    set_up(studio, "grunt", Seeds=2, Duration=5)
    run(studio, 2)
    [before], dealt = studio.run(PLOTTED, "Dealt by monsters"), damage_dealt(studio)
    studio.open("brains/grunt").click("JSON")
    studio.find(".CodeMirror")
    studio.run("""const mirror = document.querySelector(".CodeMirror").CodeMirror;
                  mirror.setValue(mirror.getValue().replace('"damage": 10', '"damage": 15'))""")
    studio.click("Balance")
    studio.see("older than the changes to grunt")
    studio.click("Run again")
    studio.see("an edit of grunt", ".balance-baseline")
    assert damage_dealt(studio) == 1.5 * dealt > 0 and "older" not in studio.text()
    assert f"+{dealt / 2:g}" in studio.text(".balance-figure")
    assert studio.run(PLOTTED, "Baseline")[0] == before
    assert studio.service.get("/v1/monsters/grunt").json["skills"][0]["damage"] == 10

    studio.click("Try unsaved changes")
    studio.actions().move_to_element(studio.find(".balance-plot canvas")).perform()
    studio.press(Keys.CONTROL, Keys.ENTER)
    studio.until(lambda: damage_dealt(studio) == dealt)
    studio.service.patch("/v1/paths/side-street", {"wait": 1}).expect(200)
    studio.see("older than the changes to side-street")


def test_a_states_name_stays_text_and_problems_show(studio):
    studio.service.store("monsters", "odd", {"brain": {"do": "sequence", "children": [
        {"name": MARKUP, "do": "wait", "seconds": 1}, {"name": "__proto__", "do": "wait", "seconds": 1}]}})
    studio.service.store("maps", "split", {"plane": "xy", "grid": {"rows": ["..#.."] * 3}})
    studio.service.store("paths", "beyond", {"points": [{"x": 4.5, "y": 1.5}]})
    store_encounter(studio.service, "odd", map="split", groups=[{"monster": "odd", "position": {"x": 1, "y": 1}}],
                    targets=[{"id": MARKUP, "position": {"x": 1, "y": 2}}], description=MARKUP)
    set_up(studio, "trial", Seeds=3, Duration=4)
    studio.choose("Movement", "beyond")
    studio.control("Seeds").send_keys(Keys.ENTER)
    studio.see("unreachable", "[aria-label=Problems]")
    assert "in 3 of 3 runs" in studio.text("[aria-label=Problems]")
    assert set(studio.text(".balance-states th").splitlines()) == {MARKUP, "__proto__"}
    assert not studio.all("main img")


def test_monsters_that_fight_each_other_have_no_figure_for_a_player(studio):
    store_encounter(studio.service, "", targets=[],
                    groups=[{"monster": "battle-tank", "team": team, "spread": 9} for team in ("red", "blue")])
    set_up(studio, "trial", Seeds=2)
    run(studio, 2)
    assert headlines(studio)[-1] >= 100 and "player" not in studio.text(".balance-results").lower()


def test_a_crowd_is_played_within_the_limits_or_refused_and_can_be_cancelled(studio):
    store_encounter(studio.service, "stalker", 500)
    set_up(studio, "trial", Seeds=10000, Duration=1000)
    studio.see("at most 998 s", ".fault")
    assert not studio.find("footer button").is_enabled()
    studio.fill(studio.control("Duration"), "2")
    studio.click("Run")
    studio.until(lambda: re.search("Played [1-9]", studio.text(".balance-toolbar")))
    studio.click("Cancel")
    studio.see("of 10,000 seeds were played. You cancelled the rest.")
    assert "500 agents" in studio.text(".balance-monsters")
    studio.click("Run")
    studio.until(lambda: re.search("Played [1-9]", studio.text(".balance-toolbar")))
    studio.service.patch("/v1/monsters/stalker", {"max_hp": 5}).expect(200)
    studio.see("Someone changed stalker while it was being played.")

    set_up(studio, "grunt", Seeds=1000, Duration=5)
    run(studio, 1000)
    assert "1–10 of 1,000" in studio.text("[aria-label=Runs]")
