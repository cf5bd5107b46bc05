extends "stage.gd"
## Obstacles, links and areas. The maps and monsters are those of link_maps.py.

const Walker = preload("res://examples/3.gd")


## A game's usual script for a side view.
class Hopper:
	extends CharacterBody2D

	func _physics_process(delta: float) -> void:
		velocity = Vector2($ProwlAgent.velocity.x, velocity.y) + get_gravity() * delta
		move_and_slide()


func crate_in_2d():
	add_world().pixels_per_unit = 10.0
	var crate = _add_collider(StaticBody2D.new(), Vector2(90, 60), RectangleShape2D.new())
	crate.shape.size = Vector2(20, 40)
	var obstacle = add(crate.get_parent(), ProwlObstacle.new())
	await _note_sidestep()
	for change in [[obstacle, "enabled", false], [crate, "disabled", true], [obstacle, "process_mode", 4]]:
		var before = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await _note_sidestep()
		change[0].set(change[1], before)
	crate.shape.size.y = 80.0
	await _note_sidestep()
	crate.get_parent().position.y += 30.0
	await _note_sidestep()
	crate.get_parent().queue_free()
	await _note_sidestep()


func footprints():
	var world = add_world()
	world.pixels_per_unit = 2.0
	var convex = ConvexPolygonShape2D.new()
	convex.points = [Vector2(0, 0), Vector2(4, 0), Vector2(0, 4)]
	var ledge = SegmentShape2D.new()
	ledge.b = Vector2(8, 0)
	for shape in [CircleShape2D.new(), RectangleShape2D.new(), convex, ledge, WorldBoundaryShape2D.new()]:
		var collider = _add_collider(StaticBody2D.new(), Vector2(100, 0), shape)
		collider.one_way_collision = shape == ledge
		_note_footprint(world, collider.get_parent())
	for shape in [BoxShape3D.new(), SphereShape3D.new(), CylinderShape3D.new(), CapsuleShape3D.new()]:
		var collider = _add_collider(StaticBody3D.new(), Vector3(10, 5, 0), shape)
		collider.rotation.z = PI / 2.0 if shape is CapsuleShape3D else 0.0
		_note_footprint(world, collider.get_parent())
	_note_footprint(world, add_node("Barrel", Vector3(10, 5, 0)), {"radius": 3.0, "see_through": true})
	_note_footprint(world, add_node("Wedge", Vector3(10, 5, 0)), {"polygon": convex.points})
	var seed_node = add_node("Seed", Vector3.ZERO)
	seed_node.scale = Vector3(0, 1, 1)
	_note_footprint(world, seed_node, {"polygon": convex.points})


func restore():
	var world = add_world()
	var towers = [Vector2(32, 0), Vector2(64, 0)].map(func(at): return add_node("Tower", at))
	for tower in towers:
		add(tower, ProwlObstacle.new()).radius = 1.0
	world.add_obstacle({"id": "rock", "points": PackedVector2Array([Vector2(0, 0), Vector2(96, 0), Vector2(0, 96)])})
	var saved = world.save()
	note("saves", JSON.parse_string(saved).obstacles)
	towers[0].free()
	towers[1].position.x = 96.0
	world.move_obstacle("rock", Vector2(320, 320))
	note("saves", JSON.parse_string(world.save()).obstacles)
	world.restore(saved)
	note("saves", JSON.parse_string(world.save()).obstacles)


func door():
	var world = add_world()
	world.map = "yard"
	world.set_door_closed("gate", true)
	var agent = add_agent("Butler", "butler", Vector2(160, 48))
	note("door", await agent.open_door_requested)
	world.set_door_closed("gate", false)
	while position_of(agent).x < 13 * 32:
		await physics_frame


## Gravity and collisions act on the body. Notes where it is drawn on each frame.
func ledges():
	var world = add_world()
	world.map = "ledges"
	for centre in [Vector3(0, -2, 0), Vector3(0, 0, 12)]:
		_add_collider(StaticBody3D.new(), centre, BoxShape3D.new()).shape.size = Vector3(8, 4, 8)
	var body = Walker.new()
	var agent = _add_physics_agent(body, OS.get_environment("MONSTER"))
	agent.keep_height = agent.monster == "flapper"
	_add_collider(body, Vector3.ZERO, CapsuleShape3D.new()).position.y = 1.0
	listen(world, "world", ["link_started", "link_ended"])
	await _note_trail(agent, func(): return body.position.z > 11.5)


