"""The processes of `fivefold teacher`. Each has a thread that serves its pipes while the GPU works."""

import subprocess
from concurrent.futures import ThreadPoolExecutor

import torch
from torch import Tensor

from network import FACT_BYTES, Teacher

PIPE_BYTES = 1 << 20


class Process:
    def __init__(self, command: list[str], side: int, batch: int, device: str) -> None:
        self.side, self.batch, self.device = side, batch, device
        command = [*command, "--canvas", str(side), "--batch", str(batch)]
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(command, stdin=pipe, stdout=pipe, pipesize=PIPE_BYTES)
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.thread = ThreadPoolExecutor(1)

    def read(self, shape: tuple[int, ...], kind: torch.dtype) -> Tensor:
        tensor = torch.empty(shape, dtype=kind, pin_memory=self.device == "cuda")
        # The pipe is buffered, which its declared type does not say.
        if self.output.readinto(tensor.numpy()) < tensor.nbytes:  # type: ignore[attr-defined]
            raise SystemExit(f"fivefold teacher ended with status {self.process.wait()}")
        return tensor

    def read_positions(self) -> Tensor:
        return self.read((self.batch, self.side, self.side, FACT_BYTES), torch.uint8)

    def close(self) -> None:
        self.thread.shutdown()
        self.input.close()
        self.output.close()
        if self.process.wait():
            raise SystemExit(f"fivefold teacher ended with status {self.process.returncode}")


class Feed(Process):
    """Batches to learn from."""

    def __init__(self, command: list[str], side: int, batch: int, device: str) -> None:
        super().__init__(command, side, batch, device)
        self.coming = self.thread.submit(self.read_batch)

    def read_batch(self) -> tuple[Tensor, Tensor]:
        return self.read_positions(), self.read((self.batch, self.side**2 + 1), torch.float32)

    def take(self) -> tuple[Tensor, Tensor]:
        facts, targets = self.coming.result()
        self.coming = self.thread.submit(self.read_batch)
        return facts.to(self.device, non_blocking=True), targets.to(self.device, non_blocking=True)


class Games(Process):
    """Games that wait for the teacher's opinions."""

    def __init__(self, command: list[str], side: int, batch: int, device: str) -> None:
        super().__init__(command, side, batch, device)
        self.coming = self.thread.submit(self.read_positions)

    def take_turn(self, teacher: Teacher) -> None:
        facts = self.coming.result().to(self.device, non_blocking=True)
        opinions = teacher.opinions(facts).to("cpu", non_blocking=True)
        copied = torch.cuda.current_stream().record_event() if teacher.is_on_gpu else None
        self.coming = self.thread.submit(self.answer, opinions, copied)

    def answer(self, opinions: Tensor, copied: torch.cuda.Event | None) -> Tensor:
        if copied is not None:
            copied.synchronize()
        self.input.write(opinions.numpy().data)
        self.input.flush()
        return self.read_positions()
