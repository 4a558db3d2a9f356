#!/usr/bin/env bash
# Trips against PyVRP, the manual's fleet, and how often a real city has an alternative.
set -euo pipefail
"$PYTHON" -m pip install -q pyvrp==0.14.1
"$PYTHON" "$(dirname "$0")/tours.py" "$1"
