"""Monsters that heal, summon and look for objects, for the clients' tests."""

from match import effect, emit, idle, monster, node, rules, sequence, use

SUMMON = {"name": "call", "type": "summon", "monster": "imp", "count": 2, "radius": 3, "cooldown": 60}
TACTICIANS = {
    "imp": monster(idle("rest"), max_hp=30, death={"despawn_after": 0.1}),
    "summoner": monster(rules(use("call"), idle("rest")), skills=[SUMMON]),
    "slime": monster(idle("rest"), skills=[SUMMON], death={"skill": "call", "despawn_after": 0}),
    "medic": monster(rules(sequence(node("pick", among="allies", where="it.hp_ratio < 1", **{"as": "patient"}),
                                    use("mend", on="patient")), idle("rest")),
                     skills=[{"name": "mend", "type": "direct", "range": 20, "heal": 25, "cooldown": 60,
                              "effects": [effect("blessed", 0.5, speed=2)]}]),
    "bomber": monster(rules(use("blast"), idle("rest")), senses={"sight": 20, "notice_time": 2},
                      skills=[{"name": "blast", "type": "area", "range": 20, "radius": 3, "windup": 30, "damage": 1}]),
    "sapper": monster(rules(sequence(node("pick", among="objects", where="tagged(it, 'bomb')", **{"as": "bomb"}),
                                     emit("found", amount="bomb.x + bomb.var.fuse")), idle("rest"))),
}


def store_tacticians(service):
    service.connection.close()  # it may have been idle for longer than the service allows
    for name, document in TACTICIANS.items():
        service.store("monsters", name, document)
