"""`pick`, `forget`, `on`, and what expressions read of picks."""

import math

import pytest
from match import Match, box, emit, idle, melee, monster, node, obstacles, pick, rules, sequence, use, variables, wait
from service import ground, vector

BLIND = {"automatic": False}


def reporting(*expressions, first=()):
    """A brain that runs `first` once, and emits each expression's value on every tick."""
    reports = [emit(text, amount=text) for text in expressions]
    return sequence(*first, node("parallel", idle("on"), *reports))


def values(match):
    match.step()
    return {event["name"]: event.get("amount", 0) for event in match.reply["events"] if event["type"] == "custom"}


def trace(match):
    match.snapshot["explain"] = True
    return match.step()["trace"]


def picked(match):
    return {found["name"]: found.get("id") for found in trace(match).get("picks", [])}


def picker(prowl, *nodes, **fields):
    """The agent runs the nodes on every tick, whether or not they fail."""
    return Match.of_brain(prowl, node("parallel", idle("on"), *nodes), **fields)


@pytest.fixture
def dummy(prowl):
    return prowl.store("monsters", "dummy", monster(idle("still"), tags=["undead"]))


@pytest.fixture
def screen(prowl):
    """A wall at x = 4, from y = 2 up."""
    return prowl.store("maps", "screen", obstacles(box(4, 2, 4.2, 20)))


def test_the_default_is_the_nearest_within_sight_and_a_tie_goes_to_the_lowest_id(prowl):
    match = picker(prowl, pick("foe", "enemies"))
    for id, at in {"d": (5, 0), "c": (0, 3), "b": (3, 0), "a": (11, 0)}.items():
        match.target(at, id)
    assert picked(match) == {"foe": "b"}


def test_where_filters_and_the_highest_score_wins(prowl, dummy):
    match = picker(prowl, pick("patient", "allies", within=20, where="it.hp_ratio < 0.6", score="-it.hp_ratio"))
    for id, x, hp in [("fine", 1, 90), ("hurt", 3, 50), ("worst", 15, 20), ("far", 25, 1), ("dead", 2, 0)]:
        match.agent(dummy, (x, 0), id, hp=hp)
    step, = [step for step in trace(match)["steps"] if step["step"] == "pick"]
    assert (step["detail"], step["candidate_count"]) == ("patient", 4)
    assert [(c["id"], c["score"], c.get("passed_over")) for c in step["candidates"]] == [
        ("worst", -0.2, None), ("hurt", -0.5, "score"), ("fine", -0.9, "where"), ("m", -1, "where")]


def test_allies_include_the_agent_and_targets_on_its_side_behind_walls(prowl, screen):
    match = picker(prowl, pick("me", "allies"), pick("other", "allies", where="not it.is_self"), map_id=screen,
                   at=(0, 5))
    match.target((6, 5), "friend", team="monsters")
    assert picked(match) == {"me": "m", "other": "friend"}


def test_around_measures_from_another_pick(prowl):
    match = picker(prowl, pick("post", "objects", where="tagged(it, post)"),
                   pick("foe", "enemies", around="post", within=2))
    match.object((8, 0), "gate", tags=["post"])
    match.object((1, 1), "barrel", tags=["loot"])
    match.target((1, 0), "near")
    match.target((7, 0), "at-gate")
    assert picked(match) == {"post": "gate", "foe": "at-gate"}
    match.snapshot["objects"].pop(0)
    assert picked(match) == {}


def test_with_no_candidate_it_fails_and_clears_the_name(prowl):
    match = Match.of_brain(prowl, rules(sequence(pick("foe", "enemies", within=3), wait("found", 0.1)), idle("none")))
    match.target((2, 0))
    assert match.step()["state"] == "found"
    match.move(match.player, (5, 0))
    assert picked(match) == {} and match.decisions["m"]["state"] == "none"


def test_a_pick_that_fails_still_cools_down(prowl):
    match = picker(prowl, pick("foe", "enemies", cooldown=1))
    match.step()
    match.target((2, 0))
    assert [picked(match) for _ in range(10)] == [{}] * 9 + [{"foe": "p"}]


def test_as_target_sets_the_target(prowl):
    match = picker(prowl, pick("target", "enemies", score="it.distance"), targeting=BLIND)
    match.target((2, 0), "near")
    match.target((8, 0), "far")
    assert match.step()["target"] == "far"
    assert [event["target"] for event in match.happened("spotted")] == ["far"]


