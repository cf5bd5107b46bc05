@tool
class_name ProwlShapes
extends RefCounted
## What each kind of object holds. A field's kind is a plain one, another shape, or a list of one of those.

const FIELDS = {
	"settings": {
		"url": "text", "token": "text", "map": "text", "seed": "whole", "interval": "number", "timeout": "number",
		"apply_damage": "flag", "fly_projectiles": "flag", "explain": "flag",
	},
	"save": {
		"map": "text", "seed": "whole", "agents": ["agent"], "targets": ["target"], "noises": ["noise"],
		"closed_doors": ["text"], "alarms": ["alarm"], "projectiles": ["projectile"], "variables": ["variable"],
	},
	"reply": {
		"events": ["event"], "problems": ["problem"], "alarms": ["alarm"], "projectiles": ["projectile"],
		"variables": ["variable"],
	},
	"refusal": {"errors": ["fault"]},
	"agent_settings": {
		"monster": "text", "path": "text", "target": "text", "max_hp": "number", "team": "text", "hidden": "flag",
		"noise": "number", "height": "number",
	},
	"target_settings": {
		"radius": "number", "max_hp": "number", "team": "text", "hidden": "flag", "noise": "number", "height": "number",
	},
	"motion": {"velocity": "vector"},
	"agent": {
		"id": "text", "position": "vector", "hp": "number", "max_hp": "number", "team": "text", "hidden": "flag",
		"noise": "number", "monster": "text", "memory": "text", "facing": "vector", "path": "text", "target": "text",
		"hits": ["hit"], "variables": ["variable"], "task_result": "result", "height": "number",
	},
	"target": {
		"id": "text", "position": "vector", "hp": "number", "max_hp": "number", "team": "text", "hidden": "flag",
		"noise": "number", "radius": "number", "height": "number", "velocity": "vector",
	},
	"alarm": {
		"team": "text", "target": "text", "position": "vector", "radius": "number", "age": "number", "memory": "text",
	},
	"projectile": {
		"id": "text", "source": "text", "team": "text", "position": "vector", "velocity": "vector", "damage": "number",
		"splash": "number", "falloff": "text", "life": "number", "memory": "text", "through_walls": "flag",
	},
	"event": {
		"type": "text", "source": "text", "target": "text", "name": "text", "projectile": "text", "amount": "number",
		"position": "vector", "origin": "vector",
	},
	"problem": {"agent": "text", "pointer": "text", "code": "text", "detail": "text"},
	"fault": {"pointer": "text", "code": "text", "detail": "text"},
	"noise": {"position": "vector", "loudness": "number"},
	"hit": {"source": "text", "amount": "number", "position": "vector"},
	"variable": {"name": "text", "value": "number"},
	"vector": {"x": "number", "y": "number", "z": "number"},
}

const REQUIRED = {
	"save": ["map"],
	"reply": ["events"],
	"agent": ["id", "position", "monster"],
	"target": ["id", "position"],
	"alarm": ["position"],
	"projectile": ["position"],
	"noise": ["position"],
	"variable": ["name"],
}

const DEFAULTS = {
	"save": {
		"seed": 0, "agents": [], "targets": [], "noises": [], "closed_doors": [], "alarms": [], "projectiles": [],
		"variables": [],
	},
	"reply": {"problems": [], "alarms": [], "projectiles": [], "variables": []},
	"refusal": {"errors": []},
	"event": {
		"type": "", "source": "", "target": "", "name": "", "projectile": "", "amount": 0.0,
		"position": {"x": 0.0, "y": 0.0, "z": 0.0}, "origin": {"x": 0.0, "y": 0.0, "z": 0.0},
	},
	"problem": {"agent": "", "pointer": "", "code": "", "detail": ""},
	"fault": {"pointer": "", "code": "http", "detail": ""},
	"projectile": {"velocity": {"x": 0.0, "y": 0.0, "z": 0.0}},
	"hit": {"source": "", "amount": 0.0},
	"variable": {"value": 0.0},
	"vector": {"x": 0.0, "y": 0.0, "z": 0.0},
}
