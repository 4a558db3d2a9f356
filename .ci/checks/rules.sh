#!/usr/bin/env bash
# No truck route on the real maps goes over a ban or a limit.
set -euo pipefail
"${PYTHON:-python3}" "$(dirname "$0")/rules_trucks.py" "$1" ../shared/maps/*.osm.pbf
