extends "stage.gd"
## Uploads from code. Each region is a square, 4 units wide.


func rooms_in_3d():
	var wing: Node = add_node("Wing", Vector3(100, 2, 0))
	wing.rotation.y = PI / 2.0
	for i in range(3):
		var region: Node = NavigationRegion3D.new()
		region.position.x = 4.0 * i
		region.navigation_mesh = _square_in_3d()
		region.enabled = i < 2
		add(wing, region, "Room%d" % i)
	await _upload("rooms")
	wing.get_node("Room2").enabled = true
	await _upload("rooms")
	await _upload("rooms", true)


func room_in_2d():
	var region: Node = add(level, NavigationRegion2D.new())
	region.position = Vector2(160, 320)
	region.navigation_polygon = NavigationPolygon.new()
	region.navigation_polygon.set_vertices([Vector2(0, 0), Vector2(64, 0), Vector2(64, 64), Vector2(0, 64)])
	region.navigation_polygon.add_polygon([0, 1, 2, 3])
	await _upload("flat")
	var world: Node = add_world()
	world.pixels_per_unit = 16.0
	await _upload("flat")


func refusals():
	await _upload("room")
	var region: Node = add(level, NavigationRegion3D.new(), "Floor")
	await _upload("room")
	region.navigation_mesh = _square_in_3d()
	await _upload("my room")
	await _upload("room", false, "game-secret")
	region.position.x = 1e9
	await _upload("room")
	add(level, NavigationRegion2D.new(), "Flat")
	await _upload("room")


func the_pages_example():
	var game: Node = add(level, load("res://examples/4.gd").new())
	add(game, NavigationRegion3D.new()).navigation_mesh = _square_in_3d()
	await game.upload_level()


func admin_token_in_the_scene():
	add(level, NavigationRegion3D.new()).navigation_mesh = _square_in_3d()
	add_world().game_token = OS.get_environment("PROWL_ADMIN_TOKEN")
	await _upload("room")


func one_room():
	add(level, NavigationRegion3D.new()).navigation_mesh = _square_in_3d()
	await _upload("room", true)


func markers():
	add(level, NavigationRegion3D.new()).navigation_mesh = _square_in_3d()
	var post: Node = add(add_node("Post", Vector3(1, 0, 2)), ProwlMarker.new())
	post.get_parent().rotation.y = PI / 2.0
	post.has_facing = true
	post.tags = ["post"]
	post.variables["rank"] = 2.0
	for twin in ["A", "B"]:
		add(add_node(twin, Vector3(3, 0, 3)), ProwlMarker.new()).id = "twin"
	await _upload("marked", true)
	for marked in ["Post", "A", "B"]:
		level.get_node(marked).free()
	await _upload("marked", true)


func _square_in_3d() -> NavigationMesh:
	var mesh: NavigationMesh = NavigationMesh.new()
	mesh.set_vertices([Vector3(0, 0, 0), Vector3(4, 0, 0), Vector3(4, 0, 4), Vector3(0, 0, 4)])
	mesh.add_polygon([0, 1, 2, 3])
	return mesh


func _upload(map: String, replace: bool = false, token: String = ""):
	var upload: Node = add(root, ProwlUpload.new())
	upload.admin_token = token
	upload.start(level, map, replace)
	note("results", await upload.finished)
	upload.queue_free()
