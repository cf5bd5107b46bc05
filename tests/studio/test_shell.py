"""Tokens, the policy, the keyboard, and a service that goes away."""

import pytest
from selenium.webdriver import Keys

TOKENS = {"PROWL_ADMIN_TOKEN": "admin-secret", "PROWL_READ_TOKEN": "read-secret", "PROWL_GAME_TOKEN": "game-secret"}


def give_token(studio, token):
    studio.find("dialog input").send_keys(token, Keys.ENTER)


def test_it_asks_for_the_token_once_and_keeps_it_out_of_urls(start_studio):
    studio = start_studio(**TOKENS).open()
    give_token(studio, "wrong")
    studio.see("not one of this service's tokens", "dialog")
    give_token(studio, "read-secret")
    studio.see("battle-tank-6")
    studio.driver.refresh()
    studio.see("battle-tank-6")
    urls = studio.run("return [location.href, ...performance.getEntriesByType('resource').map((e) => e.name)]")
    assert [url for url in urls if "secret" in url or not url.startswith(studio.service.url)] == []
    assert studio.run("return [localStorage.length, document.cookie]") == [0, ""]
    studio.click("Sign out")
    studio.see("needs a token", "dialog")
    studio.click("Cancel")
    studio.see("Not connected")


def test_given_the_game_token_it_says_which_it_takes(start_studio):
    studio = start_studio(**TOKENS).open()
    give_token(studio, "game-secret")
    studio.see("That is the game token", "dialog")
    studio.see("The read token can look", "dialog")
    studio.click("Cancel")
    studio.see("takes the read token", "main")
    assert "battle-tank" not in studio.text()
    studio.click("Try again")
    give_token(studio, "read-secret")
    studio.see("battle-tank-6")


def test_a_save_with_the_read_token_asks_for_the_admins(start_studio):
    studio = start_studio(**TOKENS).open("brains/battle-tank")
    give_token(studio, "read-secret")
    studio.fill(studio.field("/params/gun_range"), "7")
    studio.click("Save")
    studio.see("takes the admin token", "dialog")
    give_token(studio, "admin-secret")
    studio.see("Saved")
    studio.service.token = "read-secret"
    assert studio.service.get("/v1/monsters/battle-tank").json["params"] == {"gun_range": 7}


def test_the_policy_stops_a_script_that_reached_the_page(studio):
    studio.open().see("battle-tank-6")
    studio.run("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert studio.run("return window.ran") is None
    assert "Content Security Policy" in studio.until(studio.errors)[0]


@pytest.mark.parametrize("tab", ["play", "brains", "world", "balance"])
def test_the_tab_key_goes_round_a_view_and_all_that_it_meets_has_a_name(studio, tab):
    studio.open(tab).see("battle-tank", "main")
    met = []
    while (element := studio.driver.switch_to.active_element) not in met[1:]:
        met.append(element)
        assert element.tag_name == "body" or element.accessible_name, element.get_attribute("outerHTML")
        studio.press(Keys.TAB)
    assert {"Play", "Balance"} < {element.accessible_name for element in met}


def test_a_match_waits_for_a_service_that_restarts_and_the_tabs_still_open(studio):
    service = studio.service
    studio.open().see("battle-tank-6")
    service.command[-1] = f"127.0.0.1:{service.port}"
    service.stop()
    studio.see("Trying again")
    stalled = int(studio.control("Time").get_property("value"))
    studio.click("Balance")
    studio.find(".balance-setup")
    studio.click("Play")
    service.start()
    studio.until(lambda: int(studio.control("Time").get_property("value")) > stalled + 2)
    assert "Trying again" not in studio.text()


def test_a_match_goes_on_once_a_service_that_took_up_tokens_is_given_one(studio):
    service = studio.service
    studio.open("play/villager").see("villager-1")
    service.command[-1], service.variables = f"127.0.0.1:{service.port}", TOKENS
    service.restart()
    studio.see("token", ".stalled")
    stalled = int(studio.control("Time").get_property("value"))
    studio.click("Give a token")
    give_token(studio, "read-secret")
    studio.until(lambda: int(studio.control("Time").get_property("value")) > stalled + 2 and not studio.all(".stalled"))


def test_an_empty_store_says_where_to_begin(studio):
    for kind in "encounters", "monsters", "paths", "maps":
        # The warlord must go before the monster that it summons.
        for item in reversed(studio.service.get(f"/v1/{kind}").json["items"]):
            studio.service.delete(f"/v1/{kind}/{item['id']}").expect(200, 204)
    studio.open("balance").see("No encounters yet")
    studio.click("Play")
    studio.click("Make one in World")
