#!/usr/bin/env python3
"""Measures the processor time and peak memory of opening a large tree, as SGF and as .lib."""

import argparse
import os
import random
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import TextIO

POINTS = [column + row for column in "abcdefghijklmno" for row in "abcdefghijklmno"]
COMMENT = "C[Black keeps the initiative here, and white must defend on the diagonal.]"
# One real opening tree has a comment on every 36th move. A solver's tree labels every move.
STYLES = {"few comments": (1 / 36, False), "all labelled": (1 / 36, True), "all commented": (1.0, False)}


def write_branches(out: TextIO, nodes: int, line: list[str], style: str, chance: random.Random) -> None:
    """Writes this many nodes below the end of `line`, in up to four branches of about equal size."""
    comment_share, has_labels = STYLES[style]
    count = min(nodes, chance.randint(1, 4))
    points = [point for point in chance.sample(POINTS, count + len(line)) if point not in line][:count]
    if has_labels and points:
        out.write("LB" + "".join(f"[{point}:W{len(line)}]" for point in points))
    for index, point in enumerate(points):
        comment = COMMENT if chance.random() < comment_share else ""
        out.write(f"(;{'BW'[len(line) % 2]}[{point}]{comment}")
        write_branches(out, (nodes + index) // count - 1, [*line, point], style, chance)
        out.write(")")


def measure(fivefold: str, path: Path) -> tuple[float, float]:
    """Seconds and megabytes for reading the whole file and printing its main line."""
    command = [fivefold, "convert", str(path), "--to", "moves"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{' '.join(command)} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fivefold", help="the fivefold binary")
    parser.add_argument("--nodes", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--runs", type=int, default=3, help="the median of this many is printed")
    arguments = parser.parse_args()
    for style in STYLES:
        for nodes in arguments.nodes:
            with tempfile.TemporaryDirectory() as folder:
                sgf, lib = Path(folder, "tree.sgf"), Path(folder, "tree.lib")
                with sgf.open("w") as out:
                    out.write("(;FF[4]GM[4]SZ[15]RU[4]")
                    write_branches(out, nodes, [], style, random.Random(1))
                    out.write(")")
                subprocess.run([arguments.fivefold, "convert", sgf, "--out", lib], check=True)
                for path in (sgf, lib):
                    runs = [measure(arguments.fivefold, path) for _ in range(arguments.runs)]
                    seconds, megabytes = map(statistics.median, zip(*runs))
                    size = f"{path.suffix} of {path.stat().st_size / 1e6:.1f} MB"
                    print(f"{nodes} nodes, {style}, {size}: {seconds:.2f} s, {megabytes:.0f} MB", flush=True)


if __name__ == "__main__":
    main()
