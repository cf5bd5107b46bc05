# shellcheck shell=sh
# Sourced by the image's scripts. Sets ENGINE to docker or buildah, unless it is set, and makes that one ready.

if [ -z "${ENGINE:-}" ]; then
    ENGINE=buildah
    if docker info >/dev/null 2>&1; then
        ENGINE=docker
    fi
fi

case $ENGINE in
docker) ;;
buildah)
    deploy/packages.sh buildah
    # These two work inside another container, where there may be no runtime and no overlay mounts.
    export BUILDAH_ISOLATION="${BUILDAH_ISOLATION:-chroot}"
    if ! buildah info >/dev/null 2>&1; then
        export STORAGE_DRIVER=vfs
    fi
    ;;
*)
    echo "ENGINE must be docker or buildah." >&2
    exit 2
    ;;
esac
