class_name ProwlObject
extends ProwlPickable
## Makes its parent an object, such as a grenade or a lever, which is posted while it is in the tree.

## The group of objects that have not joined a world yet.
const WAITING = &"prowl_waiting_objects"

# The world sets this.
var registry: ProwlObjectRegistry = null


# Unlike _enter_tree, _notification still runs when a subclass defines its own.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE:
		add_to_group(WAITING)
	elif what == NOTIFICATION_EXIT_TREE and registry != null:
		registry.release(self)
