#!/bin/sh
# usage: test_runner.sh RUNNER
# Checks what the runner prints and how it exits.
set -eu

runner=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
unset DXLIFT_RUNNER_ALLOWED_SKIPS DXLIFT_RUNNER_SPIRV_VAL
passed=0
failed=0

# check DESCRIPTION COMMAND...
check() {
    description=$1
    shift
    if "$@"; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAIL: $description; the output was:"
        cut -c 1-200 output
    fi
}

# run STATUS ARGUMENT...
run() {
    expected=$1
    shift
    status=0
    "$runner" "$@" >output 2>&1 || status=$?
    check "'$*' exits with $expected, not $status" [ "$status" = "$expected" ]
}

says() {
    check "the output holds '$1'" grep -qF -e "$1" output
}

line_says() {
    grep -F "failing.shader_test:$1: " output | grep -qF -e "$2"
}

begins_with() {
    [ "$(head -c 4 "$1" | od -An -tx1 | tr -d ' ')" = "$2" ]
}

cat >good.shader_test <<'TEXT'
[grün 𝄞]
shader
    ps_5_0
    dcl_output o0.xyzw
    mov o0, l(1.0, 0.0, 0.5, 1.0)
    ret
draw
probe rt0 = 1 0 0.5 1
TEXT

test_failures_name_their_line() {
    run 1 "$here/failing.shader_test"
    says "0 passed, $(grep -c '^\[' "$here/failing.shader_test") failed, 0 skipped"
    grep -n ' => ' "$here/failing.shader_test" >expectations
    while IFS= read -r line; do
        check "line ${line%%:*} gets '${line#* => }'" line_says "${line%%:*}" "${line#* => }"
    done <expectations
}

# The layer would by itself fall silent after ten equal messages.
test_repeated_validation_messages() {
    sed -n '/^\[the validation layer/,/^dispatch/p' "$here/failing.shader_test" >one
    cat one one one one one one one one one one one one >twelve.shader_test
    run 1 twelve.shader_test
    check "twelve cases get the message" [ "$(grep -c '^FAIL.*validation layer:' output)" = 12 ]
}

test_unusable_files() {
    mkdir -p bad/deeper
    printf '[a]\n%s\n' "\$nothing" >bad/a.shader_test
    printf 'define a\n %s\n[a]\n%s\n' "\$a" "\$a" >bad/b.shader_test
    printf '\n[a\n' >bad/c.shader_test
    printf '[a]\n  buffer u0 = 1\n' >bad/d.shader_test
    printf 'DXBC\0\0\0' >bad/deeper/e.shader_test
    : >bad/f.shader_test
    : >bad/ignored.txt
    run 1 bad absent good.shader_test
    says "bad/a.shader_test:2: '\$nothing' is not the name of an earlier 'define'"
    says "bad/b.shader_test:2: definitions nest too deeply"
    says "bad/c.shader_test:2: a case's name must end with ']'"
    says "bad/d.shader_test:2: a command must start in the first column"
    says "bad/deeper/e.shader_test: this is not UTF-8, UTF-16 or UTF-32 text"
    says "bad/f.shader_test:1: there is no [case]"
    says "absent: No such file"
    says "1 passed, 7 failed, 0 skipped"
}

test_encodings() {
    mkdir saved
    awk '{ printf "%s\r\n", $0 }' good.shader_test >saved/crlf.shader_test
    tr '\n' '\r' <good.shader_test >saved/cr.shader_test
    { printf '\357\273\277' && cat good.shader_test; } >saved/bom.shader_test
    for encoding in UTF-16LE UTF-16BE UTF-32LE UTF-32BE; do
        iconv -f UTF-8 -t $encoding saved/bom.shader_test >saved/$encoding-bom.shader_test
        iconv -f UTF-8 -t $encoding saved/crlf.shader_test >saved/$encoding.shader_test
    done
    # No mark, a first character outside ASCII, and half a unit at the end.
    { printf '\240\0#\0\n\0' && cat saved/UTF-16LE.shader_test && echo; } >odd.shader_test
    run 0 odd.shader_test
    run 0 --verbose saved
    check "all eleven keep the case's name" [ "$(grep -cF ':1: [grün 𝄞]' output)" = 11 ]
}

test_expansion() {
    cat >expand.shader_test <<'TEXT'
define values
	1 2
define fill
  buffer u0 =
    $values
# Shared.
$fill
[a] # One.
  # No part of the shared command.
probe u0 = 1 2
[b]
define values
    3
$fill
TEXT
    printf '%s\n' '[a]' 'buffer u0 =' '    1 2' 'probe u0 = 1 2' \
        '[b]' 'buffer u0 =' '    1 2' 'buffer u0 =' '    3' >expanded
    run 0 --expand --device "none is opened" expand.shader_test
    check "the cases are printed whole" cmp -s expanded output
    run 0 --expand --case b expand.shader_test
    check "one case is printed" [ "$(grep '^\[' output)" = '[b]' ]
    printf '[a]\n%s\n' "\$nothing" >undefined.shader_test
    run 1 --expand undefined.shader_test
    says "undefined.shader_test:2: '\$nothing' is not the name"
}

