#!/bin/sh
# Makes a minimal Debian 12 as a tar file, to build on where no image can be pulled.
# Usage: base.sh FILE
set -eu

file=$1
PATH=$PATH:/usr/sbin
deploy/packages.sh debootstrap

as_root=
[ "$(id -u)" -eq 0 ] || as_root=sudo

# This machine's own source with that label, if it has one for Debian 12.
source_of() {
    # shellcheck disable=SC2016 # apt expands it
    apt-get indextargets --format '$(REPO_URI)' "Label: $1" "Codename: $2" 2>/dev/null | head -n 1
}
mirror=$(source_of Debian bookworm)
security=$(source_of Debian-Security bookworm-security)

root=$(mktemp -d)
trap '$as_root rm -rf --one-file-system "$root"' EXIT
trap 'exit 1' INT TERM
chmod 755 "$root"

echo "Making a base with debootstrap." >&2
$as_root debootstrap --variant=minbase bookworm "$root" ${mirror:+"$mirror"} | sed '/^I: /d'
# debootstrap removes this folder when it has succeeded.
$as_root test -x "$root/usr/bin/apt-get" -a ! -e "$root/debootstrap"
if [ -n "$security" ]; then
    echo "deb $security bookworm-security main" | $as_root tee -a "$root/etc/apt/sources.list" >/dev/null
else
    echo "This machine has no source of Debian 12's security updates, so the base will get none." >&2
fi

mkdir -p "$(dirname "$file")"
$as_root tar -C "$root" --numeric-owner --exclude='./dev/*' --exclude='*.deb' -cf - . >"$file.part"
mv "$file.part" "$file"
