@abstract
class_name ProwlCoreBody
extends ProwlValidated
## The base of the core's agents and targets.

## Set the id before the body is added to a world, and not after.
var id: String = ""

## Set by the world. Given the ids of a victim and an attacker, it returns the factor on damage that the game deals.
var find_damage_factor: Callable
## Set by the world, and called with the body whenever its effects change.
var on_affected: Callable
## Null until the body first has an effect.
var effects: ProwlBodyEffects = null

var _hp: float = INF
# The snapshot's fields that only the game changes. A field that has its default value is left out.
var _settings: Dictionary = {}


## INF for a target that cannot die, and for an agent until a reply gives its monster's HP.
func get_hp() -> float:
	return _hp


## 0 or less is dead.
func set_hp(hp: float) -> bool:
	if is_nan(hp) or hp == -INF:
		return _refuse('the hp of "%s" must be a finite number, or INF' % id)
	_hp = hp
	return true


func is_alive() -> bool:
	return _hp > 0.0


func get_setting(field: String, otherwise: Variant) -> Variant:
	return _settings.get(field, otherwise)


## Subtracts HP, down to 0, and tells an agent who attacked and from where. `origin` is a Vector3. By default it is the
## origin of the `damage` event that is being handled, or else the attacker's position unless the attacker is hidden.
## The amount is scaled by the body's damage_taken and the attacker's damage_dealt, unless that event's already is.
func hurt(amount: float, source: String = "", origin: Variant = null) -> bool:
	var is_in_world := find_damage_factor.is_valid()
	var factor: float = find_damage_factor.call(id, source) if is_in_world else get_factor("damage_taken")
	return _is_amount(amount, "damage to") and hurt_exactly(amount * factor, source, origin)


## Adds HP to a living body, up to its maximum.
func heal(amount: float) -> bool:
	if not _is_amount(amount, "healing of"):
		return false
	if is_alive():
		_hp = maxf(_hp, minf(_hp + amount, get_max_hp() if get_max_hp() > 0.0 else INF))
	return true


## Takes an effect's fields as in a snapshot, without its target and source. It replaces any effect of that name.
func add_effect(effect: Dictionary, source: String = "") -> bool:
	var subject := 'an effect on "%s"' % id
	var checked: Variant = _checked(effect, "payloadeffect", subject)
	if checked == null:
		return false
	if not is_id(checked["name"]):
		return _refuse(subject + ": name must be text of 1 to 128 bytes")
	if checked.seconds <= 0:
		return _refuse(subject + ": seconds must be over 0")
	for factor: String in ["speed", "damage_dealt", "damage_taken"]:
		if checked[factor] < 0:
			return _refuse("%s: %s must not be negative" % [subject, factor])
	checked["source"] = source
	change_effects().add(checked)
	return true


## Returns whether the body had that effect.
func dispel(effect: String) -> bool:
	return has_effect(effect) and change_effects().dispel(effect)


func has_effect(effect: String) -> bool:
	return effects != null and effects.by_name.has(effect)


## Each effect has the fields of ProwlShapes.EFFECT.
func get_effects() -> Array[Dictionary]:
	var found: Array[Dictionary] = []
	if effects != null:
		found.assign(effects.by_name.values().map(ProwlBodyEffects.for_game.bind(id)))
	return found


func is_stunned() -> bool:
	return effects != null and effects.by_name.values().any(_stuns)


## The product of the effects' speed, or 0 while the body is stunned.
func get_speed_factor() -> float:
	return 0.0 if is_stunned() else get_factor("speed")


## The product of "speed", "damage_dealt" or "damage_taken" over the effects.
func get_factor(field: String) -> float:
	return 1.0 if effects == null else effects.factor(field)


## As `hurt`, for an amount that effects have already scaled.
@abstract func hurt_exactly(amount: float, source: String = "", origin: Variant = null) -> bool


@abstract func configure(settings: Dictionary) -> bool


@abstract func get_max_hp() -> float


@abstract func get_position() -> Vector3


@abstract func set_position(to: Vector3) -> bool


# Only the world calls the functions below.


@abstract func restore(saved: Dictionary) -> void


@abstract func to_wire() -> Dictionary


func change_effects() -> ProwlBodyEffects:
	if effects == null:
		effects = ProwlBodyEffects.new()
	if on_affected.is_valid():
		on_affected.call(self)
	return effects


func _stuns(effect: Dictionary) -> bool:
	return effect.get("stun", false)


func _is_amount(amount: float, what: String) -> bool:
	if is_finite(amount) and amount >= 0.0:
		return true
	return _refuse('%s "%s" must be a finite number, and not negative' % [what, id])


func _subtract_hp(amount: float) -> bool:
	if not _is_amount(amount, "damage to"):
		return false
	_hp = _hp - amount if amount < _hp else 0.0
	return true


func _accepts(vector: Vector3, what: String) -> bool:
	return vector.is_finite() or _refuse('the %s of "%s" must be finite' % [what, id])


func _accepts_labels(fields: Dictionary) -> bool:
	var fault := ProwlLabels.fault_of(fields, id)
	return fault == "" or _refuse(fault)


func _configure_as(shape: String, settings: Dictionary) -> bool:
	var checked: Variant = _checked(settings, shape, '"%s"' % id)
	if checked == null or (checked.get("tags") and not _accepts_labels(checked)):
		return false
	for field: String in checked:
		var has_value: bool = checked[field] or field in ProwlShapes.ZERO_IS_A_VALUE
		if has_value and not (field == "visibility" and checked[field] == 1):
			_settings[field] = checked[field]
		else:
			_settings.erase(field)
	return true


func _restore_as(shape: String, saved: Dictionary) -> void:
	id = saved.id
	_hp = saved.get("hp", INF)
	_settings = ProwlReader.new().read(saved, shape)


func _wire_at(position: Dictionary) -> Dictionary:
	var posted: Dictionary = _settings.duplicate()
	posted["id"] = id
	posted["position"] = position
	if _hp != INF:
		posted["hp"] = _hp
	return posted
