#!/usr/bin/env bash
# The installed binary, outside the checkout: every profile routes on every map, and GDAL reads the result.
# usage: maps.sh BINARY
set -euo pipefail
route=$(realpath "$1")
maps=$(realpath "$(dirname "$0")/../../shared/maps")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

check() {
  "$route" "$@" -o route.geojson
  ogrinfo -al route.geojson >read.txt
  grep -q 'Feature Count: 3' read.txt
  grep -Eq 'distance_m \(Real\) = [0-9]{4,}' read.txt
  grep -q LINESTRING read.txt
}

check --from 60.1675,24.9380 --to 60.1755,24.9500
while read -r map from to; do
  for profile in car bike foot; do
    check --map "$maps/$map" --profile "$profile" --from "$from" --to "$to"
  done
  echo "$map: car, bike and foot"
done <<'TRIPS'
heidelberg.osm.pbf 49.404,8.676 49.412,8.710
krems.osm.gz 48.402,15.585 48.412,15.615
liechtenstein.osm.pbf 47.066,9.502 47.210,9.523
malta.osm.pbf 35.896,14.508 36.044,14.240
milan.osm.pbf 45.44,9.13 45.51,9.24
newport.osm.pbf 51.588,-2.998 51.580,-2.950
portland.osm.pbf 45.520,-122.680 45.505,-122.640
porto.osm.pbf 41.150,-8.610 41.180,-8.680
TRIPS
