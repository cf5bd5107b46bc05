"""Each monster of docs/recipes.md does what the page says."""

import math
import re

import pytest
from match import Match, box, idle, monster, obstacles
from service import ROOT, vector

RECIPES = dict(re.findall(r"```json monsters/(\w+)\n(.*?)```", (ROOT / "docs" / "recipes.md").read_text(), re.DOTALL))


@pytest.fixture
def play(prowl, dt):
    """Starts a match of one recipe's agent at the origin, beside a pillar."""
    prowl.store("monsters", "dummy", monster(idle("still")))
    prowl.store("maps", "pillar", obstacles(box(-1, 3, 1, 5)))

    def start(name, **fields):
        match = Match(prowl, "pillar", dt)
        match.agent(prowl.store("monsters", name, RECIPES[name]), **fields)
        return match
    return start


def test_healer(play):
    match = play("medic")
    match.agent("dummy", (2, 0), "scratched", hp=50)
    match.agent("dummy", (15, 0), "dying", hp=10)
    match.run(12)
    assert [event["target"] for event in match.happened("heal")] == ["dying", "dying", "scratched"]


def test_cover(play, prowl):
    match = play("skulker")
    for place in [(10, 0), (-8, 8)]:
        match.snapshot["targets"] = []
        match.target(place)
        assert prowl.sight("pillar", [(place, match.where())]) == [True]
        match.run(3)
        assert prowl.sight("pillar", [(place, match.where())]) == [False]


def test_flank(play):
    match = play("flanker")
    match.target((10, 0), facing=vector((-1, 0)))
    match.until(lambda _: match.happened("damage"), 6)
    assert match.where()[0] > 10.8


def test_attack_tokens(play):
    match = play("brawler")
    for i in range(4):
        match.agent("brawler", (1.5 * i, -2), f"b{i}")
    match.target((6, -6))
    attacking = []
    while match.time < 12:
        match.step()
        attacking.append(sum(decision["action"] in ("chase", "use_skill") for decision in match.reply["agents"]))
    assert max(attacking) == 2 and len({event["source"] for event in match.happened("damage")}) == 5


def test_boss_phases(play):
    match = play("lich", hp=1000)
    match.target((6, 0))
    match.run(3)
    assert {event["name"] for event in match.happened("skill")} == {"bolt"}
    match.me["hp"] = 400
    match.run(12)
    assert len(match.happened("spawn")) == 3 and "nova" in {event["name"] for event in match.happened("damage")}


def test_searching(play):
    match = play("searcher")
    match.target((0, 6.5))
    match.snapshot["noises"] = [{"position": vector((0, 1.5))}]
    match.until(lambda _: match.happened("spotted"), 12)


def test_companion(play):
    match = play("squire", team="players")
    match.target((9, 0), tags=["owner"], facing=vector((1, 0)))
    match.agent("dummy", (11, 3), "cow", team="cattle")
    match.agent("dummy", (13, -2), "wolf", hp=30)
    match.agent("dummy", (0, -3), "far")
    match.relate("players", "cattle", "neutral")
    match.run(6)
    assert [event["target"] for event in match.happened("damage")] == ["wolf", "wolf"]
    assert math.dist(match.where(), (7.5, -1)) < 0.5
