#!/usr/bin/env python3
"""Fuzzes each target until its coverage stops growing, and prints a row for it. Needs Linux.

usage: run.py [TARGET...] [--patience SECONDS] [--hang SECONDS]
"""

import argparse
import os
import re
import subprocess
import sys
import time
from bisect import bisect
from hashlib import sha1
from pathlib import Path

from seeds import MOST_BYTES, SEEDS, literals

HERE = Path(__file__).resolve().parent
LONGEST_WORD = 32
#: Our crates also hold their copies of generic library code, such as sorts, which is not ours to cover.
OURS = re.compile(r"<?route_")
#: No idle thread uses up the patience, and no scratch file waits for a disk.
ENVIRONMENT = os.environ | {"RAYON_NUM_THREADS": "1", "TMPDIR": "/dev/shm"}


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Functions:
    """The functions of a running program, by address."""

    def __init__(self, binary: Path, pid: int) -> None:
        listing = subprocess.check_output(["nm", "-n", "-C", "--defined-only", binary], text=True)
        symbols = re.findall(r"^(\w+) [tT] (.*)", listing, re.MULTILINE)
        base = int(Path(f"/proc/{pid}/maps").read_text().partition("-")[0], 16)
        self.starts = [base + int(start, 16) for start, _ in symbols]
        self.names: list[str] = [name for _, name in symbols]

    def at(self, address: str) -> str:
        return self.names[bisect(self.starts, int(address, 16)) - 1]


def write_dictionary(path: Path) -> None:
    words = (word for word in literals("crates/**/src/**/*.rs") if len(word) <= LONGEST_WORD)
    path.write_text("".join('"{}"\n'.format("".join(f"\\x{byte:02x}" for byte in word)) for word in words))


def fuzz(target: str, dictionary: Path, patience_s: float, hang_s: int) -> bool:
    """Whether it ran to the end with no finding. Processor time counts, so a busy machine ends no run early."""
    corpus, findings = HERE / "corpus" / target, HERE / "artifacts" / target
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    seeds = list(SEEDS[target]())
    for seed in seeds:
        (corpus / sha1(seed).hexdigest()).write_bytes(seed)
    binary = HERE / "target" / "release" / target
    options = [
        f"-dict={dictionary}",
        f"-artifact_prefix={findings}/",
        f"-max_len={max(MOST_BYTES, *map(len, seeds))}",
        f"-timeout={hang_s}",
        "-entropic_scale_per_exec_time=1",
        "-print_pcs=1",
    ]
    log = findings.with_suffix(".log")
    runs, edges, grew_at, now, unfinished = 0, 0, 0.0, 0.0, ""
    with (
        log.open("w") as out,
        log.open(errors="replace") as said,
        subprocess.Popen([binary, corpus, *options], stderr=out, env=ENVIRONMENT) as fuzzer,
    ):
        functions = Functions(binary, fuzzer.pid)
        while fuzzer.poll() is None and now - grew_at < patience_s:
            now = cpu_seconds(fuzzer.pid)
            lines, _, unfinished = (unfinished + said.read()).rpartition("\n")
            reached = map(functions.at, re.findall(r"NEW_PC: (\w+)", lines))
            if "INITED" in lines or any(map(OURS.match, reached)):
                grew_at = now
            for report in re.findall(r"^#(\d+)\s+\w+ +cov: (\d+)", lines, re.MULTILINE):
                runs, edges = map(int, report)
            time.sleep(1)
        is_clean = fuzzer.poll() is None
        fuzzer.kill()
    verdict = "no finding" if is_clean else f"FAILED, see {log}"
    print(
        f"{target}: {edges} edges, the last of ours at {grew_at:.0f} of {now:.0f} s; {runs} runs; {verdict}",
        flush=True,
    )
    return is_clean


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("targets", nargs="*", default=list(SEEDS), metavar="TARGET")
    parser.add_argument("--patience", type=float, default=60, help="processor seconds with no new edge")
    parser.add_argument("--hang", type=int, default=25, help="seconds that one input may take")
    args = parser.parse_args()
    environment = os.environ | {"RUSTC_WRAPPER": str(HERE / "instrument")}
    subprocess.run(["cargo", "build", "--release"], cwd=HERE, env=environment, check=True)
    dictionary = HERE / "target" / "words.dict"
    write_dictionary(dictionary)
    outcomes = [fuzz(target, dictionary, args.patience, args.hang) for target in args.targets]
    return int(not all(outcomes))


if __name__ == "__main__":
    sys.exit(main())
