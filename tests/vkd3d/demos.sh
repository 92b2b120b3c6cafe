#!/bin/sh
# usage: demos.sh ADAPTER
# Runs vkd3d's demos, unmodified, on the adapter and on an X server of their own.
set -eu

adapter=$1
missing=$(dirname "$0")/missing.sh
command -v Xvfb >/dev/null || exec "$missing" xvfb
command -v vkd3d-triangle >/dev/null || exec "$missing" vkd3d-demos

# Only lavapipe presents to Xvfb, and it draws the same pixels each time.
for manifest in /usr/share/vulkan/icd.d/lvp_icd*.json; do
    [ -f "$manifest" ] || exec "$missing" mesa-vulkan-drivers
    drivers=${drivers:+$drivers:}$manifest
done
export VK_ICD_FILENAMES="$drivers" VK_DRIVER_FILES="$drivers"
unset DXLIFT_VKD3D_FALLBACK

work=$(mktemp -d)
server='' demo='' passed=0 failed=0
trap 'kill $demo $server 2>/dev/null || :; wait; rm -rf "$work"' EXIT
trap 'exit 1' INT TERM

# check DESCRIPTION COMMAND...
check() {
    description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "failed: $description"
    fi
}

# Repeats a command until it succeeds, for a minute or more, or until the demo ends.
eventually() {
    tries=600
    until "$@"; do
        tries=$((tries - 1))
        [ "$tries" -gt 0 ] && kill -0 "${demo:-$server}" 2>/dev/null || return 1
        sleep 0.1
    done
}

# The screen is a file that ends with four bytes per pixel.
size=320
capture() {
    tail -c $((size * size * 4)) "$work/Xvfb_screen0" >"$work/$1"
}

colours() {
    od -An -v -tx4 -w4 "$work/$1" | sort -u | wc -l
}

is_blank() {
    capture blank && [ "$(colours blank)" -eq 1 ]
}

# Both demos shade smoothly, which neither a cleared window nor a wrong shader's flat fill does.
shows_picture() {
    capture "$1" && [ "$(colours "$1")" -gt 100 ]
}

shows_still_picture() {
    shows_picture "$1" && sleep 0.2 && capture again && cmp -s "$work/$1" "$work/again"
}

shows_other_picture() {
    shows_picture next && ! cmp -s "$work/$1" "$work/next"
}

# start DEMO [VARIABLE=VALUE]...
start() {
    program=vkd3d-$1
    shift
    eventually is_blank
    env "$@" "$program" &
    demo=$!
}

stop() {
    kill "$demo" 2>/dev/null || :
    wait "$demo" 2>/dev/null || :
    demo=
}

# Prints any call that dxlift did not serve.
all_served() {
    translations=$(grep -c 'compile served' "$work/$1.log") || return 1
    echo "$1: dxlift served $translations translations"
    ! grep -v '^dxlift-vkd3d: [a-z]* served ' "$work/$1.log"
}

Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "${size}x${size}x24" -fbdir "$work" \
    3>"$work/display" &
server=$!
eventually test -s "$work/display"
DISPLAY=:$(cat "$work/display")
export DISPLAY

start triangle
check "the triangle appears without the adapter" eventually shows_still_picture expected
stop

start triangle LD_PRELOAD="$adapter" DXLIFT_VKD3D_LOG="$work/triangle.log"
check "the triangle appears" eventually shows_still_picture actual
stop
check "the triangle's pixels are the same" cmp "$work/expected" "$work/actual"
check "dxlift serves the triangle" all_served triangle

start gears LD_PRELOAD="$adapter" DXLIFT_VKD3D_LOG="$work/gears.log"
check "the gears appear" eventually shows_picture gears
check "the gears turn" eventually shows_other_picture gears
stop
check "dxlift serves the gears" all_served gears

echo "$passed passed, $failed failed"
[ "$failed" -eq 0 ]
