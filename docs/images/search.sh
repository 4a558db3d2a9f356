#!/usr/bin/env bash
# Redraws the pictures of searches: docs/images/search.sh [PATH_TO_ROUTE]
# Needs rsvg-convert and ImageMagick.
set -euo pipefail
route=$(realpath "$(command -v "${1:-route}")")
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

side_by_side() { # NAME, then a command of route
    for algorithm in dijkstra astar; do
        "$route" "${@:2}" --algorithm $algorithm --format svg | rsvg-convert -o "$scratch/$algorithm.png"
    done
    convert "$scratch"/{dijkstra,astar}.png +append -strip +dither -colors 200 "docs/images/$1.png"
}

side_by_side search --profile foot --optimize distance --from 60.1690,24.9410 --to 60.1745,24.9500
side_by_side maze maze data/mazes/field.txt
side_by_side intersections --map data/intersections/town-40.json --from 23 --to 30
