"""Prints how many fixes route matches in a CPU second, over the faster of OSRM and Valhalla.

usage: $(../shared/tools/install-peers) bench/matching.py BINARY
"""

import json
import subprocess
import sys
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"


def main() -> None:
    truth = [sys.executable, SHARED / "tools" / "truth.py", "match", SHARED / "truth"]
    text = subprocess.check_output([*map(str, truth), "--route", sys.argv[1], "--peers"], text=True)
    figures: dict[str, dict[str, float]] = json.loads(text.splitlines()[-1])
    for every in (1, 15, 60):
        rates = {name: found[f"rate_{every}s"] for name, found in figures.items()}
        each = (f"{n} {f[f'overlap_{every}s']:.1%} at {rates[n]:,.0f}" for n, f in figures.items())
        ratio = rates["route"] / max(rates["osrm"], rates["valhalla"])
        print(f"a fix every {every} s: {', '.join(each)}; {ratio:.1f} times the faster peer")


if __name__ == "__main__":
    main()