def test_as_target_passes_over_a_body_that_the_leash_ignores(prowl):
    brain = rules(node("return_home", when="self.leash_distance > 5"),
                  pick("target", "enemies", score="it.distance"), node("chase"), idle("calm"))
    match = Match.of_brain(prowl, brain, targeting=BLIND, senses={"sight": 50}, movement={"speed": 5})
    match.target((20, 0), "far")
    match.until(lambda decision: decision["action"] == "return_home", 5)
    match.until_state("calm", 5)
    match.target((0, 3), "near")
    assert match.step()["target"] == "near"


@pytest.mark.parametrize("name", ["foe", "target", "clue"])
def test_forget_clears_a_pick(prowl, name):
    first = [pick("foe", "enemies"), pick("target", "enemies"), wait("hear", 0.1),
             emit("before", amount=f"{name}.exists"),
             node("forget", pick=name)]
    match = Match.of_brain(prowl, reporting(f"{name}.exists", first=first), targeting=BLIND, senses={"hearing": 20})
    match.target((2, 0))
    match.snapshot["noises"] = [{"position": vector((5, 5))}]
    match.step()
    assert values(match) == {"before": 1, f"{name}.exists": 0}


def test_a_pick_follows_its_body_only_while_that_is_sensed(prowl, screen):
    facts = ["foe.x", "foe.y", "foe.hp", "foe.hp_ratio", "foe.alive", "foe.var.ammo", "tagged(foe, mage)",
             "has(foe, curse)",
             "off_facing(foe, self)", "foe.visible", "foe.speed"]
    match = Match.of_brain(prowl, reporting(*facts, first=[pick("foe", "enemies")]), map_id=screen, targeting=BLIND)
    foe = match.target((6, 1), hp=40, max_hp=80, tags=["mage"], variables=variables(ammo=7), facing=vector((0, 1)))
    match.afflict(foe, "curse", 60)
    match.step()
    match.move(foe, (6, 0))
    assert list(values(match).values()) == [6, 0, 40, 0.5, 1, 7, 1, 1, 90, 1, 10]
    match.move(foe, (6, 8))
    foe.update(hp=1, tags=[], variables=variables(ammo=0), facing=vector((1, 0)))
    match.dispel(foe, "curse")
    remembered = [6, 0, 40, 0.5, 1, 7, 1, 1, 90, 0, 0]
    assert list(values(match).values()) == remembered
    foe["hp"] = 0
    assert list(values(match).values()) == remembered
    match.snapshot["targets"].clear()
    assert list(values(match).values()) == remembered
    match.target((6, 0), hp=8, max_hp=80)
    assert list(values(match).values()) == [6, 0, 8, 0.1, 1, 0, 0, 0, 0, 1, 0]
    match.snapshot["targets"].clear()
    assert values(match)["foe.x"] == 0


def test_an_ally_that_dies_out_of_sight_is_cleared_when_it_leaves(prowl, dummy):
    match = Match.of_brain(prowl,
                           reporting("mate.exists", first=[pick("mate", "allies", within=99, where="not it.is_self")]))
    mate = match.agent(dummy, (50, 0), "mate")
    match.step()
    mate["hp"] = 0
    assert values(match) == {"mate.exists": 1}
    match.snapshot["agents"].remove(mate)
    assert values(match) == {"mate.exists": 0}


def test_an_unseen_target_keeps_its_last_seen_tags_and_facing(prowl, screen):
    match = Match.of_brain(prowl, reporting("tagged(target, mage)", "off_facing(target, self)"), map_id=screen)
    foe = match.target((6, 0), tags=["mage"], facing=vector((1, 0)))
    match.step()
    foe.update(position=vector((6, 8)), tags=[], facing=vector((-1, 0)))
    assert list(values(match).values()) == [1, 180]


def test_it_reads_what_another_agent_remembers(prowl):
    prowl.store("monsters", "captain",
                monster(sequence(node("set", variable="var.rank", value=3), idle("on")), tags=["boss"]))
    match = picker(prowl, pick("chief", "allies", where="it.var.rank > 0"),
                   *[emit(text, amount=text)
                     for text in ["chief.var.rank", "tagged(chief, boss)", "tagged(chief, 'big (one)')",
                                  "off_facing(chief, self)"]])
    captain = match.agent("captain", (3, 0), "a", facing=vector((0, 1)), tags=["big (one)"])
    assert values(match)["chief.var.rank"] == 0
    del captain["facing"]
    assert list(values(match).values()) == [3, 1, 1, 90]