test_skips() {
    run 0 --list-devices
    check "device 0 is listed" grep -q '^0: .*, Vulkan 1\.' output
    # No device has all of them.
    features=$(sed -n 's/^ *lacks: //p' output)
    first=${features%% *}
    printf '[a]\nrequire %s\n' "$(echo "$features" | tr '\n' ' ')" >skip.shader_test
    run 0 --device 0 skip.shader_test
    says "SKIP skip.shader_test:2: [a]: the device lacks $first"
    says "0 passed, 0 failed, 1 skipped"

    printf '# Explained.\n%s # A reason.\n' "$first" >allowed
    run 0 --device 0 --allowed-skips allowed skip.shader_test
    printf '%s-too # A reason.\n' "$first" >allowed
    run 1 --device 0 --allowed-skips allowed skip.shader_test
    says "lacks $first, which is not among the allowed skips"
    printf '\n%s\n' "$first" >allowed
    run 2 --allowed-skips allowed skip.shader_test
    says "allowed:2: expected 'FEATURE # reason'"
}

test_variants_and_dumps() {
    run 0 --dump new/dumped --variant vulkan1.0 --variant vulkan1.3,variables good.shader_test
    says "1 passed, 0 failed"
    check "a module is dumped" begins_with new/dumped/good.1.*.vulkan1-0.1.pixel.spv 03022307
    check "a picture is dumped" begins_with new/dumped/good.1.*.vulkan1-3-variables.1.rt0.png 89504e47
    run 2 --dump good.shader_test good.shader_test
    says "good.shader_test: Not a directory"

    { cat good.shader_test && echo 'spirv contains "Version: 1.0"'; } >version.shader_test
    run 1 --variant vulkan1.0 --variant vulkan1.2 version.shader_test
    says "(vulkan1.2): no line of the module holds"
}

test_external_validator() {
    printf '#!/bin/sh\necho "$*" %s\nexit 1\n' "\$(od -An -tx1 -N4)" >validator
    chmod +x validator
    run 1 --spirv-val ./validator good.shader_test
    says "./validator rejects the pixel shader: --target-env vulkan1.1 - 03 02 23 07"
    run 1 --spirv-val ./absent good.shader_test
    says "cannot run ./absent"
}

# The validator stands in for a driver that takes the worker down, or never returns.
test_crash_and_hang() {
    printf '[later]\nbuffer u0 = 1\nprobe u0 = 1\n' >later.shader_test
    printf '#!/bin/sh\nkill -KILL %s\n' "\$PPID" >crash
    printf '#!/bin/sh\nwhile kill -0 %s; do sleep 1; done\n' "\$PPID" >hang
    chmod +x crash hang
    run 1 --spirv-val ./crash good.shader_test later.shader_test
    says "good.shader_test:1: [grün 𝄞]: the process crashed"
    says "1 passed, 1 failed"
    run 1 --timeout 2 --spirv-val ./hang good.shader_test later.shader_test
    says "no result after 2 s"
    says "1 passed, 1 failed"
}

test_missing_layer() {
    mkdir no-layers
    for ci in '' true; do
        status=0
        CI=$ci VK_LAYER_PATH=$scratch/no-layers "$runner" good.shader_test >output 2>&1 || status=$?
        says "validation layer (VK_LAYER_KHRONOS_validation) is not installed"
        check "with CI='$ci' the status is $status" [ "$status" = "$([ "$ci" ] && echo 2 || echo 0)" ]
    done
}

test_command_line() {
    run 0 --help
    says "usage: dxlift-runner"
    run 2
    run 2 --variant vulkan9 good.shader_test
    says "vulkan9: neither a target nor a switch"
    run 2 --timeout soon good.shader_test
    run 2 --device "no such device" good.shader_test
    says "no Vulkan device matches 'no such device'"
    run 2 --case absent good.shader_test
    says "there is no case to run"
    run 0 --case grün good.shader_test "$here/failing.shader_test"
}

test_failures_name_their_line
test_repeated_validation_messages
test_unusable_files
test_encodings
test_expansion
test_skips
test_variants_and_dumps
test_external_validator
test_crash_and_hang
test_missing_layer
test_command_line
echo "$passed passed, $failed failed"
[ "$failed" = 0 ]
