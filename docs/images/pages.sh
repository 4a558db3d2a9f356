#!/usr/bin/env bash
# Redraws the pictures of the guides: docs/images/pages.sh PATH_TO_ROUTE [ANDORRA.osm.pbf N42E001.hgt.zip]
# Needs Chromium, Poppler, and Python with Pillow.
set -euo pipefail
route=$(realpath "$1")
cd "$(dirname "$0")/../.."
images=$PWD/docs/images scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

draw() { # NAME, then a command of route
    "$route" "${@:2}" -o "$scratch/page.html"
    chromium --headless --no-sandbox --hide-scrollbars --window-size=1100,760 --virtual-time-budget=5000 \
        --screenshot="$scratch/page.png" "$scratch/page.html" 2>/dev/null
    python3 -c 'import sys; from PIL import Image
Image.open(sys.argv[1]).convert("RGB").quantize(256, Image.Quantize.FASTOCTREE).save(sys.argv[2], optimize=True)' \
        "$scratch/page.png" "$images/$1.png"
}

draw first-route --from "Eerikinkatu 2" --to "Liisankatu 25" --profile bike
draw access nearest --sources osm:addresses --destinations osm:amenity=pharmacy --profile foot
draw matching match data/ride.gpx --profile bike
draw reach isochrone --from Ateneum --minutes 3,6,9 --profile foot

draw plan plan data/orders.csv --vehicles data/vans.csv --date 2026-07-01
chromium --headless --no-sandbox --no-pdf-header-footer --virtual-time-budget=5000 \
    --print-to-pdf="$scratch/plan.pdf" "$scratch/page.html" 2>/dev/null
pdftoppm -png -r 90 -f 2 -singlefile -H 480 "$scratch/plan.pdf" "$images/run-sheet"

# Every depot to every customer.
join -t, -j 9 -o 1.2,1.3,2.3,2.4 <(tail -n +2 data/depots.csv) <(tail -n +2 data/customers.csv) |
    sed '1i from_lat,from_lon,to_lat,to_lon' >"$scratch/trips.csv"
draw loads loads "$scratch/trips.csv" --depart 2026-07-01T08:30 --avoid-area data/street-festival.geojson

if (($# > 1)); then
    cp "$2" "$scratch/andorra.osm.pbf" && cp "$3" "$scratch/N42E001.hgt.zip" && cd "$scratch"
    draw ride loop --map andorra.osm.pbf --elevation N42E001.hgt.zip --from Ordino --km 20 --profile gravel
fi
