#!/bin/sh
# Prints a C array of EmbeddedFile that holds the given files.
# Usage: embed.sh ARRAY_NAME FILE...
set -eu

printf '#include "db/embedded.h"\n\nconst EmbeddedFile %s[] = {\n' "$1"
shift
for file; do
    name=$(basename "$file")
    printf '{"%s", "%s", "%s", %s, (const char *)(const unsigned char[]){\n' \
        "$(basename "$(dirname "$file")")" "${name%.*}" "${name##*.}" "$(wc -c <"$file")"
    od -An -v -tx1 "$file" | sed 's/\([0-9a-f][0-9a-f]\)/0x\1,/g'
    printf '0}},\n'
done
printf '{0}};\n'