def test_it_has_the_speed_of_an_agent_posted_with_no_velocity(prowl, dummy):
    match = picker(prowl, pick("runner", "allies", where="it.speed > 4"))
    match.agent(dummy, (1, 0), "still")
    match.agent(prowl.store("monsters", "runner", monster(node("move_to", position={"x": 99}))), (3, 0), "z")
    assert [picked(match) for _ in range(2)] == [{}, {"runner": "z"}]


def test_functions_of_picks(prowl, screen):
    facts = {"distance(a, b)": 5, "sees(self, a)": 1, "sees(self, b)": 0, "angle(self, a, b)": 90,
             "off_facing(a, b)": 0,
             "off_facing(a, self)": 90, "a.var.fuse": 2, "a.visible": 1, "b.visible": 0, "b.reachable": 1,
             "a.route_distance": 6,
             "a.angle": 0, "home.distance": 0, "leash.exists": 1, "distance(self, clue)": 1e30, "sees(target, a)": 0,
             "clamp(7, 1, 3)": 3, "clamp(-7, 1, 3)": 1, "dt": 0.1, "self.is_self": 1}
    first = [pick(name, "objects", within=20, where=f"tagged(it, {name})") for name in "ab"]
    match = Match.of_brain(prowl, reporting(*facts, first=first), map_id=screen)
    match.object((6, 0), "a", tags=["a"], facing=vector((0, 1)), variables=variables(fuse=2))
    match.object((6, 5), "b", tags=["b"])
    assert values(match) == facts


def test_random_stays_in_range_and_gives_each_candidate_its_own_number(prowl):
    match = picker(prowl, pick("foe", "enemies", score="random(0, 1)"), emit("roll", amount="random(4, 9)"))
    for i in range(3):
        match.target((2 + i, 0), f"p{i}")
    chosen = [picked(match)["foe"] for _ in range(150)]
    assert all(30 < chosen.count(f"p{i}") < 70 for i in range(3))
    rolls = [event["amount"] for event in match.happened("custom")]
    assert 4 <= min(rolls) < 4.5 and 8.5 < max(rolls) <= 9


def test_age_and_fight_time(prowl, dt):
    match = Match.of_brain(prowl, reporting("self.age", "self.fight_time"), dt)
    match.run(3)
    match.target((2, 0))
    match.run(1.2)
    assert values(match) == pytest.approx({"self.age": 4.2, "self.fight_time": 1.2})
    match.snapshot["targets"].clear()
    match.run(9)
    assert values(match)["self.fight_time"] > 10
    match.run(1.5)
    assert values(match)["self.fight_time"] == 0


def test_params_win_over_the_new_names(prowl):
    names = ["dt", "random", "distance", "has", "leash", "it", "home", "angle", "clamp"]
    match = Match.of_brain(prowl, reporting(*names, "distance (self, leash) + distance"),
                           params=dict.fromkeys(names, 7))
    assert set(values(match).values()) == {7}


def test_move_to_a_marker_ends_facing_its_way(prowl, dt):
    match = Match.of_brain(prowl, sequence(pick("post", "objects"), node("move_to", on="post"), idle("there")), dt,
                           movement={"turn_rate": 90})
    match.object((5, 0), facing=vector((0, 1)))
    decision = match.until_state("there", 5)
    assert math.dist(match.where(), (5, 0)) <= 0.5
    assert ground(decision["facing"]) == pytest.approx((0, 1), abs=0.02)


def test_an_alert_return_ends_facing_as_first_posted(prowl, dt):
    match = Match(prowl, dt=dt)
    brain = sequence(node("move_to", position={"x": 4}), node("return_home", to="spawn", alert=True), idle("back"))
    match.agent(prowl.store("monsters", "guard", monster(brain, movement={"turn_rate": 90})), facing=vector((0, -1)))
    assert ground(match.until_state("back", 6)["facing"]) == pytest.approx((0, -1), abs=0.02)


def test_wander_stays_round_its_pick(prowl):
    match = Match.of_brain(prowl, sequence(pick("fire", "objects", within=30), node("wander", on="fire", radius=2)))
    match.object((20, 0))
    match.run(9)
    assert max(math.dist(point, (20, 0)) for point in match.trails["m"][50:]) <= 2
    assert len(set(match.trails["m"][50:])) > 20


