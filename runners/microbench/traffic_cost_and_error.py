"""Draws the result of configs/nightly/traffic_cost_and_error.json as one SVG, and prints it as a table.

Each method is a point: its processor time for a simulated second, and how far its mean road time is from that of the
first variant on the same seeds. A bar shows the 95% interval of that distance.
"""

import argparse
import json
import math
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Any

METRIC = "road_time_mean_s"
MARGIN_PERCENT = 0.5
# Smaller errors are drawn on the axis, which is logarithmic.
LEAST_PERCENT, MOST_PERCENT = 0.01, 50
# Student's t for 95%, by the number of seeds. More seeds take the last.
STUDENT_T = {2: 12.706, 3: 4.303, 4: 3.182, 5: 2.776, 6: 2.571, 7: 2.447, 8: 2.365, 9: 2.306, 10: 2.262}
COLORS = {"full": "#777777", "paper_proxy": "#d55e00", "proxy": "#0072b2", "sweep": "#009e73"}
WIDTH, HEIGHT = 460, 360
LEFT, RIGHT, TOP, BOTTOM = 60, 30, 30, 45
LETTER_WIDTH = 8


@dataclass
class Point:
    name: str
    method: str
    cost_us: float
    speed_up: float
    error_percent: float
    half_width_percent: float


def points_of(experiment: dict[str, Any]) -> list[Point]:
    reference = experiment["variants"][0]
    per_percent = statistics.fmean(reference["metrics"][METRIC]) / 100
    points = []
    for variant in experiment["variants"][1:]:
        errors = [(own - full) / per_percent
                  for own, full in zip(variant["metrics"][METRIC], reference["metrics"][METRIC])]
        half_width = STUDENT_T[min(len(errors), max(STUDENT_T))] * statistics.stdev(errors) / math.sqrt(len(errors))
        points.append(Point(variant["name"], variant["method"],
                            1e6 * statistics.median(variant["cpu_s"]) / experiment["slice_s"],
                            statistics.median(full / own for full, own in zip(reference["cpu_s"], variant["cpu_s"])),
                            statistics.fmean(errors), half_width))
    return points


def text(x: float, y: float, words: str, anchor: str = "middle", more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"{more}>{words}</text>'


def draw_panel(title: str, points: list[Point], least_us: float, most_us: float) -> list[str]:
    def across(cost_us: float) -> float:
        return round(LEFT + (WIDTH - LEFT - RIGHT) * math.log(cost_us / least_us, most_us / least_us), 1)

    def up(percent: float) -> float:
        share = math.log(max(percent / LEAST_PERCENT, 1), MOST_PERCENT / LEAST_PERCENT)
        return round(HEIGHT - BOTTOM - (HEIGHT - BOTTOM - TOP) * min(share, 1), 1)

    middle = (LEFT + WIDTH - RIGHT) / 2
    parts = [text(middle, TOP - 10, title, more=' font-weight="bold"'),
             text(middle, HEIGHT - 10, "CPU time for a simulated second, in µs"),
             text(-HEIGHT / 2, 16, "Error of the mean road time", more=' transform="rotate(-90)"')]
    for cost_us in (digit * 10 ** power for power in range(6) for digit in (1, 3)):
        if least_us <= cost_us <= most_us:
            parts += [f'<path d="M{across(cost_us)} {TOP}V{up(0)}" stroke="#ddd"/>',
                      text(across(cost_us), up(0) + 16, f"{cost_us:,}")]
    for percent in (0.01, 0.1, 1, 10):
        parts += [f'<path d="M{LEFT} {up(percent)}H{WIDTH - RIGHT}" stroke="#ddd"/>',
                  text(LEFT - 6, up(percent) + 4, f"{percent:g}%", "end")]
    parts += [f'<path d="M{LEFT} {up(MARGIN_PERCENT)}H{WIDTH - RIGHT}" stroke="black" stroke-dasharray="4 3"/>',
              text(LEFT + 4, up(MARGIN_PERCENT) - 4, "margin", "start")]
    steps = " ".join(f"{across(one.cost_us)},{up(abs(one.error_percent))}" for one in points if one.method == "full")
    parts.append(f'<polyline points="{steps}" fill="none" stroke="{COLORS["full"]}"/>')
    for one in points:
        x, size, color = across(one.cost_us), abs(one.error_percent), COLORS[one.method]
        label = f"{one.name[5:]} s" if one.method == "full" else one.name
        is_crowded = any(0 < across(other.cost_us) - x < LETTER_WIDTH * len(label)
                         and abs(up(abs(other.error_percent)) - up(size)) < 12 for other in points)
        label_x, anchor = (x - 6, "end") if is_crowded else (x + 6, "start")
        parts += [f'<path d="M{x} {up(size - one.half_width_percent)}V{up(size + one.half_width_percent)}" '
                  f'stroke="{color}" stroke-width="2"/><circle cx="{x}" cy="{up(size)}" r="4" fill="{color}"/>',
                  text(label_x, up(size) + (4 if is_crowded else -6), label, anchor, f' fill="{color}"')]
    return parts


def draw_chart(panels: dict[str, list[Point]]) -> str:
    costs_us = [one.cost_us for points in panels.values() for one in points]
    width = WIDTH * len(panels)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {HEIGHT}" font-family="sans-serif" '
             'font-size="13">', f'<rect width="{width}" height="{HEIGHT}" fill="white"/>']
    for index, (title, points) in enumerate(panels.items()):
        parts += [f'<g transform="translate({index * WIDTH} 0)">',
                  "".join(draw_panel(title, points, min(costs_us) / 1.4, max(costs_us) * 1.4)), "</g>"]
    return "\n".join([*parts, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("result", type=Path, help="the run's result.json")
    parser.add_argument("chart", type=Path, help="the SVG to write")
    settings = parser.parse_args()
    panels = {f"Density {experiment['point']['density']}": points_of(experiment)
              for experiment in json.loads(settings.result.read_text())["experiments"]
              if experiment["name"] == "traffic_cost_and_error" and experiment["variants"][0].get("cpu_s")}
    if not panels:
        parser.error(f"{settings.result} holds no timed run of traffic_cost_and_error")
    settings.chart.write_text(draw_chart(panels), encoding="utf-8")
    for title, points in panels.items():
        print(title)
        for one in points:
            print(f"  {one.name:12} {one.cost_us:8.1f} µs {one.speed_up:6.1f} times as fast "
                  f"{one.error_percent:+7.2f}% ± {one.half_width_percent:.2f}")


if __name__ == "__main__":
    main()
