#!/usr/bin/env bash
# Matching against the true paths of real tracks, its memory on a fleet's file and ten times that,
# the roads that it learns from that fleet, and the files of real devices.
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

"$route" learn "$shared/truth/porto-taxis.csv.gz" --map "$scratch/porto.route" -o "$scratch/porto.traffic"
"$peers" "$shared/tools/truth.py" paths "$shared/truth/porto-trips.csv" "$scratch/porto.route" --route "$route" \
  -- --traffic "$scratch/porto.traffic" --depart-column depart | tail -n 1 | "$peers" -c '
import json, sys
driven = json.load(sys.stdin)["route"]["driven"]
print(f"{driven:.1%} of the trips that were not learnt from lies on our routes")
assert driven >= 0.73'

# The counts of positions in the FIT files are those that fitdecode finds, with the record at which it fails
# on the unterminated one.
while read -r file count; do
  found=$("$route" match "$shared/traces/$file" --format csv 2>/dev/null | tail -n +2 | grep -vc bad_input)
  ((found == count)) || { echo "$file: $found fixes, not $count"; exit 1; }
done <<END
activity.tcx 49
elemnt-unterminated.fit 7226
garmin-edge-500-activity.fit 10677
garmin-fenix-5-run.fit 21
gxmultitrack.kml 26
gxtrack.kml 7
linestring.kml 4
END
