#!/bin/sh
# Checks the Compose, Kustomize and HAProxy files with their own tools. It needs no engine and no cluster.
# Usage: check-files.sh BUILD_FOLDER
set -eu

mkdir -p "$1"
tools=$(realpath "$1")/tools
PATH=$PATH:/usr/sbin:$tools/bin
deploy/packages.sh proxy
# shellcheck source=deploy/checking.sh
. deploy/checking.sh

# The first version of Compose cannot read the file.
compose() {
    for command in "docker compose" docker-compose "$tools/bin/docker-compose"; do
        if $command version 2>/dev/null | grep -q '^Docker Compose'; then
            $command "$@"
            return
        fi
    done
    return 1
}

if ! compose version >/dev/null || ! command -v kustomize >/dev/null; then
    command -v micromamba >/dev/null || fail "this check needs Docker Compose 2 or later, and kustomize"
    echo "Installing docker-compose and kustomize in $tools." >&2
    micromamba create -q -y -p "$tools" --override-channels -c conda-forge docker-compose kustomize
fi

# A copy, since the operator's own secrets and overlay may be in deploy/.
mkdir "$work/site"
cp -R deploy/compose.yaml deploy/kubernetes deploy/proxy "$work"
deploy/secrets.sh localhost "$work/secrets"

compose -f "$work/compose.yaml" --profile tools config --quiet
echo "Compose accepts compose.yaml."

kustomize build "$work/kubernetes" >"$work/base.yaml"
[ "$(grep -c -e '-token: ""$' -e 'tls.key: ""$' "$work/base.yaml")" -eq 4 ] || fail "the base ships a secret"
# shellcheck disable=SC2016 # these are Markdown's backquotes
sed -n '/^```yaml/,/^```$/{/^```/!p;}' docs/deploying.md >"$work/site/kustomization.yaml"
deploy/secrets.sh localhost "$work/site/secrets"
kustomize build "$work/site" >"$work/site.yaml"
! grep -e '-token: ""$' -e 'tls.key: ""$' -e 'image: prowl$' "$work/site.yaml" || fail "the manual's overlay leaves a gap"
grep -q '^  read-token: ' "$work/site.yaml" || fail "the manual's overlay has no read token"
! grep 'prowl-tokens-' "$work/site.yaml" || fail "a changed token would replace the pods"
echo "Kustomize builds the base, and the manual's overlay."

# With -dW a warning is an error.
PROXY_CERTIFICATE=$work/secrets/tls.crt PROXY_NAMESERVER=127.0.0.1:53 haproxy -dW -c -f "$work/proxy/haproxy.cfg" ||
    fail "HAProxy refuses haproxy.cfg"
echo "HAProxy accepts haproxy.cfg."
