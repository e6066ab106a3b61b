"""Bar charts of odds. Lengths are pixels, at twice the size that a phone shows."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from enum import StrEnum
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from bot.art.bins import Distribution, bins, round_number

if TYPE_CHECKING:
    from bot.art.canvas import Canvas

WIDTH, HEIGHT = 780, 360
LEFT, RIGHT, TOP, FLOOR = 96, 752, 66, 308
GROUND, GRID, FAINT, INK = "#1c1d2b", "#35374b", "#b0b4c8", "#ffffff"
MISS, OVERLAP = "#666b88", "#d3c2d8"


class Tone(StrEnum):
    GREAT = "#ffd84a"
    GOOD = "#3fd48a"
    MIXED = "#ffb066"
    BAD = "#f2616b"
    NEUTRAL = "#8f8cff"


class Target(NamedTuple):
    label: str
    passes: Callable[[int], bool]


class Bar(NamedTuple):
    label: str
    chance: float
    tone: Tone = Tone.NEUTRAL


def totals_chart(distribution: Distribution, target: Target | None = None) -> bytes:
    """The chance of each total. A bar that holds both passes and misses is split between them."""
    bars = bins([distribution])
    heights = _heights(distribution, bars)
    plot = _Plot(bars, max(heights))
    plot.fill(heights, MISS if target else Tone.NEUTRAL)
    if target:
        passing = {total: p for total, p in distribution.items() if target.passes(total)}
        passes = _heights(passing, bars)
        plot.fill(passes, Tone.GOOD)
        sides = [(at, passes[at] > height / 2) for at, height in enumerate(heights) if height]
        edges = [at for (_, was), (at, now) in pairwise(sides) if was != now]
        plot.mark(edges[:2], target.label)
    return plot.canvas.png()


def versus_chart(first: tuple[str, Distribution], second: tuple[str, Distribution]) -> bytes:
    """Two named distributions, one over the other. What they share is pale."""
    bars = bins([first[1], second[1]])
    ours, theirs = _heights(first[1], bars), _heights(second[1], bars)
    plot = _Plot(bars, max(ours + theirs))
    plot.fill(ours, Tone.NEUTRAL)
    plot.fill(theirs, Tone.MIXED)
    plot.fill(list(map(min, ours, theirs)), OVERLAP)
    after = plot.key(first[0], Tone.NEUTRAL, LEFT, 280)
    plot.key(second[0], Tone.MIXED, after + 32, 280)
    return plot.canvas.png()


def outcomes_chart(bars: Sequence[Bar], percent: Callable[[float], str]) -> bytes:
    """A row for each outcome, in the order given. `percent` writes a chance."""
    canvas, left, right = _canvas(28 + 72 * len(bars)), 28, RIGHT
    for row, (label, chance, tone) in enumerate(bars):
        top, figure = 50 + 72 * row, percent(chance)
        room = right - left - canvas.width(figure) - 24
        canvas.write(canvas.shortened(label, room), left, top - 4, INK)
        canvas.write(figure, right, top - 4, INK, align=1)
        canvas.pen.rounded_rectangle((left, top + 6, right, top + 28), 5, GRID)
        if chance:
            end = left + max(4, round(chance * (right - left)))
            canvas.pen.rounded_rectangle((left, top + 6, end, top + 28), 5, tone)
    return canvas.png()


def _canvas(height: int) -> "Canvas":
    from bot.art.canvas import Canvas

    return Canvas(WIDTH, height, GROUND)


def _heights(distribution: Distribution, bars: list[range]) -> list[float]:
    heights, starts = [0.0] * len(bars), [bar.start for bar in bars]
    for total, chance in distribution.items():
        if starts[0] <= total < bars[-1].stop:
            heights[bisect_right(starts, total) - 1] += chance
    return heights


class _Plot:
    """Axes, and the bars that stand on them."""

    def __init__(self, bars: list[range], tallest: float) -> None:
        self.canvas = _canvas(HEIGHT)
        self.pitch = min((RIGHT - LEFT) / len(bars), 150)
        self.left = (LEFT + RIGHT - self.pitch * len(bars)) / 2
        self.scale = (FLOOR - TOP) / tallest
        per_mille = round(tallest * 1000)
        for line in range(0, per_mille + 1, round_number(max(per_mille // 4, 10))):
            y = round(FLOOR - line / 1000 * self.scale)
            self.canvas.pen.line((LEFT, y, RIGHT, y), GRID, 2)
            self.canvas.write(f"{line // 10}%", LEFT - 10, y + 9, FAINT, align=1)
        self._label(bars)

    def _label(self, bars: list[range]) -> None:
        """A bar of one total is named at its middle, and a wider one at its start."""
        labels = [f"{bar.start:.2e}" if abs(bar.start) >= 1e9 else str(bar.start) for bar in bars]
        widest = max(map(self.canvas.width, labels))
        every = round_number(int((widest + 18) // self.pitch) + 1)
        step = bars[1].start - bars[0].start if len(bars) > 1 else 1
        single = bars[0].stop - bars[0].start == 1
        for at in range(-(bars[0].start // step) % every, len(bars), every):
            x = self.left + (at + single / 2) * self.pitch
            self.canvas.pen.line((x, FLOOR, x, FLOOR + 8), MISS, 2)
            self.canvas.write(labels[at], min(x, WIDTH - 4 - widest / 2), FLOOR + 36, INK, 0.5)

    def fill(self, heights: list[float], colour: str) -> None:
        gap = max(1, round(self.pitch * 0.07))
        for at, height in enumerate(heights):
            if height:
                x, top = self.left + at * self.pitch, FLOOR - max(2, round(height * self.scale))
                box = round(x) + gap, top, round(x + self.pitch) - gap - 1, FLOOR
                self.canvas.pen.rectangle(box, colour)

    def mark(self, edges: list[int], label: str) -> None:
        """A line where passing starts or stops, with the target's name above the first."""
        lines = [round(self.left + at * self.pitch) for at in edges]
        for line in lines:
            self.canvas.pen.line((line, 52, line, FLOOR), INK, 3)
        label = self.canvas.shortened(label, 560)
        width = self.canvas.width(label) + 30
        x = lines[0] - width / 2 if lines else LEFT
        self.key(label, Tone.GOOD, max(LEFT, min(x, RIGHT - width)), 560)

    def key(self, label: str, colour: str, x: float, room: int) -> float:
        """Says what a colour stands for, and returns where the words end."""
        label = self.canvas.shortened(label, room)
        self.canvas.pen.rounded_rectangle((round(x), 22, round(x) + 18, 40), 4, colour)
        self.canvas.write(label, x + 30, 40, INK)
        return x + 30 + self.canvas.width(label)
