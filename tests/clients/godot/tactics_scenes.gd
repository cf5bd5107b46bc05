extends "stage.gd"
## Effects, summons and objects, through the nodes.


func summons_from_the_table():
	var world: Node = add_world()
	world.monster_scenes["imp"] = _imp_scene()
	world.spawn_parent = add_node("Adds", Vector2(50, 0))
	var boss: Node = add_agent("Boss", "summoner", Vector2(320, 320))
	boss.team = "hell"
	boss.summoned.connect(func(body): note("summoned", [body.get_parent(), body.global_position]))
	world.happened.connect(func(event): if event.type == "spawn": note("events", event.position))
	await frames(40)
	world.spawn_parent.get_child(0).get_child(0).tags.append("first")
	var saved: String = world.save()
	note("saved", JSON.parse_string(saved))
	for imp in world.spawn_parent.get_children():
		imp.queue_free()
	await frames(5)
	note("ids", saved_ids(world))
	world.restore(saved)
	await frames(5)
	note("ids", saved_ids(world))
	note("restored", world.spawn_parent.get_children().map(func(imp): return imp.global_position))


func summons_by_hand_and_by_no_one():
	var world: Node = add_world()
	world.spawn_requested.connect(func(id, monster):
		note("requested", monster)
		if notes.requested.size() == 1:
			var body: Node = Node3D.new()
			var agent: Node = add(body, ProwlAgent.new())
			agent.id = id
			agent.add_effect({"name": "newborn", "seconds": 60})
			level.add_child.call_deferred(body))
	add_agent("Boss", "summoner", Vector3(10, 0, 10))
	add_agent("Other", "summoner", Vector3(90, 0, 10))
	await frames(40)
	note("monsters", JSON.parse_string(world.save()).agents.map(func(agent): return agent.monster))
	note("effects", JSON.parse_string(world.save()).effects.map(func(effect): return effect.name))


func a_healer_and_a_bash():
	var world: Node = add_world()
	var medic: Node = add_agent("Medic", "medic", Vector3.ZERO)
	var player: Node = add_target("Player", Vector3(3, 0, 0))
	player.team = "monsters"
	player.max_hp = 100.0
	player.hp = 40.0
	listen(player, "player", ["healed"])
	player.effect_started.connect(func(effect): note("player", [effect.name, effect.source, player.get_speed_factor()]))
	player.effect_ended.connect(func(effect): note("player", [effect.name, player.get_speed_factor()]))
	world.effect_started.connect(func(effect): note("world", effect.target))
	# Before it has joined.
	medic.add_effect({"name": "bash", "seconds": 60, "stun": true, "damage_taken": 0})
	medic.hurt(1000.0)
	await frames(30)
	note("medic", [medic.is_stunned(), medic.get_decision().action, medic.hp, player.hp])
	note("dispelled", [medic.dispel("bash"), medic.dispel("bash"), medic.get_effects()])
	await player.effect_ended
	note("hp", player.hp)


func objects_and_labels_in_2d():
	var world: Node = add_world()
	var sapper: Node = add_agent("Sapper", "sapper", Vector2.ZERO)
	sapper.emitted.connect(func(_event, amount): notes["found"] = amount)
	var bomber: Node = add_agent("Bomber", "bomber", Vector2(0, 640))
	var player: Node = add_target("Player", Vector2(64, 640))
	var bomb: Node = add(add_node("Bomb", Vector2(96, 0)), ProwlObject.new())
	bomb.tags = ["bomb"]
	await frames(20)
	note("steps", notes.found)
	bomb.variables["fuse"] = 0.5
	bomb.has_facing = true
	player.tags.append("thief")
	player.visibility = 0.5
	player.faces_with_parent = true
	player.get_parent().rotation = PI / 2.0
	player.set_variable("gold", 7)
	world.set_object({"id": "lever", "position": Vector2(0, -64), "tags": ["lever"], "variables": {"pulled": 1}})
	var daze: Dictionary = {"name": "daze", "seconds": 1}
	world.fire({"position": Vector2.ZERO, "lands_at": Vector2(0, -320), "life": 30, "effects": [daze]})
	await frames(120)
	note("steps", notes.found)
	note("places", [bomber.get_decision().skill_position, world.get_projectiles()[0].lands_at])
	note("places", world.get_object("lever"))
	var saved: String = world.save()
	note("saved", JSON.parse_string(saved))
	bomb.variables.clear()
	player.tags = []
	world.restore(saved)
	note("restored", [bomb.variables, Array(player.tags), player.visibility, player.get_variable("gold")])
	bomb.get_parent().free()
	world.restore(saved)
	note("ids", world.get_object_ids())


func _imp_scene() -> PackedScene:
	var body: Node = Node2D.new()
	body.name = "Imp"
	var agent: Node = add(body, ProwlAgent.new())
	agent.owner = body
	agent.tags = ["add"]
	agent.patrol_path = "not-for-summons"
	var scene := PackedScene.new()
	scene.pack(body)
	body.free()
	return scene
