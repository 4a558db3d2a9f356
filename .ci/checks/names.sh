#!/usr/bin/env bash
# Search by name finds Newport's addresses, plain and mistyped, and its index stays small.
set -euo pipefail
"${PYTHON:-python3}" bench/names.py "$1" ../shared/maps/newport.osm.pbf --check
