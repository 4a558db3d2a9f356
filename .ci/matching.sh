#!/usr/bin/env bash
# Matching against the true paths of real tracks, and its memory on a fleet's file and ten times that.
set -euo pipefail
route=$1
shared=$(dirname "$0")/../../shared
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

peers=$(bash "$shared/tools/install-peers" | tail -n 1)
"$peers" "$shared/tools/truth.py" match "$shared/truth" --route "$route" | tail -n 1 | "$peers" -c '
import json, sys
found = json.load(sys.stdin)["route"]
for every, least in ((1, 0.98), (15, 0.98), (60, 0.96)):
    overlap = found[f"overlap_{every}s"]
    print(f"a fix every {every} s: {overlap:.2%}")
    assert overlap >= least'

"$route" build "$shared/maps/porto.osm.pbf" --profile car -o "$scratch/porto.route"
peak_kb() {
  for copy in $(seq "$1"); do
    gzip -dc "$shared/truth/porto-taxis.csv.gz" | awk -v copy="$copy" 'NR > 1 { print copy "-" $0 } NR == 1 && copy == 1'
  done >"$scratch/taxis.csv"
  /usr/bin/time -f %M -o "$scratch/peak" \
    "$route" match "$scratch/taxis.csv" --map "$scratch/porto.route" -o "$scratch/out.geojson" 2>/dev/null
  echo "$(cat "$scratch/peak") $(grep -c '"status":"\(ok\|broken\)"' "$scratch/out.geojson")"
}
read -r once_kb once < <(peak_kb 1)
read -r tenfold_kb tenfold < <(peak_kb 10)
echo "Porto's taxis: $once traces in $((once_kb / 1024)) MB, and $tenfold in $((tenfold_kb / 1024)) MB"
((once > 4000 && tenfold == 10 * once && once_kb < 200000 && 2 * tenfold_kb < 3 * once_kb))
