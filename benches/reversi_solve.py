#!/usr/bin/env python3
"""Times NBoard engines on the endings of an OBF file. They take turns, so that all meet the same machine."""

import argparse
import re
import shlex
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Solution:
    score: float
    nodes: int
    seconds: float


def solve(command: str, position: str, depth: int) -> Solution:
    """Asks a new process, whose table is empty, and leaves its launch out of the time."""
    board = position.partition(";")[0].replace("X", "*")
    pipe = subprocess.PIPE
    with subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:
        assert engine.stdin and engine.stdout
        engine.stdin.write(f"nboard 2\nset depth {depth}\n")
        engine.stdin.write(f"set game (;GM[Othello]TY[8]TI[0]BO[8 {board}];)\nping 1\n")
        start, nodes = 0.0, 0
        for line in engine.stdout:
            if line.startswith("pong"):
                start = time.perf_counter()
                engine.stdin.write("go\n")
            elif line.startswith("nodestats"):
                nodes = int(line.split()[1])
            elif answer := re.match(r"=== \w+/(-?[\d.]*)", line):
                seconds = time.perf_counter() - start
                engine.stdin.write("quit\n")
                return Solution(float(answer[1] or 0), nodes, seconds)
    raise SystemExit(f"{command} ended without a score")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", type=Path, help="an OBF file")
    parser.add_argument("engines", nargs="+", help="the command of each engine")
    parser.add_argument("--depth", type=int, default=30, help="enough for every engine to solve exactly")
    arguments = parser.parse_args()
    solutions: dict[str, list[Solution]] = {command: [] for command in arguments.engines}
    for number, position in enumerate(arguments.positions.read_text().splitlines(), 1):
        for command, solved in solutions.items():
            found = solve(command, position, arguments.depth)
            solved.append(found)
            figures = f"{found.score:+3.0f} {found.nodes:14,} nodes {found.seconds:7.2f} s"
            print(f"{number:3} {figures}  {command}", flush=True)
    for command, solved in solutions.items():
        nodes = sum(found.nodes for found in solved)
        seconds = sum(found.seconds for found in solved)
        print(f"  total {nodes:14,} nodes {seconds:7.2f} s  {command}")


if __name__ == "__main__":
    main()
