"""Checks that the licence of every crate in the binary lets it be shipped with MIT code."""

import re
import subprocess
import sys

ACCEPTED = {
    "MIT",
    "Apache-2.0",
    "BSD-2-Clause",
    "BSD-3-Clause",
    "ISC",
    "Zlib",
    "Unicode-3.0",
    "MPL-2.0",  # It covers only the crate's own files, which are used unchanged.
    "ODbL-1.0",  # The data of borders, which the README credits.
    "WTFPL",
    "bzip2-1.0.6",
}


def is_accepted(expression: str) -> bool:
    """Whether each part of an SPDX conjunction offers an accepted choice."""
    parts = expression.split(" AND ")
    return all(ACCEPTED & set(re.findall(r"[\w.-]+", part)) for part in parts)


if __name__ == "__main__":
    command = ["cargo", "tree", "--locked", "--edges=normal", "--prefix=none", "--format={p}|{l}"]
    crates = set(subprocess.check_output(command, text=True).replace(" (*)", "").splitlines())
    refused = sorted(crate for crate in crates if not is_accepted(crate.split("|")[1]))
    print(f"{len(crates)} crates, {len(refused)} without an accepted licence", *refused, sep="\n")
    sys.exit(1 if refused else 0)
