"""The Brains tab: the tree, the graph and the inspector."""

from match import gun, melee, monster, use
from selenium.webdriver import Keys

SELECTED = "[role=treeitem][aria-selected=true]"
MARKUP = "<img src=x onerror=alert(1)><b id=made>"


def stored(studio, name):
    return studio.service.get(f"/v1/monsters/{name}").expect(200).json


def save(studio, name):
    studio.click("Save")
    studio.see("Revision", ".draft-status")
    return stored(studio, name)


def names(node):
    return [child.get("name", child["do"]) for child in node["children"]]


def targets(machine):
    return {state["name"]: [way["to"] for way in state.get("transitions", [])] for state in machine["children"]}


def row(studio, pointer):
    return studio.find(f"[data-node='{pointer}']")


def expect_focus(studio, label):
    studio.until(lambda: studio.run("return document.activeElement.ariaLabel") == label)


def type_keys(studio, *keys):
    studio.actions().send_keys(*keys).perform()


def pick_type(studio, search):
    expect_focus(studio, "Search types")
    type_keys(studio, search, Keys.ENTER)


def drag(studio, start, end, down=0):
    studio.actions().click_and_hold(start).move_by_offset(8, 0).move_to_element_with_offset(end, 0, down) \
        .release().perform()


def set_text(studio, text):
    studio.click("JSON")
    studio.run("arguments[0].CodeMirror.setValue(arguments[1])", studio.find(".CodeMirror"), text)


def test_a_conditions_last_word_is_offered_each_name_that_it_can_read(studio):
    studio.open("brains/sentry-tank/%2Fbrain%2Fchildren%2F0")

    own, transitions = (studio.field(f"/brain/children/0/{pointer}") for pointer in ["when", "transitions/0/when"])
    studio.fill(own, "1 < rea")
    assert studio.text(".completions code").split() == \
        ["reach", "ready(shell)", *[f"{pick}.reachable" for pick in ["target", "self", "clue", "home", "leash"]]]
    own.send_keys(Keys.ENTER, " or state.d")
    assert not studio.all(".completions")
    own.send_keys(Keys.BACKSPACE * 7, "hur", Keys.ENTER)
    studio.fill(transitions, "state.")
    studio.all(".completions code")[1].click()
    patrol = save(studio, "sentry-tank")["brain"]["children"][0]
    assert (patrol["when"], patrol["transitions"][0]["when"]) == ("1 < reach or self.hurt", "state.done")


def test_a_monsters_height_and_how_its_skills_reach_are_in_its_form(studio):
    skills = [melee("claw"), gun("bolt")]
    studio.service.store("monsters", "imp", monster(use("claw"), skills=skills))
    studio.open("brains/imp").click("Monster")
    studio.field("/height")
    studio.run("document.querySelectorAll('details').forEach((group) => { group.open = true })")
    for pointer, text in [("/height", "0.8"), ("/skills/0/arc", "90"), ("/skills/1/aim_within", "25")]:
        studio.fill(studio.field(pointer), text)
    studio.field("/skills/1/through_walls").click()
    assert not studio.all("[data-pointer='/skills/1/arc'], [data-pointer='/skills/0/aim_within']")
    imp = save(studio, "imp")
    assert imp["height"] == 0.8
    assert imp["skills"] == [{**skills[0], "arc": 90}, {**skills[1], "aim_within": 25, "through_walls": True}]


def test_ranges_are_at_hand_and_a_fault_leads_to_its_column(studio):
    studio.open("brains")
    for pointer, text in [("/params/gun_range", "7"), ("/senses/sight", "8"), ("/skills/0/range", "9")]:
        studio.fill(studio.field(pointer), text)
    tank = save(studio, "battle-tank")
    assert (tank["params"]["gun_range"], tank["senses"]["sight"], tank["skills"][0]["range"]) == (7, 8, 9)

    studio.open("brains/battle-tank/%2Fbrain%2Fchildren%2F0%2Fchildren%2F1")
    studio.fill(studio.field("/brain/children/0/children/1/when"), "1 < gun_rage")
    studio.see('unknown name "gun_rage"', SELECTED)
    assert studio.text(".excerpt mark") == "gun_rage"
    studio.click("Monster")
    studio.find(".fault-list button").click()
    expect_focus(studio, "when")
    assert studio.run("return document.activeElement.selectionStart") == 4


