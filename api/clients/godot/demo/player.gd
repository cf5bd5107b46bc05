extends CharacterBody3D
## Runs, and shoots toward the mouse. Its ProwlTarget is what the monsters sense.

const SPEED = 6.0
const SHOT_SPEED = 24.0
const SHOT_DAMAGE = 25.0

@export var world: ProwlWorld

@onready var body: ProwlTarget = $ProwlTarget
@onready var _model: Node3D = $Model
@onready var _reload: Timer = $Reload


func _physics_process(delta: float) -> void:
	if body.hp <= 0.0:
		return
	var run := Input.get_vector(&"move_left", &"move_right", &"move_up", &"move_down") * SPEED
	velocity = Vector3(run.x, velocity.y, run.y) + get_gravity() * delta
	move_and_slide()
	body.noise = 0.0 if run.is_zero_approx() else 1.0
	_face_mouse()
	if Input.is_action_pressed(&"shoot") and _reload.is_stopped() and not world.paused:
		_shoot()


func _face_mouse() -> void:
	var camera := get_viewport().get_camera_3d()
	var mouse := get_viewport().get_mouse_position()
	var ground := Plane(Vector3.UP, global_position + Vector3.UP)
	var aim: Variant = ground.intersects_ray(camera.project_ray_origin(mouse), camera.project_ray_normal(mouse))
	if aim != null:
		rotation.y = atan2(global_position.x - aim.x, global_position.z - aim.z)


func _shoot() -> void:
	_reload.start()
	world.make_noise(global_position, 2.0)
	world.fire({
		"source": body.get_id(), "team": "players", "position": global_position,
		"velocity": -global_basis.z * SHOT_SPEED, "damage": SHOT_DAMAGE,
	})


func _on_damaged(_amount: float, _source: Node) -> void:
	if body.hp <= 0.0:
		create_tween().tween_property(_model, ^"rotation:x", PI / 2.0, 0.3)
	else:
		create_tween().tween_property(_model, ^"scale", Vector3.ONE, 0.2).from(Vector3(1.3, 0.7, 1.3))
