#!/usr/bin/env bash
# Checks that each valid public test file is read and each other one refused cleanly.
# Usage: .ci/formats.sh ROUTE_BINARY [FORMATS_FOLDER]
set -euo pipefail
route=$1
formats=${2:-../shared/formats}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
checked=0 failed=0

# check FILE EXIT_CODE
check() {
    local file=$1 expected=$2 code=0 fault=
    "$route" info --map "$file" >"$scratch/out" 2>"$scratch/err" || code=$?
    if [[ ! -f $file ]]; then
        fault="it is missing"
    elif ((code != expected)); then
        fault="exit $code, not $expected"
    elif ((code != 0)) && [[ -s $scratch/out ]]; then
        fault="it is refused with output on stdout"
    elif ((code != 0)) && ! grep -qF "$file" "$scratch/err"; then
        fault="the message does not name it"
    fi
    checked=$((checked + 1))
    if [[ -n $fault ]]; then
        failed=$((failed + 1))
        echo "FAIL $file: $fault: $(head -c 300 "$scratch/err")"
    fi
}

for file in "$formats"/osm-xml/*/data.os*; do
    # A change file is valid, but no map.
    if [[ $file != *.osc ]] && grep -qsx valid "${file%/*}/result"; then
        check "$file" 0
    else
        check "$file" 1
    fi
done
for file in "$formats"/*.osm*; do check "$file" 0; done
for file in "$formats"/*.osh*; do check "$file" 1; done

echo "formats: $((checked - failed)) of $checked as expected"
((failed == 0))
