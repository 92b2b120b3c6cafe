#!/usr/bin/env bash
# usage: extract_shaders.sh RUNNER FOLDER [DXLIFT]
# Writes each distinct assembly text of the shader tests to FOLDER; with DXLIFT, as a container.
set -euo pipefail

mkdir -p "$2"
"$1" --expand "$(dirname "$0")/../shaders" | folder=$2 awk '
    function save(file) {
        if (text != "" && !seen[text]++) {
            file = ENVIRON["folder"] "/test" ++count ".asm"
            printf "%s", text > file
            close(file)
        }
        text = ""
    }
    /^ / { if (in_shader) text = text $0 "\n"; next }
    { save(); in_shader = tolower($0) ~ /^shader *(#|$)/ }
    END { save() }'

(($# > 2)) || exit 0
for text in "$2"/*.asm; do
    # Its warnings are of no interest here.
    said=$("$3" asm -o "${text%.asm}.dxbc" "$text" 2>&1) || { echo "$said" >&2 && exit 1; }
    rm "$text"
done
