@tool
class_name ProwlNavmesh
extends RefCounted
## Makes a map of a scene's navigation regions, links and markers, in global coordinates.

## Bounds on the map's max_step. Prowl removes a floor that is within max_step of another, so it must stay small.
const MIN_STEP = 0.05
const MAX_STEP = 0.5
const MAX_COST = 1000000.0
## Godot's nodes have no such properties, so a designer gives them as metadata, of one of these types.
const METADATA = {
	"kind": [TYPE_STRING, TYPE_STRING_NAME], "speed": [TYPE_FLOAT, TYPE_INT], "seconds": [TYPE_FLOAT, TYPE_INT],
}

var _root: Node
var _is_2d: bool
# The scene's units to one of Prowl's.
var _unit: float
# The travel cost that becomes a cost of 1. Prowl has no lower cost, and dividing all by one number changes no route.
var _base_cost: float = 1.0
var _warnings: Array[String] = []


func _init(root: Node, is_2d: bool, pixels_per_unit: float) -> void:
	_root = root
	_is_2d = is_2d
	_unit = pixels_per_unit if is_2d else 1.0


## Returns {"value": the map, "warnings": what was left out}, or {"fault": why}.
static func map_of(root: Node, pixels_per_unit: float) -> Dictionary:
	var nodes := _enabled(root, ["NavigationRegion2D", "NavigationRegion3D"])
	if nodes.is_empty():
		return {"fault": 'there is no enabled navigation region in "%s"' % root.name}
	var is_2d := nodes[0] is NavigationRegion2D
	var regions: Array[ProwlRegion] = []
	for node in nodes:
		if is_2d != (node is NavigationRegion2D):
			return {"fault": 'one map cannot have both 2D and 3D regions: disable "%s"' % root.get_path_to(node)}
		regions.append(ProwlRegion.new(node))
		if regions.back().polygons.is_empty():
			return {"fault": 'the region "%s" has no polygons: bake it, or disable it' % root.get_path_to(node)}
	return ProwlNavmesh.new(root, is_2d, pixels_per_unit)._make(nodes, regions)


static func _enabled(node: Node, classes: Array[String]) -> Array[Node]:
	var found: Array[Node] = []
	if node.get_class() in classes and node.enabled:
		found.append(node)
	for child in node.get_children():
		found.append_array(_enabled(child, classes))
	return found


func _make(nodes: Array[Node], regions: Array[ProwlRegion]) -> Dictionary:
	for node in nodes:
		if node.travel_cost > 0.0:
			_base_cost = minf(node.travel_cost, _base_cost)
	var corners := ProwlEdgeConnections.triangles_between(regions)
	var areas: Array[Dictionary] = []
	for i in regions.size():
		var triangles := regions[i].get_triangles()
		corners.append_array(triangles)
		areas.append_array(_areas_of(nodes[i], triangles))
	var map: Dictionary = {"plane": "xy" if _is_2d else "xz", "navmesh": _indexed(corners)}
	if not _is_2d:
		# Godot joins no regions across a step that is higher than its margin.
		map.navmesh["max_step"] = clampf(regions[0].margin, MIN_STEP, MAX_STEP)
	var links := _links_on(corners)
	if not links.is_empty():
		map["links"] = links
	if not areas.is_empty():
		map["areas"] = areas
	var markers: Dictionary[String, Dictionary] = {}
	_add_markers(_root, markers)
	if not markers.is_empty():
		map["markers"] = markers.values()
	return {"value": map, "warnings": _warnings}


func _indexed(corners: PackedVector3Array) -> Dictionary:
	var numbers: Dictionary[Vector3, int] = {}
	var indices: Array[int] = []
	for corner in corners:
		indices.append(numbers.get_or_add(corner, numbers.size()))
	return {"vertices": numbers.keys().map(_to_wire), "indices": indices}