def test_a_new_monster_is_built_by_keys_and_dragging(studio):
    studio.open("brains").click("New monster")
    studio.control("Id").send_keys("imp", Keys.ENTER)
    studio.see("imp", ".monster-title")
    row(studio, "/brain").click()
    type_keys(studio, Keys.END, "w")
    pick_type(studio, "sequence")
    expect_focus(studio, "rest")
    type_keys(studio, "a")
    pick_type(studio, "stands for a time")
    expect_focus(studio, "wait")
    studio.press(Keys.ALT, Keys.UP)
    studio.see("wait", "[data-node='/brain/children/2/children/0']")
    type_keys(studio, Keys.DOWN, "d")
    row(studio, "/brain/children/2/children/2")
    studio.press(Keys.CONTROL, "z")
    expect_focus(studio, "idle")
    type_keys(studio, "d")
    row(studio, "/brain/children/2/children/2")
    studio.press(Keys.ALT, Keys.LEFT)
    drag(studio, row(studio, "/brain/children/3"), row(studio, "/brain/children/0"), down=-10)
    brain = save(studio, "imp")["brain"]
    assert names(brain) == ["idle", "attack", "chase", "rest"]
    assert brain["children"][3]["children"] == [{"do": "wait", "seconds": 1}, {"do": "idle"}]

    studio.service.delete("/v1/monsters/imp").expect(200, 204)
    studio.see("No such monster")


def test_an_edit_lists_what_else_would_go_and_is_one_undo(studio):
    before = stored(studio, "charger")
    studio.open("brains/charger").click("Change type")
    pick_type(studio, "selector")
    studio.see('interrupts of "hurt"', "dialog")
    studio.click("Change")
    studio.see("selector", "[data-node='/brain']")
    studio.click("Undo")
    studio.see("Revision", ".draft-status")

    row(studio, "/brain/children/2").click()
    studio.click("Wrap")
    pick_type(studio, "succeed")
    assert save(studio, "charger")["brain"]["children"][2]["interrupts"] == ["move"]
    studio.click("Unwrap")
    assert save(studio, "charger") == before


def test_references_follow_a_name_that_is_typed_through_another(studio):
    studio.open("brains/sentry-tank/%2Fbrain%2Fchildren%2F2")
    studio.fill(studio.field("/brain/children/2/name"), "chase")
    studio.see("Another node here has that name")
    type_keys(studio, "-down")
    assert targets(save(studio, "sentry-tank")["brain"]) == {
        "patrol": ["chase-down", "chase"], "chase": ["chase-down", "patrol"], "chase-down": ["patrol", "chase"]}


def test_the_graph_adds_links_and_deletes_states(studio):
    studio.open("brains/stalker").click("Graph")
    studio.click("Add state")
    pick_type(studio, "flee")
    expect_focus(studio, "flee")
    type_keys(studio, "t")
    studio.click("patrol")
    expect_focus(studio, "when")
    type_keys(studio, "state.done")
    # A list of faults that came and went would move the graph under the pointer.
    save(studio, "stalker")
    drag(studio, studio.find("[aria-label=caught] .handle"), studio.control("flee"))
    studio.control("caught to flee")
    studio.click("follow")
    type_keys(studio, Keys.DELETE)
    studio.see('the transition to "follow" from "patrol"', "dialog")
    studio.click("Delete")
    brain = save(studio, "stalker")["brain"]
    assert targets(brain) == {"patrol": [], "caught": ["patrol", "flee"], "flee": ["patrol"]}
    assert brain["children"][2]["transitions"] == [{"to": "patrol", "when": "state.done"}]


def test_markup_stays_text(studio):
    state = {"name": MARKUP, "do": "idle"}
    studio.service.store("monsters", "sly", {"description": MARKUP, "brain": {"do": "states", "children": [
        state, {"name": "b", "do": "idle", "transitions": [{"to": MARKUP}]}]}})
    studio.open("brains/sly/%2Fbrain%2Fchildren%2F1")
    studio.fill(studio.field("/brain/children/1/transitions/0/when"), MARKUP)
    studio.find(".excerpt")
    studio.see(MARKUP, ".node-head b")
    studio.see(MARKUP, ".when")
    assert not studio.all("main img, #made")
    studio.click("Graph")
    studio.click(MARKUP)
    studio.click("Monster")
    assert studio.field("/description").get_property("value") == MARKUP
    assert not studio.all("main img, #made")


def test_any_object_can_be_shown_and_broken_text_only_as_json(studio):
    studio.open("brains/villager")
    odd = '{"do": "states", "any_state": [null, 3], "children": [null, [], {"do": "fly", "name": {}}, ' \
          '{"do": "rules", "children": 5, "transitions": {"to": 1}}]}'
    deep = '{"do": "invert", "children": [' * 45 + '{"do": "idle"}' + "]}" * 45
    wide = '{"do": "states", "children": [%s]}' % ",".join(
        '{"name": "s%d", "do": "idle", "transitions": [{"to": "s0"}]}' % i for i in range(1023))
    for text, nodes in [('{"skills": [null], "params": 3}', 1), ('{"brain": %s}' % odd, 5),
                        ('{"brain": %s}' % deep, 41), ('{"brain": %s}' % wide, 1024)]:
        set_text(studio, text)
        studio.click("Graph")
        studio.find(".state-graph, .placeholder")
        studio.click("Monster")
        studio.click("Tree")
        studio.until(lambda: studio.run("return document.querySelectorAll('[role=treeitem]').length") == nodes)
        for shown in studio.all(".node-row:is([data-node='/brain'], li:nth-child(-n+4) > *) .type-label")[:5]:
            shown.click()
    set_text(studio, "{")
    studio.until(lambda: studio.text(".segments").strip() == "JSON")
    assert not studio.all(".inspector")


