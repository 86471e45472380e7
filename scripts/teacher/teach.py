#!/usr/bin/env python3
"""Trains a teacher from nothing, and has it label games for the engine's network.

It first copies the engine's games, then learns from its own in OUT/games, and last plays the games in
OUT/labels without a search. It needs PyTorch and NumPy, and a GPU to be of use. A run does not resume.
"""

import argparse
import random
import time
from contextlib import ExitStack, closing
from pathlib import Path

import torch

from learning import Learner
from network import Teacher
from pipes import Feed, Games

# When each phase ends, as a share of the run. The rate begins to fall at COOLING.
COPYING, COOLING, LEARNING = 0.09, 0.5, 0.85
RATE = 0.008
WARM_UP_STEPS = 150
OPINIONS = 10
# Positions learnt from for each opinion given, which is about two for each move.
REUSE = 0.21
WINDOWS = {15: 1_000_000, 20: 200_000}
LARGE_CANVAS_SHARE = 0.17
REPORT_SECONDS = 15


def rate_at(progress: float) -> float:
    if progress < COPYING:
        return RATE * min(1.0, 1.5 - progress / COPYING)
    return RATE / 2 * max(0.03, min(1.0, (LEARNING - progress) / (LEARNING - COOLING)))


class Run:
    def __init__(self, options: argparse.Namespace, processes: ExitStack) -> None:
        self.options, self.processes = options, processes
        self.out: Path = options.out.resolve()
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.teacher = Teacher(self.device, options.blocks, options.width)
        self.learner = Learner(self.teacher)
        self.feeds = {15: self.start_feed(15, options.batch), 20: self.start_feed(20, options.batch * 3 // 4)}
        self.losses: list[torch.Tensor] = []
        self.opinion_count = 0
        self.started = self.reported = time.monotonic()

    def start_feed(self, side: int, batch: int) -> Feed:
        folders = [str(self.options.engine_games.resolve()), str(self.out / "games")]
        command = [self.options.fivefold, "teacher", "feed", *folders, "--window", str(WINDOWS[side])]
        command += ["--seed", str(random.getrandbits(32))]
        return self.processes.enter_context(closing(Feed(command, side, batch, self.device)))

    def start_games(self, folder: str, opinions: int, processes: ExitStack) -> list[Games]:
        """Several, so that the GPU has work while the others search."""
        pools, batch = [], self.options.batch
        for side, count in [(15, 2 * batch), (20, batch * 3 // 4), (15, 2 * batch)]:
            command = [self.options.fivefold, "teacher", "play", "--out", str(self.out / folder)]
            command += ["--opinions", str(opinions), "--seed", str(random.getrandbits(32))]
            pools.append(processes.enter_context(closing(Games(command, side, count, self.device))))
        return pools

    def progress(self) -> float:
        return (time.monotonic() - self.started) / (60 * float(self.options.minutes))

    def learn(self) -> None:
        facts, targets = self.feeds[20 if random.random() < LARGE_CANVAS_SHARE else 15].take()
        rate = rate_at(self.progress()) * min(1.0, (self.learner.steps + 1) / WARM_UP_STEPS)
        self.losses.append(self.learner.learn(facts, targets, rate))

    def play_until(self, end: float, folder: str, opinions: int, reuse: float) -> None:
        with ExitStack() as processes:
            pools, steps_owed = self.start_games(folder, opinions, processes), 0.0
            while self.progress() < end:
                for games in pools:
                    games.take_turn(self.teacher)
                    self.opinion_count += games.batch
                    steps_owed += reuse * games.batch / self.options.batch
                    while steps_owed >= 1:
                        self.learn()
                        steps_owed -= 1
                self.report(folder)

    def report(self, phase: str) -> None:
        if time.monotonic() - self.reported < REPORT_SECONDS:
            return
        line = f"{self.progress():.0%} {phase}: {self.learner.steps} steps, {self.opinion_count} opinions"
        if self.losses:
            value, policy = torch.stack(self.losses).mean(0).tolist()
            line += f", value {value:.4f}, policy {policy:.4f}"
        print(line, flush=True)
        self.losses, self.reported = [], time.monotonic()

    def run(self) -> None:
        while self.progress() < COPYING:
            self.learn()
            self.report("copying")
        self.play_until(LEARNING, "games", OPINIONS, REUSE)
        self.play_until(1.0, "labels", opinions=1, reuse=0.0)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("engine_games", type=Path, help="a folder from `fivefold selfplay`")
    parser.add_argument("out", type=Path, help="a folder that does not exist yet")
    parser.add_argument("--minutes", type=float, default=15.5, help="[default: %(default)s]")
    parser.add_argument("--blocks", type=int, default=8, help="at least 6 [default: %(default)s]")
    parser.add_argument("--width", type=int, default=128, help="channels [default: %(default)s]")
    parser.add_argument("--batch", type=int, default=1024, help="positions in a step [default: %(default)s]")
    parser.add_argument("--seed", type=int, default=1, help="[default: %(default)s]")
    parser.add_argument("--fivefold", default="fivefold", help="the toolbox [default: %(default)s]")
    options = parser.parse_args()
    if options.out.exists():
        parser.error(f"{options.out} exists already")
    if not options.minutes > 0 or options.blocks < 6 or options.width < 1 or options.batch < 2:
        parser.error("--minutes and --width must be above 0, --blocks at least 6, and --batch at least 2")
    return options


def main() -> None:
    options = parse_options()
    random.seed(options.seed)
    torch.manual_seed(options.seed)
    # The games need the cores.
    torch.set_num_threads(1)
    torch.backends.cudnn.benchmark = True
    torch.backends.cuda.matmul.allow_tf32 = True
    (options.out / "games").mkdir(parents=True)
    with ExitStack() as processes:
        Run(options, processes).run()


if __name__ == "__main__":
    main()
