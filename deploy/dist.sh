#!/bin/sh
# Packs the last commit, so that no stray file gets in and one commit always gives the same bytes.
# Usage: dist.sh FOLDER/NAME.tar.gz
set -eu

archive=$1
deploy/packages.sh dist

if ! git ls-files --error-unmatch Makefile >/dev/null 2>&1; then
    echo "An archive is made from a git checkout, and this is not one." >&2
    exit 1
fi
git diff --quiet HEAD -- . || echo "The archive leaves out the changes that are not committed." >&2

mkdir -p "$(dirname "$archive")"
git archive --format=tar.gz --prefix="$(basename "$archive" .tar.gz)/" --output="$archive" HEAD
echo "Wrote $archive"
