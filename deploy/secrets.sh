#!/bin/sh
# Makes two tokens and a self-signed certificate, in deploy/secrets by default. It keeps those that are there.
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

# Compose mounts each file with its mode, for a user who is not you. So it is the folder that keeps others out.
mkdir -p "$folder"
chmod 700 "$folder"
cd "$folder"

for token in admin-token game-token; do
    [ -s $token ] || openssl rand -hex 32 >$token
done
if [ ! -s tls.crt ] && [ ! -s tls.key ]; then
    said=$(openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 825 -subj /CN=Prowl \
        -addext "subjectAltName=DNS:localhost,IP:127.0.0.1$names" -keyout tls.key -out tls.crt 2>&1) ||
        { echo "$said" >&2 && exit 1; }
fi
chmod 644 admin-token game-token tls.crt tls.key
