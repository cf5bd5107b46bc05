#!/bin/sh
# Makes three tokens and a self-signed certificate, in deploy/secrets by default. It keeps those that are there.
# Usage: secrets.sh [HOST_NAME [FOLDER]]
set -eu

host=${1:-localhost}
folder=${2:-$(dirname "$0")/secrets}

case $host in
localhost) names= ;;
*:*) names=,IP:$host ;;
*[!0-9.]*) names=,DNS:$host ;;
*) names=,IP:$host ;;
esac

# Compose mounts the files with their modes, for a user who is not you. So it is the folder that keeps others out.
mkdir -p "$folder"
chmod 700 "$folder"
cd "$folder"

# The tokens have a folder of their own for Compose to mount, since a mounted file does not follow an editor that
# replaces it. A link to each stands beside the certificate.
mkdir -p tokens
chmod 755 tokens
for token in admin-token read-token game-token; do
    if [ -f $token ] && [ ! -L $token ]; then
        if [ -s tokens/$token ] && ! cmp -s $token tokens/$token; then
            echo "$folder/$token differs from $folder/tokens/$token, which is the one in use. Keep one of them." >&2
            exit 1
        fi
        mv $token tokens/
    fi
    if [ -L $token ] && [ -s $token ] && [ ! -e tokens/$token ]; then cp $token tokens/; fi
    [ -s tokens/$token ] || openssl rand -hex 32 >tokens/$token
    # So that a token that is appended gets a line of its own.
    [ -z "$(tail -c 1 tokens/$token)" ] || echo >>tokens/$token
    ln -sf tokens/$token $token
done
if [ ! -s tls.crt ] && [ ! -s tls.key ]; then
    said=$(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 825 -subj /CN=Prowl \
        -addext "subjectAltName=DNS:localhost,IP:127.0.0.1$names" -keyout tls.key -out tls.crt 2>&1) ||
        { echo "$said" >&2 && exit 1; }
fi
chmod 644 tokens/admin-token tokens/read-token tokens/game-token tls.crt tls.key
