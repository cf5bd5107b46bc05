"""Five riflemen, in their freight yard."""

import math

from match import Match, degrees, swing
from service import ground, vector


def fight(prowl, dt, seed=1):
    match = Match.of_encounter(prowl, "firefight", dt, seed)
    del match.player["hp"]
    return match


def at(body):
    return ground(body["position"], "xz")


def is_exposed(match, position):
    """Whether the player has a line to any part of a rifleman there."""
    ends = [(position[0] + 0.3 * math.cos(i * math.pi / 4), position[1] + 0.3 * math.sin(i * math.pi / 4))
            for i in range(8)]
    return any(match.service.sight("firefight-yard", [(at(match.player), end) for end in ends], "xz"))


def hidden(match):
    """The riflemen that stand still where the player cannot see them."""
    return {decision["id"] for decision in match.reply["agents"]
            if decision["state"] == "cover" and decision["speed"] == 0 and not is_exposed(match, at(decision))}


def in_state(match, *prefixes):
    return {decision["id"] for decision in match.reply["agents"] if decision["state"].startswith(prefixes)}


def test_all_five_take_cover_peek_and_fire(prowl, dt):
    match = fight(prowl, dt)
    took_cover, fired_from_cover = set(), set()
    for _ in range(40):
        match.run(0.6)
        took_cover |= hidden(match)
        fired_from_cover |= in_state(match, "shoot/fire") & took_cover
    assert len(took_cover) == len(fired_from_cover) == 5
    assert len(match.happened("damage")) > 0.4 * len(match.happened("fire")) > 10


def test_at_most_two_shoot_at_once_while_one_flanks(prowl, dt):
    match = fight(prowl, dt)
    counts, angles = set(), []
    for _ in range(round(24 / dt)):
        match.step()
        shooting = [decision for decision in match.reply["agents"] if "skill" in decision]
        counts.add((len(shooting), len(in_state(match, "flank"))))
        angles += [abs(degrees({"x": at(decision)[0] - 10, "y": at(decision)[1] - 15})) for decision in shooting
                   if decision["state"] == "flank/fire"]
    assert max(counts) == (2, 1) and max(flankers for _, flankers in counts) == 1
    assert max(angles) > 45


def test_shots_lead_a_strafing_player_and_spread(prowl, dt):
    match = fight(prowl, dt)
    match.run(3)
    errors, pace = {1: [], -1: []}, 3
    for _ in range(round(24 / dt)):
        x, z = at(match.player)
        pace = -3 if z > 18 else 3 if z < 12 else pace
        match.player["velocity"] = vector((0, pace), "xz")
        match.step()
        match.move(match.player, (x, z + pace * dt))
        fired = {event["projectile"] for event in match.reply["events"] if event["type"] == "fire"}
        for shot in match.reply["projectiles"]:
            if shot["id"] in fired and at(shot)[0] > 20:
                velocity, offset = ground(shot["velocity"], "xz"), (x - at(shot)[0], z + pace * dt - at(shot)[1])
                miss = swing(math.degrees(math.atan2(*velocity)), math.degrees(math.atan2(*offset)))
                errors[pace // 3].append(math.copysign(miss, velocity[1] / -velocity[0] - offset[1] / -offset[0]))
    for side, leads in errors.items():
        assert 2 < side * sum(leads) / len(leads) < 6
        assert max(leads) - min(leads) > 1.5


def test_they_leave_cover_that_is_exposed(prowl, dt):
    match = fight(prowl, dt)
    match.until(lambda _: len(hidden(match)) >= 2, 10)
    match.move(match.player, (38, 14.5))
    caught = {id: match.where(id) for id in in_state(match, "cover") if is_exposed(match, match.where(id))}
    assert caught
    safe = set()
    for _ in range(15):
        match.run(0.6)
        safe |= hidden(match)
    assert safe >= set(caught)


def test_they_run_from_a_grenade_and_stay_away_until_it_has_gone(prowl, dt):
    match = fight(prowl, dt)
    match.until(lambda _: hidden(match), 10)
    victim = min(hidden(match))
    grenade = match.beside((0.3, 0.1), victim)
    match.object(grenade, "frag", tags=["grenade"])
    match.run(0.6)
    assert victim in in_state(match, "dodge")
    match.run(1.8)
    for _ in range(5):
        match.run(0.3)
        assert min(math.dist(at(decision), grenade) for decision in match.reply["agents"]) > 4


def test_a_grenade_interrupts_a_flank(prowl, dt):
    match = fight(prowl, dt)
    match.until(lambda _: in_state(match, "flank"), 10)
    match.run(0.9)
    flanker, = in_state(match, "flank")
    match.object(match.where(flanker), "frag", tags=["grenade"])
    match.run(0.6)
    assert flanker in in_state(match, "dodge")
