"""The teacher: a residual network over the facts that `fivefold teacher` gives about each cell."""

import torch
import torch.nn.functional as F
from torch import Tensor

FACT_BYTES = 16
FACTS = 8 * FACT_BYTES
# The lowest bit of this byte says whether a cell is a move worth considering.
OPTION_BYTE = 13
RULED_OUT = -1e4
HEAD_WIDTH = 64
TRUNK_WIDTH = 128
# Each block's first convolution reaches this far, by turns, so that few blocks span a line.
DILATIONS = (3, 2)


class Teacher:
    """Cells lie channels last throughout. The blocks have no normalising layers, which would slow them."""

    def __init__(self, device: str, blocks: int, width: int) -> None:
        def scattered(*shape: int, spread: float) -> Tensor:
            return torch.randn(*shape, device=device) * spread

        self.is_on_gpu = device == "cuda"
        self.floats = torch.bfloat16 if self.is_on_gpu else torch.float32
        self.blocks, self.width = blocks, width
        convolutions = scattered(2 * blocks, width, 9 * width, spread=(2 / (9 * width)) ** 0.5)
        # Each block starts by adding little.
        convolutions[1::2] *= 0.15
        # Stacks of matrices, which Muon trains.
        self.matrices = {
            "stem": scattered(1, width, 9 * FACTS, spread=0.1),
            "convolutions": convolutions,
            "board": scattered(2, width, 2 * width, spread=0.005),
            "head": scattered(1, HEAD_WIDTH, width, spread=width**-0.5),
            "trunk": scattered(1, TRUNK_WIDTH, 2 * HEAD_WIDTH, spread=0.1),
        }
        # The rest, which Adam trains.
        self.outputs = {
            "trunk_biases": scattered(TRUNK_WIDTH, spread=0.01),
            "value": scattered(TRUNK_WIDTH, spread=0.02),
            "policy": scattered(HEAD_WIDTH, TRUNK_WIDTH, spread=0.01),
            "policy_biases": scattered(HEAD_WIDTH, spread=0.14),
        }
        for weights in [*self.matrices.values(), *self.outputs.values()]:
            weights.requires_grad_()
        # Running means of what is pooled, by place and canvas, and how fast training moves them.
        self.centres: dict[tuple[str, int], Tensor] = {}
        self.centre_rate = 0.02
        self.no_biases = torch.zeros(width, device=device, dtype=self.floats)
        bits = ((torch.arange(256)[:, None] >> torch.arange(8)) & 1).to(device, self.floats)
        # As one wide number, a byte's eight floats are fetched in one step.
        self.bits = bits.view(torch.complex128).view(256) if self.is_on_gpu else bits

    def __call__(self, facts: Tensor) -> tuple[Tensor, Tensor]:
        """Each cell's logit, and the log-odds of winning. `facts` is by position, row, column and byte."""
        count, side = facts.shape[:2]
        cells = self.bits[facts.int()].view(self.floats).view(count, side, side, FACTS)
        cells = self.convolve(cells, self.matrices["stem"][0].to(self.floats))
        convolutions = self.matrices["convolutions"]
        convolutions = (convolutions - convolutions.mean(2, keepdim=True)).to(self.floats).unbind()
        board_layers = dict(zip((1, self.blocks - 4), self.matrices["board"].to(self.floats).unbind()))
        for block in range(self.blocks):
            inner = self.convolve(cells, convolutions[2 * block], DILATIONS[block % 2])
            cells = self.convolve(inner, convolutions[2 * block + 1], added=cells)
            if block in board_layers:
                board = self.pool(cells, f"block {block}").to(self.floats)
                cells = cells + F.linear(board, board_layers[block])[:, None, None]
        logits, value = self.judge(cells)
        return logits.masked_fill(facts[..., OPTION_BYTE].flatten(1) & 1 == 0, RULED_OUT), value

    def judge(self, cells: Tensor) -> tuple[Tensor, Tensor]:
        cells = F.rms_norm(cells, (self.width,), eps=1e-3)
        head = F.linear(cells, self.matrices["head"][0].to(self.floats)).relu_()
        trunk = F.linear(self.pool(head, "head"), self.matrices["trunk"][0], self.outputs["trunk_biases"])
        trunk = F.leaky_relu(trunk, 0.05)
        vector = F.linear(trunk, self.outputs["policy"], self.outputs["policy_biases"]).to(self.floats)
        logits = (head.flatten(1, 2) * vector[:, None]).sum(2, dtype=torch.float32)
        return logits, trunk @ self.outputs["value"]

    def convolve(self, cells: Tensor, matrix: Tensor, step: int = 1, added: Tensor | None = None) -> Tensor:
        """Over 3x3 cells that lie `step` apart, and then rectified."""
        inputs = cells.permute(0, 3, 1, 2)
        kernel = matrix.view(self.width, 3, 3, -1).permute(0, 3, 1, 2)
        if added is not None:
            added = added.permute(0, 3, 1, 2)
        geometry = ((1, 1), (step, step), (step, step), 1)
        # The fused kernels are faster, but have no way back.
        if torch.is_grad_enabled() or not self.is_on_gpu:
            sums = F.conv2d(inputs, kernel, None, *geometry)
            outputs = (sums if added is None else sums.add_(added)).relu_()
        elif added is None:
            outputs = torch.cudnn_convolution_relu(inputs, kernel, self.no_biases, *geometry)
        else:
            outputs = torch.cudnn_convolution_add_relu(inputs, kernel, added, 1.0, self.no_biases, *geometry)
        return outputs.permute(0, 2, 3, 1)

    def pool(self, cells: Tensor, place: str) -> Tensor:
        """Each channel's sum and its largest, less their usual values, which would drown the rest."""
        flat, key = cells.flatten(1, 2), (place, cells.shape[1])
        pooled = torch.cat([flat.sum(1, dtype=torch.float32) / 75, flat.max(1).values.float() / 2], 1)
        mean = pooled.detach().mean(0)
        centre = self.centres.setdefault(key, mean)
        if torch.is_grad_enabled():
            self.centres[key] = centre.lerp(mean, self.centre_rate)
        return pooled - centre

    def opinions(self, facts: Tensor) -> Tensor:
        """As `fivefold teacher play` reads them."""
        with torch.no_grad():
            logits, value = self(facts)
            return torch.cat([logits, value[:, None]], 1)
