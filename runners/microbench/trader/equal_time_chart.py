"""Draws the curves of equal_time.py as an SVG, with logarithmic axes."""

import math
from dataclasses import dataclass

COLORS = ("#0072b2", "#d55e00", "#009e73", "#56b4e9", "#777777")
WIDTH, HEIGHT = 420, 300
LEFT, RIGHT, TOP, BOTTOM = 55, 15, 30, 45
LEGEND = 30


@dataclass
class Panel:
    title: str
    # For each policy: microseconds a frame, and faults.
    curves: dict[str, list[tuple[float, float]]]


class Axis:
    def __init__(self, values: list[float], start: float, end: float) -> None:
        self.low, self.high, self.start, self.end = min(values) / 1.07, max(values) * 1.07, start, end

    def place(self, value: float) -> float:
        share = math.log(value / self.low) / math.log(self.high / self.low)
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self) -> list[float]:
        digits = (1, 2, 5) if self.high > 10 * self.low else (1, 1.5, 2, 3, 4, 5, 7)
        marks = (digit * 10.0 ** power for power in range(-3, 7) for digit in digits)
        return [mark for mark in marks if self.low <= mark <= self.high]


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}"{more}>{words}</text>'


def draw_panel(panel: Panel) -> list[str]:
    points = [point for curve in panel.curves.values() for point in curve]
    across = Axis([x for x, _ in points], LEFT, WIDTH - RIGHT)
    up = Axis([y for _, y in points], HEIGHT - BOTTOM, TOP)
    middle = (across.start + across.end) / 2
    parts = [text(middle, TOP - 10, panel.title, more=' font-weight="bold"'),
             text(middle, HEIGHT - 10, "Measured time of a frame, in µs"),
             text(-(up.start + up.end) / 2, 16, "Faults", more=' transform="rotate(-90)"')]
    for tick in across.ticks():
        parts += [f'<path d="M{across.place(tick)} {up.start}V{up.end}" stroke="#ddd"/>',
                  text(across.place(tick), up.start + 16, f"{tick:g}")]
    for tick in up.ticks():
        parts += [f'<path d="M{across.start} {up.place(tick)}H{across.end}" stroke="#ddd"/>',
                  text(LEFT - 6, round(up.place(tick) + 4, 1), f"{tick:g}", "end")]
    for color, curve in reversed(list(zip(COLORS, panel.curves.values()))):
        places = [(across.place(x), up.place(y)) for x, y in curve]
        line = " ".join(f"{x},{y}" for x, y in places)
        parts.append(f'<polyline points="{line}" fill="none" stroke="{color}" stroke-width="2"/>')
        parts += [f'<circle cx="{x}" cy="{y}" r="3" fill="{color}"/>' for x, y in places]
    return parts


def draw_chart(panels: list[Panel]) -> str:
    width, height = 2 * WIDTH, LEGEND + HEIGHT * math.ceil(len(panels) / 2)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="sans-serif" '
             'font-size="13">', f'<rect width="{width}" height="{height}" fill="white"/>']
    for index, (color, name) in enumerate(zip(COLORS, panels[0].curves)):
        x = LEFT + 150 * index
        parts += [f'<path d="M{x} 16h22" stroke="{color}" stroke-width="3"/>', text(x + 28, 20, name, "start")]
    for index, panel in enumerate(panels):
        parts += [f'<g transform="translate({index % 2 * WIDTH} {LEGEND + index // 2 * HEIGHT})">',
                  "".join(draw_panel(panel)), "</g>"]
    return "\n".join([*parts, "</svg>\n"])
