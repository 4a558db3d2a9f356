#!/usr/bin/env bash
# Newport's own addresses as order systems write them, and some that are not on its map.
set -euo pipefail
shared=$(dirname "$0")/../../shared

peers=$(bash "$shared/tools/install-peers" | tail -n 1)
"$peers" "$shared/tools/addresses.py" "$shared/maps/newport.osm.pbf" --route "$1" | tail -n 1 | "$peers" -c '
import json, sys
found = json.load(sys.stdin)
print(found)
assert found["right"] >= 0.97 and found["wrong"] <= 0.003 and found["invented"] <= 0.01'