func pit():
	add_world().map = "pit-down"
	for span in [[0.0, 10.0], [12.5, 30.0]]:
		var ground = _add_collider(StaticBody2D.new(), Vector2(span[0] + span[1], 4) * 16, RectangleShape2D.new())
		ground.shape.size = Vector2(span[1] - span[0], 4) * 32
	var body = Hopper.new()
	var agent = _add_physics_agent(body, "leaper")
	var collider = _add_collider(body, Vector2(7 * 32, -8), RectangleShape2D.new())
	collider.shape.size = Vector2(16, 16)
	await _note_trail(agent, func(): return body.position.x > 15.5 * 32)


func teleporter():
	add_world().map = "gorge"
	var agent = add_agent("Imp", "crosser", Vector2(7, 6) * 32)
	await _note_trail(agent, func(): return position_of(agent).x > 34 * 32)


func upload_in_3d():
	_add_tiles("Road", Vector3.ZERO).travel_cost = 0.5
	_add_tiles("Grass", Vector3(4, 0, 0)).enter_cost = 3.0
	var mud = _add_tiles("Bog", Vector3(0, 2, 8), true)
	mud.travel_cost = 2.0
	mud.set_meta("kind", "mud")
	mud.set_meta("speed", 0.5)
	var hop = _add_link(NavigationLink3D.new(), "Hop", Vector3(2, 0, 4.5), Vector3(2, 2, 8.5))
	hop.bidirectional = false
	hop.enter_cost = 1.0
	hop.set_meta("kind", &"jump")
	hop.set_meta("seconds", 1)
	_add_link(NavigationLink3D.new(), "Stray", Vector3(2, 9, 2), Vector3(2, 0, 2))
	_add_link(NavigationLink3D.new(), "Off", Vector3(2, 0, 2), Vector3(6, 0, 2)).enabled = false
	await _upload()


func upload_in_2d():
	add_world().pixels_per_unit = 16.0
	for x in [0, 128]:
		var region = add(level, NavigationRegion2D.new(), "Bank%d" % x)
		region.position.x = x
		region.navigation_polygon = NavigationPolygon.new()
		region.navigation_polygon.set_vertices([Vector2(0, 0), Vector2(64, 0), Vector2(64, 64), Vector2(0, 64)])
		region.navigation_polygon.add_polygon([0, 1, 2, 3])
	if OS.get_environment("PLAIN") == "":
		level.get_node("Bank128").travel_cost = 3.0
		_add_link(NavigationLink2D.new(), "Ferry", Vector2(48, 32), Vector2(144, 32)).enter_cost = 32.0
	await _upload()


func _add_collider(body: Node, at, shape: Resource) -> Node:
	body.position = at
	var collider = add(body, CollisionShape2D.new() if at is Vector2 else CollisionShape3D.new())
	collider.shape = shape
	add(level, body)
	return collider


func _add_physics_agent(body: Node, monster: String) -> Node:
	var agent = add(body, ProwlAgent.new(), "ProwlAgent")
	agent.monster = monster
	agent.move_parent = false
	return agent


func _note_sidestep():
	var runner = add_agent("Runner", "runner", Vector2(40, 60))
	var widest = 0.0
	while position_of(runner).x < 130.0:
		await physics_frame
		widest = maxf(widest, absf(position_of(runner).y - 60.0))
	note("sidesteps", widest)
	runner.get_parent().free()


func _note_footprint(world: Node, parent: Node, properties: Dictionary = {}):
	var obstacle = add(parent, ProwlObstacle.new())
	for property in properties:
		obstacle.set(property, properties[property])
	note("footprints", JSON.parse_string(world.save()).get("obstacles", [null])[0])
	parent.free()


func _note_trail(agent: Node, is_done: Callable):
	listen(agent, "agent", ["link_started", "link_ended"])
	for _frame in 300:
		await process_frame
		note("trail", position_of(agent))
		if is_done.call():
			return


# A region of 4 by 4 tiles, which may lack the middle four.
func _add_tiles(region_name: String, at: Vector3, has_hole: bool = false) -> Node:
	var mesh = NavigationMesh.new()
	mesh.set_vertices(range(25).map(func(i): return Vector3(i % 5, 0, floori(i / 5.0))))
	for i in 19:
		if i % 5 < 4 and not (has_hole and i in [6, 7, 11, 12]):
			mesh.add_polygon([i, i + 1, i + 6, i + 5])
	var region = NavigationRegion3D.new()
	region.position = at
	region.navigation_mesh = mesh
	return add(level, region, region_name)


func _add_link(link: Node, link_name: String, from, to) -> Node:
	link.start_position = from
	link.end_position = to
	return add(level, link, link_name)


func _upload():
	var upload = add(root, ProwlUpload.new())
	upload.start(level, "linked", true)
	note("results", await upload.finished)
	upload.queue_free()
