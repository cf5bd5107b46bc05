#!/bin/sh
# Makes a minimal Debian 12 as a tar file, to build on where no image can be pulled.
# Usage: base.sh FILE
set -eu

file=$1

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo

root=$(mktemp -d)
trap '$as_root rm -rf --one-file-system "$root"' EXIT
trap 'exit 1' INT TERM
deploy/debian-root.sh bookworm "$root"

mkdir -p "$(dirname "$file")"
$as_root tar -C "$root" --numeric-owner --exclude='./dev/*' -cf - . >"$file.part"
mv "$file.part" "$file"
