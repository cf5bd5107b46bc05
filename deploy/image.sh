#!/bin/sh
# Builds the image. BASE names the image to build on, or is `debootstrap` for one that is made here.
# Usage: image.sh IMAGE BUILD_FOLDER
set -eu

image=$1
tarball=$2/base.tar
# shellcheck source=deploy/engine.sh
. deploy/engine.sh

has_image() {
    "$ENGINE" inspect --type image "$1" >/dev/null 2>&1
}

import_base() {
    if [ "$ENGINE" = docker ]; then
        docker import "$tarball" "$1"
    else
        container=$(buildah from scratch)
        buildah add -q "$container" "$tarball" /
        buildah commit -q --rm "$container" "$1"
    fi >/dev/null
}

base=${BASE:-}
if [ -z "$base" ]; then
    base=$(sed -n 's/^ARG BASE=//p' deploy/Containerfile)
    if ! timeout 120 "$ENGINE" pull -q "$base" && ! has_image "$base"; then
        echo "$base cannot be pulled, so a base that is made here takes its place." >&2
        base=debootstrap
    fi
fi
if [ "$base" = debootstrap ]; then
    [ -f "$tarball" ] || deploy/base.sh "$tarball"
    # Named by its content, so that the layers built on it are used again.
    base=localhost/prowl-base:$(sha256sum "$tarball" | cut -c 1-12)
    has_image "$base" || import_base "$base"
fi

set -- --file deploy/Containerfile --build-arg "BASE=$base" --tag "$image" .
if [ "$ENGINE" = docker ]; then
    docker build "$@"
else
    # The OCI format has no place for a HEALTHCHECK.
    buildah build --format docker --layers "$@"
fi
