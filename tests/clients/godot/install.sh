#!/bin/sh
# Puts Godot 4 in a folder: the one on PATH, or else Debian testing's, from a root of its own.
#   godot     the editor
#   template  its release export template, if it has one
#   launch    runs a game that was exported with that template: launch GAME [ARGUMENT...]
# Usage: install.sh FOLDER ROOT
set -eu

folder=$1
root=$(realpath -m "$2")
mkdir -p "$folder"
rm -f "$folder/godot" "$folder/template"

write_script() {
    printf '#!/bin/sh\n%s\n' "$2" >"$folder/$1"
    chmod +x "$folder/$1"
}

version=$(godot --version 2>/dev/null || true)
case $version in
4.*)
    release=$(echo "$version" | sed -E 's/^([0-9.]+\.[a-z0-9]+(\.mono)?).*/\1/')
    template=$(command -v godot-template-release) ||
        template=${XDG_DATA_HOME:-$HOME/.local/share}/godot/export_templates/$release/linux_release.$(uname -m)
    ln -s "$template" "$folder/template"
    write_script launch 'exec "$@"'
    write_script godot "exec '$(command -v godot)' \"\$@\""
    ;;
*)
    deploy/debian-root.sh testing "$root" godot godot-template-release
    # With the root's own loader and libraries, it needs no chroot and no mounts.
    libraries=$root/usr/lib/$(uname -m)-linux-gnu
    loader=$(ls "$libraries"/ld-linux*.so.?)
    flags="--library-path '$libraries:$libraries/pulseaudio'"
    ln -s "$root/usr/bin/godot-template-release" "$folder/template"
    # A game looks for its pack beside the running program, which is the loader.
    write_script launch "cp '$loader' \"\${1%.*}.loader\" && exec \"\${1%.*}.loader\" $flags \"\$@\""
    write_script godot "exec '$loader' $flags '$root/usr/bin/godot' \"\$@\""
    ;;
esac
