#!/usr/bin/env bash
# Lints and type-checks all Python, and compares the installed package with its stubs and the binary.
# usage: PYTHON=target/python/bin/python python.sh BINARY, after ./test
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export MYPY_CACHE_DIR=$scratch/mypy

"$PYTHON" -m pip install -q --no-compile ruff==0.17.8 mypy==2.5.0 garmin-fit-sdk osmium pandas-stubs pyvrp==0.14.1
"$PYTHON" -m ruff check --no-cache .
"$PYTHON" -m mypy python/route_router python/tests
for folder in .ci .fuzz bench data; do
  "$PYTHON" -m mypy "$folder"/*.py
done

cd "$scratch"
ends=(--from Rautatientori --to Esplanadi)
"$(dirname "$PYTHON")/route" "${ends[@]}" >python.geojson
"$1" "${ends[@]}" | cmp - python.geojson
"$PYTHON" -m mypy.stubtest --ignore-missing-stub route_router._core
