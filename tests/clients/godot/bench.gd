extends "stage.gd"
## What a frame costs, by what happens in it. The agents chase a player that they never reach.

const FRAME = 1.0 / 60.0
const FRAMES = 300


func frames_of_a_crowd() -> void:
	for count in [100, 1000]:
		var crowd: Node = add(level, Node.new())
		var world: Node = add_world(crowd)
		world.timeout = 60.0
		for i in range(count):
			add_agent("Orc%d" % i, "chaser", Vector3(3.0 * (i % 32), 0.0, 0.1 * i), crowd)
		add_target("Player", Vector3(500, 0, 0), crowd)
		world.save()
		_measure("%d agents, as nodes" % count, world._core, world, "_run")
		for connection in world.get_incoming_connections():
			if connection.signal.get_object() == world._core:
				connection.signal.disconnect(connection.callable)
		_measure("%d agents, the core alone" % count, world._core, world._core, "update")
		crowd.free()
	for count in [0, 500]:
		var town: Node = add(level, Node.new())
		var world: Node = add_world(town)
		add_agent("Orc", "chaser", Vector3.ZERO, town)
		for i in range(count):
			var tower: Node = add_node("Tower%d" % i, Vector3(3.0 * i, 0.0, 9.0), town)
			add(tower, CollisionShape3D.new()).shape = BoxShape3D.new()
			add(tower, ProwlObstacle.new())
		world.save()
		_measure("1 agent, %d obstacle nodes that stand still" % count, world._core, world, "_run")
		town.free()


func _measure(title: String, core, player: Object, method: String) -> void:
	var costs: Dictionary = {"walks": [], "reads a reply": [], "applies one and posts": []}
	for _frame in range(FRAMES):
		var was_waiting: bool = core.is_waiting()
		if was_waiting:
			OS.delay_msec(40)
		var before: float = _cpu_milliseconds()
		var start: float = _cpu_milliseconds()
		player.call(method, FRAME)
		# Subtracts the cost of reading the clock.
		var cost: float = _cpu_milliseconds() - start - (start - before)
		var kind: String = "walks"
		if was_waiting != core.is_waiting():
			kind = "reads a reply" if was_waiting else "applies one and posts"
		costs[kind].append(cost)
	notes[title] = {}
	for kind in costs:
		costs[kind].sort()
		notes[title][kind] = costs[kind][costs[kind].size() / 2]


func _cpu_milliseconds() -> float:
	# Linux brings a thread's count up to date when the thread sleeps.
	OS.delay_usec(1)
	return FileAccess.open("/proc/thread-self/schedstat", FileAccess.READ).get_line().get_slice(" ", 0).to_int() / 1e6
