@tool
class_name ProwlNodeIds
extends RefCounted
## Makes ids of nodes' paths.

## Leaves room for a suffix such as "#2".
const MAX_BYTES = 120


## The path from `root` to the node. A long path is shortened.
static func path_id(root: Node, node: Node) -> String:
	var path: String = str(node.name) if node == root else str(root.get_path_to(node))
	return shortened(path, 0)


## Leaves room for a prefix of that many bytes.
static func shortened(path: String, prefix_bytes: int) -> String:
	if path.to_utf8_buffer().size() + prefix_bytes <= MAX_BYTES:
		return path
	return path.get_file().substr(0, 24) + "~" + path.sha256_text().substr(0, 16)
