#!/usr/bin/env bash
# Builds the wheel, installs it, and runs its tests, the manual's examples and the notebook.
set -euo pipefail
cd "$(dirname "$0")/../.."
project=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The build shares the release binary's directory, so only the binding is new.
"$PYTHON" -m pip install -q maturin
"$PYTHON" -m maturin build -q --release --locked --out "$scratch" &
building=$!
"$PYTHON" -m pip install -q --no-compile geopandas 'dask[array,dataframe,distributed]' pytest nbclient ipykernel pandas-stubs
wait "$building"
wheel=$(echo "$scratch"/route_router-*-abi3-*.whl)
"$PYTHON" -m pip install -q --force-reinstall --no-deps "$wheel"

cd "$scratch"
ends=(--from 60.1675,24.9380 --to 60.1755,24.9500)
cmp <("$(dirname "$PYTHON")/route" "${ends[@]}") <("$1" "${ends[@]}")
"$PYTHON" -m mypy.stubtest --ignore-missing-stub route_router._core
"$PYTHON" -m pytest -q -p no:cacheprovider "$project/python/tests"
cd "$project"
"$PYTHON" -m mypy --cache-dir "$scratch/mypy" python/route_router python/tests
"$PYTHON" -m mypy --cache-dir "$scratch/mypy" bench/python/speed.py
