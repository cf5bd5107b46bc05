class_name ProwlInterpolator
extends RefCounted
## Interpolates an agent's position and facing between ticks. The next tick is posted from the end of the current step,
## so a push, turn or teleport by the game meanwhile must be applied on top of that tick's reply.
##
## Only the step's end is kept in doubles. The other points are offsets from the end, so a push shifts them all.

## Routes keep this far from walls, so a step that is shifted by less crosses no wall.
const DEFAULT_RADIUS = 0.5
## A step that holds a whole link, and is this many times as long as the step before, is a teleport.
const TELEPORT_RATIO = 2.0

var position: Vector3 = Vector3.ZERO
var velocity: Vector3 = Vector3.ZERO
var destination: Dictionary = {"x": 0.0, "y": 0.0, "z": 0.0}
## The facing as a wire vector, or {} until the game or a decision sets a facing.
var posted_facing: Dictionary = {}
## The link that the step crosses, as it is at the step's end; or {}.
var link: Dictionary = {}
## Whether the crossing begins in this step.
var is_new_link: bool = false
## Whether the step is a teleport, and so is not interpolated.
var is_teleport: bool = false

var _end: Vector3 = Vector3.ZERO
var _start: Vector3 = Vector3.ZERO
var _offset: Vector3 = Vector3.ZERO
# Only for a step with corners: the corners and the end, and the whole step's length.
var _corners: Array[Vector3] = []
var _length: float = 0.0
var _fraction: float = 1.0
var _walked: Vector3 = Vector3.ZERO
var _start_progress: float = 0.0
# The offset at which the agent is shown while a teleport takes its time.
var _wait_offset: Vector3 = Vector3.ZERO
var _start_facing: Vector3 = Vector3.RIGHT
var _end_facing: Vector3 = Vector3.RIGHT
var _start_aim: Vector3 = Vector3.ZERO
var _end_aim: Vector3 = Vector3.ZERO
var _posted_from: Dictionary = {}
var _was_pushed: bool = false
var _was_teleported: bool = false
var _was_faced: bool = false


func get_facing() -> Vector3:
	return _end_facing if _start_facing == _end_facing else ProwlVectors.nlerp(_start_facing, _end_facing, _fraction)


func get_aim() -> Vector3:
	return ProwlVectors.nlerp(_start_aim, _end_aim, _fraction)


func get_link() -> Dictionary:
	return link.merged({"progress": lerpf(_start_progress, link.progress, _fraction)}, true) if link else {}


## Nothing pushes an agent off a link, or gravity would pull it into the gap.
func push(to: Vector3) -> void:
	if link:
		return
	if to.distance_to(position) > maxf(DEFAULT_RADIUS, _step_length()):
		teleport(ProwlVectors.to_wire(to))
	elif to != position:
		destination = ProwlVectors.shifted(destination, to - position)
		_end = ProwlVectors.from_wire(destination)
		position = to
		_was_pushed = true


func teleport(to: Dictionary) -> void:
	destination = to
	_end = ProwlVectors.from_wire(to)
	position = _end
	_drop_step()
	_leave_link()
	_was_teleported = true


## Drops what is left of the step.
func halt() -> void:
	teleport(ProwlVectors.shifted(destination, _offset))


func face(direction: Dictionary) -> void:
	var unit: Vector3 = ProwlVectors.from_wire(direction).normalized()
	if unit != Vector3.ZERO:
		posted_facing = direction
		_start_facing = unit
		_end_facing = unit
		_was_faced = true


func mark_posted() -> void:
	_posted_from = destination
	_was_pushed = false
	_was_teleported = false
	_was_faced = false


## Finishes the last step, and starts the next. This runs for every agent on every tick, so it makes few calls.
func begin(decision: Dictionary) -> void:
	_fraction = 0.0
	if not _was_teleported:
		if decision.get("link") is Dictionary:
			_cross_link(decision)
		else:
			if link:
				_leave_link()
			_begin_line(decision)
	_start_facing = _end_facing
	if not _was_faced:
		var facing: Dictionary = decision.facing
		posted_facing = {"x": facing.x, "y": facing.y, "z": facing.z}
		_end_facing = Vector3(facing.x, facing.y, facing.z)
	var aim: Vector3 = ProwlVectors.from_wire(decision.aim) if decision.has("aim") else Vector3.ZERO
	_start_aim = Vector3.ZERO if aim == Vector3.ZERO else _end_aim
	_end_aim = aim


## Ends a frame of that many seconds, at that fraction of the step.
func advance(fraction: float, seconds: float) -> void:
	var offset: Vector3 = _start * (1.0 - fraction) if _corners.is_empty() else _along_corners(fraction)
	velocity = (_walked + offset - _offset) / seconds
	position = _end + offset + _wait_offset
	_walked = Vector3.ZERO
	_offset = offset
	_fraction = fraction


func _begin_line(decision: Dictionary) -> void:
	var to: Dictionary = decision.position
	var from: Dictionary = _posted_from
	# A copy, since a field that a later service adds must not be posted back.
	var next: Dictionary = {"x": to.x, "y": to.y, "z": to.z}
	destination = ProwlVectors.shifted(next, ProwlVectors.between(from, destination)) if _was_pushed else next
	_end = Vector3(destination.x, destination.y, destination.z)
	_walked -= _offset
	_start = Vector3(from.x - to.x, from.y - to.y, from.z - to.z)
	_offset = _start
	position = _end + _offset
	if not _corners.is_empty() or decision.has("via"):
		_set_corners(decision.get("via", []), to)


func _cross_link(decision: Dictionary) -> void:
	var before := link
	var length_before := _step_length()
	var shown := _end + _wait_offset
	var given: Dictionary = decision.link
	link = {"id": given.get("id", ""), "kind": given.get("kind", ""), "progress": given.get("progress", 0.0)}
	is_new_link = (
			before.is_empty() or before.id != link.id or before.kind != link.kind
			or before.progress >= 1.0 or before.progress > link.progress
	)
	_start_progress = 0.0 if is_new_link else before.progress
	# The step starts from where a push has left the agent, but ends on the link.
	_posted_from = destination
	_was_pushed = false
	_begin_line(decision)
	var is_whole: bool = is_new_link and link.id != "" and link.progress >= 1.0
	is_teleport = link.kind == "teleport" or (is_whole and _step_length() > TELEPORT_RATIO * length_before)
	_wait_offset = shown - _end if is_teleport and link.progress < 1.0 else Vector3.ZERO
	if is_teleport:
		_drop_step()
		position = _end + _wait_offset


func _leave_link() -> void:
	link = {}
	is_teleport = false
	_wait_offset = Vector3.ZERO


func _drop_step() -> void:
	_start = Vector3.ZERO
	_offset = Vector3.ZERO
	_corners = []


func _step_length() -> float:
	return _length if not _corners.is_empty() else _start.length()


func _set_corners(via: Array, to: Dictionary) -> void:
	_corners = []
	_length = 0.0
	if via.is_empty():
		return
	var last: Vector3 = _start
	for point: Dictionary in via + [to]:
		var corner: Vector3 = ProwlVectors.between(to, point)
		_corners.append(corner)
		_length += last.distance_to(corner)
		last = corner


func _along_corners(fraction: float) -> Vector3:
	var left: float = _length * fraction
	var last: Vector3 = _start
	for corner in _corners:
		var leg: float = last.distance_to(corner)
		if fraction < 1.0 and left < leg:
			return last.lerp(corner, left / leg)
		left -= leg
		last = corner
	return Vector3.ZERO
