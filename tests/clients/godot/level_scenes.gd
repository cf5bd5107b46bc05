extends "stage.gd"
## Levels that Godot bakes and routes across, as test_godot_levels.py describes them in LEVEL.

const Walker = preload("res://examples/3.gd")

var _described = JSON.parse_string(OS.get_environment("LEVEL"))


## Each case is a list of regions. Notes whether Godot routes from the first polygon to the last.
func joins():
	for id in _described:
		var case = _described[id]
		var is_2d = case.get("is_2d", false)
		var server = NavigationServer2D if is_2d else NavigationServer3D
		var map = root.world_2d.navigation_map if is_2d else root.world_3d.navigation_map
		server.map_set_use_async_iterations(map, false)
		server.map_set_edge_connection_margin(map, case.get("margin", 1.0 if is_2d else 0.25))
		var holder = add(level, Node.new())
		add_world(holder)
		for region in case.regions:
			var node = _region_of(region, is_2d)
			server.region_set_use_async_iterations(node.get_rid(), false)
			add(holder, node, "Region%d" % holder.get_child_count())
		await frames(4)
		var ends = case.ends.map(_point.bind(is_2d))
		var joined = false
		for way in [[0, 1], [1, 0]]:
			var path = server.map_get_path(map, ends[way[0]], ends[way[1]], true)
			joined = joined or path[-1].distance_to(ends[way[1]]) < 0.01
		notes[id] = joined
		_save(holder, id)
		await _upload(holder, id)
		holder.free()


## Bakes the boxes, then uploads and saves the level.
func bake():
	var holder = add(level, Node3D.new())
	var region = _add_boxes(holder)
	NavigationServer3D.map_set_cell_height(region.get_navigation_map(), _described.cell_height)
	await frames(2)
	var mesh = NavigationMesh.new()
	mesh.cell_height = _described.cell_height
	region.navigation_mesh = mesh
	region.bake_navigation_mesh(false)
	ResourceSaver.save(region.navigation_mesh.duplicate(), "res://baked.tres")
	_save(holder, "baked")
	await _upload(holder, "baked")
	for child in region.get_children():
		child.free()
	await _upload(holder, "bare")


## Bakes and uploads a height map.
func hills():
	var region = add(level, NavigationRegion3D.new())
	var shape = HeightMapShape3D.new()
	shape.map_width = _described.size()
	shape.map_depth = _described.size()
	shape.map_data = _described.reduce(func(all, row): return all + row)
	add(add(region, StaticBody3D.new()), CollisionShape3D.new()).shape = shape
	region.navigation_mesh = NavigationMesh.new()
	region.bake_navigation_mesh(false)
	await _upload(level, "hills")


## A monster chases the player until it strikes. Notes where it is on each frame.
func chase():
	_add_boxes(level)
	add_world().map = _described.map
	add_target("Player", _point(_described.player))
	var monster = Walker.new() if _described.walks else Node3D.new()
	var agent = add(monster, ProwlAgent.new(), "ProwlAgent")
	agent.monster = "hunter"
	agent.move_parent = not _described.walks
	if _described.walks:
		var collider = add(monster, CollisionShape3D.new())
		collider.shape = CapsuleShape3D.new()
		collider.shape.radius = 0.3
		collider.position.y = 1.0
	monster.position = _point(_described.monster)
	await _trail(add(level, monster), agent)


func chase_in_2d():
	var wall = add(level, StaticBody2D.new())
	add(wall, CollisionPolygon2D.new()).polygon = _described.wall.map(_point.bind(true))
	var mesh = NavigationPolygon.new()
	mesh.add_outline(_described.outline.map(_point.bind(true)))
	var region = add(level, NavigationRegion2D.new())
	wall.reparent(region)
	region.navigation_polygon = mesh
	region.bake_navigation_polygon(false)
	add_world().map = "baked-2d"
	await _upload(level, "baked-2d")
	add_target("Player", _point(_described.player, true))
	var agent = add_agent("Monster", "hunter", _point(_described.monster, true))
	await _trail(agent.get_parent(), agent)


func _trail(monster, agent):
	listen(agent, "struck", ["struck"])
	while not notes.has("struck"):
		await physics_frame
		note("trail", monster.global_position)


func _point(numbers, is_2d = false):
	return Vector2(numbers[0], numbers[2]) if is_2d else Vector3(numbers[0], numbers[1], numbers[2])


func _region_of(described, is_2d):
	var region = NavigationRegion2D.new() if is_2d else NavigationRegion3D.new()
	var mesh = NavigationPolygon.new() if is_2d else NavigationMesh.new()
	var vertices = []
	for polygon in described.polygons:
		mesh.add_polygon(range(vertices.size(), vertices.size() + polygon.size()))
		vertices += polygon.map(_point.bind(is_2d))
	mesh.set_vertices(vertices)
	region.set("navigation_polygon" if is_2d else "navigation_mesh", mesh)
	region.use_edge_connections = described.use_edge_connections
	return region


func _add_boxes(parent):
	var region = add(parent, NavigationRegion3D.new(), "Region")
	for box in _described.boxes:
		var solid = StaticBody3D.new() if _described.has_physics else MeshInstance3D.new()
		if _described.has_physics:
			var collider = add(solid, CollisionShape3D.new())
			collider.shape = BoxShape3D.new()
			collider.shape.size = _point(box.size)
		else:
			solid.mesh = BoxMesh.new()
			solid.mesh.size = _point(box.size)
		solid.position = _point(box.centre)
		solid.rotation.z = box.tilt
		add(region, solid)
	return region


func _save(holder, id):
	for node in holder.find_children("*", "", true, false):
		node.owner = holder
	var scene = PackedScene.new()
	scene.pack(holder)
	ResourceSaver.save(scene, "res://%s.tscn" % id)


func _upload(holder, id):
	var upload = add(root, ProwlUpload.new())
	upload.start(holder, id, true)
	var result = await upload.finished
	assert(result.ok, result.message)
	upload.queue_free()
