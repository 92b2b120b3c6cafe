#!/usr/bin/env bash
# usage: demos.sh NAME DEMO DXLIFT MATCH
# Runs one demo and checks what it makes.
set -euo pipefail
export LC_ALL=C

here=$(cd "$(dirname "$0")" && pwd)
name=$1
demo=$(realpath "$2")
dxlift=$(realpath "$3")
match=$(realpath "$4")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The layer prints to standard output, which is compared whole.
export VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation

# fails_with STATUS TEXT ARGUMENT...
fails_with() {
    local status=0
    "$demo" "${@:3}" 2>message || status=$?
    cat message
    ((status == $1))
    grep -qF "$2" message
}

embed() {
    "$dxlift" asm -o shader.dxbc "$here/../../demos/shaders/terrain.ps.asm"
    "$demo" shader.dxbc shader.spv
    spirv-val --target-env vulkan1.1 shader.spv
    spirv-dis shader.spv | grep 'OpEntryPoint Fragment'

    echo 'These bytes are text, and no compiled shader.' >text
    fails_with 1 'invalid container' text text.spv
    [[ ! -e text.spv ]]
    fails_with 2 'No such file' absent absent.spv
}

histogram() {
    local file
    : >empty
    printf 'three' >short
    head -c 100001 /dev/zero >contended
    head -c 50003 "$dxlift" >varied
    for file in empty short contended varied; do
        od -An -v -tx1 -w1 "$file" | sort | uniq -c | awk '{ print $2, $1 }' >expected
        "$demo" "$file" | diff expected -
    done
    fails_with 1 'No such file' absent
}

scene() {
    "$demo" scene.png 2>shaders | sed 's/^Drawn on .*/Drawn/' | diff <(echo $'Drawn\nscene.png') - ||
        { cat shaders && false; }
    (($(grep -cE 'DXBC -> +[0-9]+ bytes of SPIR-V in +[0-9]+ microseconds' shaders) == 7))
    "$match" scene.png "$here/scene-thumbnail.png"
}

# The left pixel is the first texel times the second tint, and the right one is 1 less the second
# texel. Both shaders are translated as they are and then for what they lack, and the stream output
# once. The second draw finds all four modules, and the third the two of the vertex shader.
d3d11() {
    "$demo" >results 2>device || { cat device && false; }
    grep 'under the validation layer' device
    diff - results <<'END'
warning: the stage before does not write an input, which reads 0
warning: the stage before does not write an input, which reads 0
pixels: 0.5 0.25 0.5 1 1 0 0.5 0
counter: 2
appended: 0.5 1.5
captured: -1 -1 1.25 -1 3 1.25 3 -1 1.25
translations: 5, cache hits: 6
END
}

"$name"
echo '1 passed, 0 failed'