def test_the_selection_and_the_focus_stay_on_their_node_through_anothers_edit(studio):
    nap = {"name": "nap", "when": "self.hp < 5", "do": "idle"}
    theirs = stored(studio, "charger")
    name = theirs["brain"]["children"][1]["name"]
    studio.open("brains/charger/%2Fbrain%2Fchildren%2F1").field("/brain/children/1/timeout").click()
    theirs["brain"]["children"].insert(0, nap)
    studio.service.store("monsters", "charger", theirs)
    studio.field("/brain/children/2/timeout")
    expect_focus(studio, "timeout")
    type_keys(studio, "7")
    assert [node["name"] for node in save(studio, "charger")["brain"]["children"] if node.get("timeout") == 7] == [name]


def test_a_transition_is_not_added_to_a_state_that_took_anothers_place(studio):
    theirs = stored(studio, "stalker")
    studio.open("brains/stalker").click("Graph")
    studio.click("follow")
    studio.click("Add transition")
    theirs["brain"]["children"].insert(1, {"name": "nap", "do": "idle"})
    studio.service.store("monsters", "stalker", theirs)
    studio.see("Revision 2", ".draft-status")
    studio.click("patrol")
    studio.see("Someone else has just changed stalker")
    assert studio.text(".draft-status") == "Revision 2"


def test_a_list_keeps_the_focus_and_each_visit_to_a_field_is_one_undo(studio):
    studio.service.store("monsters", "imp", {"brain": {"do": "states", "children": [
        {"name": "a", "do": "idle", "transitions": [{"to": "b", "name": name} for name in "xyz"]},
        {"name": "b", "do": "idle"}]}})
    studio.open("brains/imp/%2Fbrain%2Fchildren%2F0").click("Move transitions 1 down")
    expect_focus(studio, "Move transitions 2 down")
    type_keys(studio, Keys.ENTER)
    studio.click("Remove transitions 1")
    expect_focus(studio, "Add to transitions")
    type_keys(studio, Keys.ENTER)
    expect_focus(studio, "name")
    type_keys(studio, "new", Keys.TAB)
    studio.field("/brain/children/0/transitions/2/name").send_keys("er")
    studio.press(Keys.CONTROL, "z")
    assert [way["name"] for way in save(studio, "imp")["brain"]["children"][0]["transitions"]] == ["z", "x", "new"]


def test_nested_machines_are_picked_and_folded(studio):
    inner = {"name": "inner", "do": "states", "children": [{"name": "deep", "do": "idle"}]}
    studio.service.store("monsters", "imp", {"brain": {"do": "states", "children": [inner]}})
    studio.open("brains/imp")
    row(studio, "/brain/children/0").click()
    type_keys(studio, Keys.LEFT)
    studio.see("+1", SELECTED)
    assert "deep" not in studio.text(".brain-tree")
    studio.click("Graph")
    studio.choose("State machine", "/brain")
    studio.control("inner")
    studio.choose("State machine", "/brain/children/0")
    studio.click("deep")
    studio.click("Tree")
    studio.see("deep", SELECTED)


def test_a_monster_is_duplicated_deleted_unless_in_use_and_brought_back(studio):
    long_id = "w" * 64
    copy_id = long_id[:59] + "-copy"
    studio.open("brains/charger").click("Delete monster")
    studio.click("Delete")
    studio.see('the encounter "charger"', "dialog")
    studio.click("Close")

    studio.service.store("monsters", long_id, stored(studio, "charger"))
    studio.open(f"brains/{long_id}").see(long_id, ".monster-title")
    studio.click("Duplicate monster")
    studio.click("Create")
    studio.see(copy_id, ".monster-title")
    assert save(studio, copy_id) == stored(studio, "charger")
    studio.click("Delete monster")
    studio.click("Delete")
    studio.see(long_id, ".monster-title")
    studio.open(f"brains/{copy_id}").see("No such monster")
    studio.click("History")
    studio.click("Revision 3")
    studio.click("Roll back to revision 3")
    studio.see(copy_id, ".monster-title")
