#!/bin/sh
# Usage: godot-driver SCRIPT LOG
set -eu

folder=$(dirname "$(realpath "$0")")/godot
DRIVER_SCRIPT=$(realpath "$1")
DRIVER_LOG=$(realpath "$2")
# Godot makes folders for its user.
HOME=$folder/home
export DRIVER_SCRIPT DRIVER_LOG HOME
unset XDG_CONFIG_HOME XDG_DATA_HOME XDG_CACHE_HOME
exec "$folder/godot" --headless --path "$folder/project" --script res://tests/driver.gd