def test_an_action_on_an_object_fails_when_the_object_goes(prowl):
    match = Match.of_brain(prowl,
                           rules(sequence(pick("bomb", "objects"), node("flee", on="bomb", distance=50, name="run")),
                                 idle("calm")))
    match.object((1, 0))
    assert match.states(5) == ["run"] * 5 and match.where()[0] < -2
    match.snapshot["objects"].clear()
    assert match.step()["state"] == "calm"


@pytest.mark.parametrize("action", [node("flee", distance=5), node("keep_distance", min=3), node("follow")])
def test_an_agent_does_not_flee_or_follow_itself(prowl, action):
    match = Match.of_brain(prowl, rules(pick("nearest", "allies"), {**action, "on": "nearest"}, idle("alone")))
    assert match.states(3) == ["alone"] * 3


@pytest.mark.parametrize("action", [node("chase"), node("flee", distance=50), node("keep_distance"), node("follow"),
                                    node("face_target")])
def test_an_action_fails_when_its_body_dies(prowl, dummy, action):
    brain = sequence(pick("mate", "allies", where="not it.is_self"),
                     rules({**action, "on": "mate", "name": "busy"}, idle("free")))
    match = Match.of_brain(prowl, rules(brain, idle("free")), think_interval=5)
    mate = match.agent(dummy, (9, 0), "mate")
    assert match.states(2) == ["busy"] * 2
    mate["hp"] = 0
    assert match.states(2) == ["free"] * 2


def test_a_skill_lands_on_its_pick_and_not_on_the_target(prowl):
    match = Match.of_brain(prowl, sequence(pick("foe", "enemies", score="-it.hp"), node("chase", on="foe"),
                                           use("hit", on="foe")),
                           skills=[melee()])
    match.target((1.5, 0), "tank", hp=500)
    match.target((0, 6), "mage", hp=50)
    assert match.until(lambda _: match.happened("damage"), 3)["target"] == "tank"
    assert [event["target"] for event in match.happened("damage")] == ["mage"]


def test_a_pick_outlives_an_edit_by_its_name(prowl):
    match = Match.of_brain(prowl, sequence(pick("gone", "allies"), pick("foe", "enemies"), idle("on")))
    match.target((2, 0))
    match.step()
    prowl.store("monsters", "thinker", monster(rules(idle("on"), pick("new", "allies"), pick("foe", "objects"))))
    assert picked(match) == {"foe": "p"}


class TestExclusive:
    BRAIN = rules({"when": "post.exists", "name": "go", "do": "move_to", "on": "post", "speed": 1},
                  pick("post", "objects", exclusive=True), idle("none"))

    def holdings(self, match):
        match.snapshot["explain"] = True
        match.step()
        return {id: [found["id"] for found in decision["trace"].get("picks", [])] for id,
                decision in match.decisions.items()}

    def test_the_next_tick_settles_a_tie_for_the_nearer(self, prowl):
        match = Match.of_brain(prowl, self.BRAIN, think_interval=5)
        match.agent("thinker", (2, 0), "z")
        match.object((5, 0), "near")
        match.object((8, 0), "far")
        assert self.holdings(match) == {"m": ["near"], "z": ["near"]}
        assert self.holdings(match) == {"m": ["far"], "z": ["near"]}
        step, = [step for step in match.decisions["m"]["trace"]["steps"] if step["step"] == "pick"]
        assert [c.get("passed_over") for c in step["candidates"]] == [None, "taken"]

    def test_a_holder_keeps_it_from_a_nearer_ally_until_it_dies_but_not_from_an_enemy(self, prowl):
        match = Match.of_brain(prowl, self.BRAIN)
        match.object((8, 0), "post")
        match.run(0.2)
        match.agent("thinker", (8, 2), "ally")
        match.agent("thinker", (8, -2), "enemy", team="others")
        assert self.holdings(match) == {"m": ["post"], "ally": [], "enemy": ["post"]}
        match.me["hp"] = 0
        assert self.holdings(match) == {"m": [], "ally": ["post"], "enemy": ["post"]}

    def test_places_are_a_bodys_width_apart(self, prowl):
        brain = rules(idle("has", when="spot.exists"), sequence(pick("flag", "objects"), pick(
            "spot", "places", exclusive=True, score="-distance(it, flag)")))
        match = Match.of_brain(prowl, brain)
        match.object((4, 4))
        for i in range(5):
            match.agent("thinker", (1.5 * i, -2), f"a{i}")
        match.snapshot["explain"] = True
        match.run(0.8)
        spots = [ground(decision["trace"]["picks"][1]["position"]) for decision in match.decisions.values()]
        assert all(math.dist(a, b) >= 1 - 1e-9 for i, a in enumerate(spots) for b in spots[:i])
        assert max(math.dist(spot, (4, 4)) for spot in spots) < 3


