class_name ProwlStep
extends RefCounted
## The step that the agents are walking: its reply, and how much of its dt has passed.

var _reply: Dictionary = {"events": [], "projectiles": []}
var _dt: float = 1.0
var _elapsed: float = 1.0


func begin(reply: Dictionary, dt: float) -> void:
	_reply = reply
	_dt = dt
	_elapsed = 0.0


## Returns the seconds that are left over after the step ends.
func advance(seconds: float) -> float:
	var left: float = _elapsed + seconds - _dt
	_elapsed = _dt if left >= 0.0 else _elapsed + seconds
	return maxf(left, 0.0)


func is_over() -> bool:
	return _elapsed >= _dt


func get_fraction() -> float:
	return _elapsed / _dt


func get_projectiles() -> Array[Dictionary]:
	var muzzles: Dictionary[String, Vector3] = {}
	for event: Dictionary in _reply.events:
		if event.type == "fire":
			muzzles[event.projectile] = ProwlVectors.from_wire(event.position)
	var shots: Array[Dictionary] = []
	for shot: Dictionary in _reply.projectiles:
		var id: String = shot.get("id", "")
		var velocity: Vector3 = ProwlVectors.from_wire(shot.velocity)
		var end: Vector3 = ProwlVectors.from_wire(shot.position)
		var start: Vector3 = muzzles.get(id, end - velocity * _dt)
		shots.append({
			"id": id, "source": shot.get("source", ""), "team": shot.get("team", ""), "velocity": velocity,
			"position": start.lerp(end, get_fraction()),
		})
		if shot.has("lands_at"):
			shots[-1].merge({
				"lands_at": ProwlVectors.from_wire(shot.lands_at), "seconds": shot.life + _dt - _elapsed,
				"splash": shot.get("splash", 0.0),
			})
	return shots