func _areas_of(region: Node, triangles: PackedVector3Array) -> Array[Dictionary]:
	if region.enter_cost != 0.0:
		_warnings.append('The enter_cost of the region "%s" is left out.' % _root.get_path_to(region))
	var fields := _metadata_of(region, ["kind", "speed"])
	var cost := clampf(region.travel_cost / _base_cost, 1.0, MAX_COST)
	var areas: Array[Dictionary] = []
	if cost == 1.0 and fields.is_empty():
		return areas
	fields.merge({"kind": "" if region.travel_cost == 1.0 else str(region.name), "cost": cost})
	for outline in ProwlOutlines.of(triangles, Vector3.BACK if _is_2d else Vector3.UP):
		areas.append(fields.merged({"points": Array(outline).map(_to_wire)}))
	return areas


func _links_on(corners: PackedVector3Array) -> Array[Dictionary]:
	var nodes := _enabled(_root, ["NavigationLink2D" if _is_2d else "NavigationLink3D"])
	var ends := ProwlLinks.ends_of(nodes, corners)
	var links: Array[Dictionary] = []
	for i in nodes.size():
		var id := ProwlNodeIds.path_id(_root, nodes[i])
		var from := ends[2 * i]
		var to := ends[2 * i + 1]
		if not (from.is_finite() and to.is_finite()):
			var side := "end" if from.is_finite() else "start"
			_warnings.append('The link "%s" is left out, since its %s is off the navmesh.' % [id, side])
		elif from.distance_to(to) < 0.01 * _unit:
			_warnings.append('The link "%s" is left out, since its ends are in one place.' % id)
		else:
			links.append(_link_of(nodes[i], id, from, to))
	return links


func _link_of(node: Node, id: String, from: Vector3, to: Vector3) -> Dictionary:
	var link: Dictionary = {"id": id, "from": _to_wire(from), "to": _to_wire(to), "one_way": not node.bidirectional}
	if node.enter_cost != 0.0 or node.travel_cost != _base_cost:
		link["cost"] = (node.enter_cost + node.travel_cost * from.distance_to(to)) / _base_cost / _unit
	return link.merged(_metadata_of(node, ["kind", "seconds"]))


func _add_markers(node: Node, markers: Dictionary[String, Dictionary]) -> void:
	if node is ProwlMarker and node != _root:
		var parent := node.get_parent()
		var id: String = node.id if node.id else ProwlNodeIds.path_id(_root, parent)
		if not (parent is Node2D if _is_2d else parent is Node3D):
			var kind := "Node2D" if _is_2d else "Node3D"
			_warnings.append('The marker "%s" is left out, since its parent is no %s.' % [id, kind])
		elif markers.has(id):
			_warnings.append('The marker "%s" is left out, since another has its id.' % id)
		else:
			markers[id] = _marker_of(node, id)
	for child in node.get_children():
		_add_markers(child, markers)


# In the editor the node is a placeholder, on which a property that was never set may be null.
func _marker_of(node: Node, id: String) -> Dictionary:
	var space := ProwlSpace.new()
	space.is_2d = _is_2d
	var marker: Dictionary = {"id": id, "position": _to_wire(space.position_of(node.get_parent()))}
	if node.has_facing:
		marker["facing"] = ProwlVectors.to_wire(space.facing_of(node.get_parent()))
	if node.tags:
		marker["tags"] = Array(node.tags)
	if node.variables:
		marker["variables"] = ProwlLabels.variables_to_wire(node.variables)
	return marker


func _metadata_of(node: Node, fields: Array[String]) -> Dictionary:
	var found: Dictionary = {}
	for field in fields:
		if node.has_meta(field) and typeof(node.get_meta(field)) in METADATA[field]:
			found[field] = node.get_meta(field)
	return found


func _to_wire(point: Vector3) -> Dictionary:
	return {"x": point.x / _unit, "y": point.y / _unit} if _is_2d else ProwlVectors.to_wire(point)
