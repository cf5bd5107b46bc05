@tool
class_name ProwlNodeIds
extends RefCounted
## Makes ids of nodes' paths.

## Leaves room for a suffix such as "#2".
const MAX_BYTES = 120


## The path from `root` to the node. A long path is shortened.
static func path_id(root: Node, node: Node) -> String:
	var path: String = str(node.name) if node == root else str(root.get_path_to(node))
	if path.to_utf8_buffer().size() > MAX_BYTES:
		path = str(node.name).substr(0, 24) + "~" + path.sha256_text().substr(0, 16)
	return path
