"""An agent on a link, through each client's core."""

from itertools import pairwise

import pytest
from link_maps import gorge, store_link_maps
from pytest import approx
from scripts import FRAME, LOOK, START, agent, step, ticks

CROSSER = agent("m", "crosser", (7, 6))


@pytest.fixture(scope="module", autouse=True)
def maps(prowl):
    store_link_maps(prowl)


@pytest.fixture
def cross(run, prowl):
    def played(*steps, **link):
        prowl.store("maps", "gorge", gorge(**link))
        return run(CROSSER, START, steps, map="gorge").clean()
    return played


def changes(log):
    return [(each["type"], each["agent"], each["id"], each["kind"]) for each in log["link"]]


def xs(log):
    return [position["x"] for position in log.seen("m", "position")]


def test_a_crossing_starts_and_ends_once_and_its_progress_is_smooth(cross):
    log = cross(ticks(24, LOOK), kind="zipline", seconds=1)
    assert changes(log) == [("link_started", "m", "over", "zipline"), ("link_ended", "m", "over", "zipline")]
    links = [link for link in log.seen("m", "link") if link]
    assert {(link["id"], link["kind"]) for link in links} == {("over", "zipline")} and 32 <= len(links) <= 40
    assert all(0 <= b["progress"] - a["progress"] < 1.01 * FRAME for a, b in pairwise(links))
    assert links[-1]["progress"] > 0.95 and log.seen("m", "link")[-1] is None
    assert max(b - a for a, b in pairwise(xs(log))) < 23 * FRAME and xs(log)[-1] == approx(35, abs=0.3)


@pytest.mark.parametrize("link", [{"kind": "teleport", "seconds": 0.6}, {"kind": "portal", "seconds": 0}])
def test_a_teleport_is_never_seen_on_the_way(cross, link):
    log = cross(ticks(24, LOOK), **link)
    assert [x for x in xs(log) if 9.01 < x < 30.99] == [] and xs(log)[-1] == approx(35, abs=0.3)
    assert max(velocity["x"] for velocity in log.seen("m", "velocity")) < 4.1
    assert [change[0] for change in changes(log)] == ["link_started", "link_ended"]


def test_nothing_pushes_an_agent_off_a_link(cross):
    log = cross(ticks(7), ticks(2, step("set", id="m", position=(20, 0)), LOOK), ticks(15), LOOK, seconds=1)
    assert [position["y"] for position in log.seen("m", "position")] == approx([6] * 9, abs=1e-4)
    assert xs(log)[-1] == approx(35, abs=0.3) and len(changes(log)) == 2


def test_a_teleport_by_the_game_ends_a_crossing(cross):
    log = cross(ticks(7), LOOK, step("teleport", id="m", position=(38, 2)), ticks(4, LOOK), seconds=1)
    first, *rest = log.seen("m", "link")
    assert first and rest == [None] * 16 and min(xs(log)[1:]) > 36
    assert [change[0] for change in changes(log)] == ["link_started", "link_ended"]


def test_a_save_in_mid_crossing_goes_on_from_there(cross):
    saved, = cross(ticks(7), step("save"), kind="zipline", seconds=1)["saved"]
    log = cross(step("restore", text=saved), START, ticks(16, LOOK), kind="zipline", seconds=1)
    assert xs(log) == sorted(xs(log)) and xs(log)[0] > 12 and xs(log)[-1] == approx(35, abs=0.3)
    assert [change[0] for change in changes(log)] == ["link_started", "link_ended"]


def test_a_platformers_jump_is_a_link_with_no_id(run):
    log = run(agent("m", "leaper", (7, 0)), START, ticks(28, LOOK), map="pit-up").clean()
    assert changes(log)[-2:] == [("link_started", "m", "", "jump"), ("link_ended", "m", "", "jump")]
    over_pit = [position["y"] for position in log.seen("m", "position") if 10.5 < position["x"] < 12]
    assert min(over_pit) > 0.45 and xs(log)[-1] == approx(16, abs=0.3)
