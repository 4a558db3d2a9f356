"""Checks that every crate in the binary may be shipped under a permissive licence."""

import re
import subprocess
import sys

PERMISSIVE = {
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "Zlib",
    "Unicode-3.0",
    "WTFPL",
    "bzip2-1.0.6",
}


def is_permissive(expression: str) -> bool:
    """Whether each part of an SPDX conjunction offers a permissive choice."""
    parts = expression.split(" AND ")
    return all(PERMISSIVE & set(re.findall(r"[\w.-]+", part)) for part in parts)


if __name__ == "__main__":
    command = ["cargo", "tree", "--locked", "--edges=normal", "--prefix=none", "--format={p}|{l}"]
    crates = set(subprocess.check_output(command, text=True).replace(" (*)", "").splitlines())
    refused = sorted(crate for crate in crates if not is_permissive(crate.split("|")[1]))
    print(f"{len(crates)} crates, {len(refused)} without a permissive licence", *refused, sep="\n")
    sys.exit(1 if refused else 0)
