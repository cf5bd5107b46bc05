class_name ProwlSpawner
extends RefCounted
## Makes the node of an agent that was summoned, or that a save has and the scene lacks.


## Adds an instance of the scene under `parent`, and returns its ProwlAgent. A scene that has none is given one.
static func spawn(scene: PackedScene, id: String, parent: Node) -> ProwlAgent:
	var instance := scene.instantiate()
	var agent := _agent_in(instance)
	if agent == null:
		agent = ProwlAgent.new()
		instance.add_child(agent)
	agent.id = id
	# A node takes no child while its first children are getting ready.
	if parent.is_node_ready():
		parent.add_child(instance, true)
	else:
		parent.add_child.call_deferred(instance, true)
	return agent


static func _agent_in(node: Node) -> ProwlAgent:
	if node is ProwlAgent:
		return node
	for child in node.get_children():
		var agent := _agent_in(child)
		if agent != null:
			return agent
	return null
