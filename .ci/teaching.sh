#!/usr/bin/env bash
# Checks mazes and intersection maps against published answers: .ci/teaching.sh PATH_TO_ROUTE
set -euo pipefail
route=$(realpath "$1")
cd "$(dirname "$0")/.."
shared=../shared
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expect() { # WHAT EXPECTED FOUND
    [[ $2 == "$3" ]] || { echo "$1: expected $2, found $3" >&2; exit 1; }
    echo "ok  $1: $3"
}

data/generate.py "$scratch"
diff -r data/mazes "$scratch/mazes"
diff -r data/intersections "$scratch/intersections"
echo "ok  the fixtures match their generator"

for kind in json pickle; do
    path() { "$route" --map "$shared/udacity/$1.$kind" --from "$2" --to "$3" --format text; }
    expect "map-40.$kind" "[5, 16, 37, 12, 34]" "$(path map-40 5 34)"
    expect "map-40.$kind" "[8, 14, 16, 37, 12, 17, 10, 24]" "$(path map-40 8 24)"
    expect "map-40.$kind" "[5]" "$(path map-40 5 5)"
    expect "map-10.$kind" "exit 3" "$(path map-10 0 8 2>/dev/null || echo "exit $?")"
done

expect dungeon.txt "length: 60" "$("$route" maze "$shared/grids/dungeon.txt" | tail -n 1)"

# Compares with the scenario file itself, not with the copy of it in the output.
matching() {
    "$route" maze "$1" --scenarios "$1.scen" | paste -d '\t' "$1.scen" - | awk -F '[\t,]' '
        NR > 1 && $5 == $10 && $6 == $11 && $7 == $12 && $8 == $13 && $14 != "" {
            matches += ($9 - $14) ^ 2 < 0.001 ^ 2
        }
        END { print matches + 0, "of", NR - 1 }'
}
expect "Berlin scenarios" "930 of 930" "$(matching "$shared/grids/Berlin_0_256.map")"
expect "maze512 scenarios" "8010 of 8010" "$(matching "$shared/grids/maze512-32-9.map")"
