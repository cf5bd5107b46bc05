# Generated from api/openapi.yaml by `make generate`. Do not edit.
@tool
class_name ProwlShapes
extends RefCounted
## The schemas of the objects that the client reads from replies, saves and the game's calls.

## Each shape's fields. A field's kind is a scalar kind of ProwlReader, another shape, or a list of either.
const FIELDS = {
	"settings": {
		"url": "text", "token": "text", "map": "text", "seed": "integer", "interval": "number", "timeout": "number",
		"apply_damage": "flag", "fly_projectiles": "flag", "explain": "flag",
	},
	"motion": {"velocity": "vector"},
	"refusal": {"errors": ["fault"]},
	"fault": {"pointer": "text", "code": "text", "detail": "text"},
	"agent_settings": {
		"max_hp": "number",
		"team": "text",
		"hidden": "flag",
		"noise": "number",
		"monster": "text",
		"path": "text",
		"target": "text",
		"height": "number",
	},
	"target_settings": {
		"max_hp": "number",
		"team": "text",
		"hidden": "flag",
		"noise": "number",
		"radius": "number",
		"height": "number",
	},
	"vector": {
		"x": "number",
		"y": "number",
		"z": "number",
	},
	"save": {
		"map": "text",
		"seed": "integer",
		"agents": ["agent"],
		"targets": ["target"],
		"noises": ["noise"],
		"closed_doors": ["text"],
		"variables": ["variable"],
		"alarms": ["alarm"],
		"projectiles": ["projectile"],
		"obstacles": ["obstacle"],
		"locked_doors": ["text"],
	},
	"target": {
		"id": "text",
		"position": "vector",
		"hp": "number",
		"max_hp": "number",
		"team": "text",
		"hidden": "flag",
		"velocity": "vector",
		"noise": "number",
		"radius": "number",
		"height": "number",
	},
	"agent": {
		"id": "text",
		"position": "vector",
		"hp": "number",
		"max_hp": "number",
		"team": "text",
		"hidden": "flag",
		"noise": "number",
		"monster": "text",
		"memory": "text",
		"facing": "vector",
		"path": "text",
		"target": "text",
		"hits": ["hit"],
		"variables": ["variable"],
		"task_result": "task_result",
		"height": "number",
	},
	"hit": {
		"source": "text",
		"amount": "number",
		"position": "vector",
	},
	"noise": {
		"position": "vector",
		"loudness": "number",
	},
	"obstacle": {
		"points": ["vector"],
		"position": "vector",
		"radius": "number",
		"see_through": "flag",
		"one_way": "flag",
		"id": "text",
	},
	"alarm": {
		"team": "text",
		"target": "text",
		"position": "vector",
		"radius": "number",
		"age": "number",
		"memory": "text",
	},
	"projectile": {
		"id": "text",
		"source": "text",
		"team": "text",
		"position": "vector",
		"velocity": "vector",
		"damage": "number",
		"splash": "number",
		"falloff": "text",
		"life": "number",
		"memory": "text",
		"through_walls": "flag",
	},
	"variable": {
		"name": "text",
		"value": "number",
	},
	"reply": {
		"events": ["event"],
		"alarms": ["alarm"],
		"projectiles": ["projectile"],
		"variables": ["variable"],
		"problems": ["problem"],
	},
	"linkprogress": {
		"id": "text",
		"kind": "text",
		"progress": "number",
	},
	"event": {
		"type": "text",
		"source": "text",
		"target": "text",
		"name": "text",
		"projectile": "text",
		"amount": "number",
		"position": "vector",
		"origin": "vector",
	},
	"problem": {
		"agent": "text",
		"pointer": "text",
		"code": "text",
		"detail": "text",
	},
}

const REQUIRED = {
	"reply": ["events"],
	"save": ["map"],
	"target": ["id", "position"],
	"agent": ["id", "position", "monster"],
	"noise": ["position"],
	"alarm": ["position"],
	"projectile": ["position"],
	"variable": ["name"],
}

## The values that the reader gives to fields that are left out.
const DEFAULTS = {
	"refusal": {"errors": []},
	"fault": {"pointer": "", "code": "http", "detail": ""},
	"vector": {
		"x": 0.0,
		"y": 0.0,
		"z": 0.0,
	},
	"save": {
		"seed": 0,
		"agents": [],
		"targets": [],
		"noises": [],
		"closed_doors": [],
		"variables": [],
		"alarms": [],
		"projectiles": [],
		"obstacles": [],
		"locked_doors": [],
	},
	"hit": {
		"source": "",
		"amount": 0.0,
	},
	"noise": {
		"loudness": 1.0,
	},
	"projectile": {
		"velocity": {"x": 0.0, "y": 0.0, "z": 0.0},
	},
	"variable": {
		"value": 0.0,
	},
	"reply": {
		"alarms": [],
		"projectiles": [],
		"variables": [],
		"problems": [],
	},
	"linkprogress": {
		"id": "",
		"kind": "",
		"progress": 0.0,
	},
	"event": {
		"type": "",
		"source": "",
		"target": "",
		"name": "",
		"projectile": "",
		"amount": 0.0,
		"position": {"x": 0.0, "y": 0.0, "z": 0.0},
		"origin": {"x": 0.0, "y": 0.0, "z": 0.0},
	},
	"problem": {
		"agent": "",
		"pointer": "",
		"code": "",
		"detail": "",
	},
}

## The numbers for which 0 differs from leaving the field out.
const ZERO_IS_A_VALUE = ["hp", "loudness", "life", "amount"]

## The fields of each decision that the game gets, with their defaults.
const DECISION = {
	"action": "idle",
	"state": "",
	"target": "",
	"speed": 0.0,
	"turn": 0.0,
	"animation": "idle",
	"skill": "",
	"phase": "",
	"phase_left": 0.0,
	"task": "",
	"trace": null,
	"link": null,
}

## The fields of each event that the game gets, with their defaults.
const EVENT = {
	"type": "",
	"source": "",
	"target": "",
	"name": "",
	"projectile": "",
	"amount": 0.0,
	"position": Vector3.ZERO,
	"origin": Vector3.ZERO,
}

## The fields of each alarm that the game gets, with their defaults.
const ALARM = {
	"team": "",
	"target": "",
	"position": Vector3.ZERO,
	"radius": 0.0,
}