COVER = pick("cover", "places")


def when(text):
    return sequence(idle("x", when=text), COVER), "/brain/children/0/when"


@pytest.mark.parametrize("brain, pointer, detail", [
    (*when("covr.distance < 1"), 'column 1: unknown name "covr.distance"; did you mean "cover.distance"'),
    (*when("cover.distanse"), 'did you mean "cover.distance"'),
    (*when("patient.hp < 1"), 'unknown pick "patient"'),
    (*when("sees(target, covr)"), 'column 14: unknown pick "covr"; did you mean "cover"'),
    (*when("cover"), 'did you mean "cover.exists"'),
    (*when("it.hp < 1"), '"it" is a pick\'s candidate'),
    (*when("sees(target, it)"), 'column 14: "it" is a pick\'s candidate'),
    (*when("random"), 'did you mean "random(0, 1)"'),
    (*when("rand(1, 2)"), 'unknown function "rand"; did you mean "random"'),
    (*when("random(1)"), 'expected ","'),
    (*when("clamp(1, 2)"), 'expected ","'),
    (*when("distance(self)"), 'expected ","'),
    (*when("sees(target)"), "a call looks like sees(target, self)"),
    (*when("target.has(venom)"), 'did you mean "has(target, effect)"'),
    (*when("distance(self, enemy)"), 'or use one of "target", "self", "clue", "home", "leash", "cover"'),
    (node("chase", on="player"), "/brain/on", 'make it with a "pick" node'),
    (pick("a", "allies", where="it != 1"), "/brain/where", 'did you mean "it.is_self"'),
    (*when("distance(1, 2)"), "expected a pick"),
    (*when("tagged(target, )"), "expected a tag"),
    (*when("tagged(target, a, b)"), "not several"),
    (*when("home.hp"), '"home.hp" needs a body, but "home" is a place'),
    (*when("cover.vars.x"), 'did you mean "cover.var.x"'),
    (pick("a", "places", where="it.hp > 1"), "/brain/where", '"it" is a place'),
    (pick("a", "objects", score="has(it, x)"), "/brain/score", '"it" is an object'),
    (pick("a", "allies", where="hp < 1"), "/brain/where", 'did you mean "it.hp"'),
    (pick("a", "allies", within="it.distance"), "/brain/within", "candidate"),
    (pick("a", "enemys"), "/brain/among", 'did you mean "enemies"'),
    (pick("a", "allies", around="targt"), "/brain/around", 'did you mean "target"'),
    (node("pick", among="allies"), "/brain/as", "required"),
    *[(pick(name, "allies"), "/brain/as", "cannot name a pick")
      for name in ["enemy", "ally", "alarm", "state", "var", "global", "self", "it", "home", "my cover", "a.b", "not"]],
    (pick("target", "places"), "/brain/as", "a target is a body"),
    (pick("target", "enemies", exclusive=True), "/brain/exclusive", "claim"),
    (sequence(*[pick(f"p{i}", "allies") for i in range(9)]), "/brain/children/8/as", "at most 8 picks"),
    (sequence(COVER, node("chase", on="Cover")), "/brain/children/1/on", 'did you mean "cover"'),
    (node("chase", on="it"), "/brain/on", "candidate"),
    (node("patrol", on="target"), "/brain/on", "unknown field"),
    (node("move_to"), "/brain/position", '"position" or "on"'),
    (node("move_to", on="home", position={"x": 1}), "/brain/on", "not both"),
    (node("forget", pick="home"), "/brain/pick", "cannot be forgotten"),
    (idle("x", claim={"max": 2}), "/brain/claim/name", "required"),
    (idle("x", claim={"name": "a", "on": "trget"}), "/brain/claim/on", 'did you mean "target"'),
    (sequence(*[idle("x", claim={"name": f"c{i}"}) for i in range(17)]), "/brain/children/16/claim/name", "at most 16"),
])
def test_a_mistake_is_refused_with_its_place(prowl, brain, pointer, detail):
    error, = prowl.put("/v1/monsters/wrong", monster(brain)).expect(422).json["errors"]
    assert error["pointer"] == pointer and detail in error["detail"]
