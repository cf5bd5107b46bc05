@abstract
class_name ProwlPickable
extends Node
## The base of ProwlObject and ProwlMarker. Each makes its parent, a Node2D or a Node3D, a thing that brains can pick.

## If empty, it is the path from the level's root to this node's parent.
@export var id: String = ""
## Words that a brain tests for with tagged().
@export var tags: PackedStringArray:
	set(value):
		# The instances of a scene would otherwise share one list.
		tags = value.duplicate()
## Numbers that a brain reads as it.var.NAME.
@export var variables: Dictionary[String, float] = {}
## Whoever waits here faces as the parent does: along its -Z, or in 2D its +X.
@export var has_facing: bool = false
