"""Writes town.net.xml beside this script, with SUMO's netconvert.

A high street of two lanes each way has three signals. A back street has an all-way stop, a priority junction and a
roundabout. A lane in the south has a junction where right goes before left, and leads to the hospital.
"""

import re
import subprocess
import tempfile
from pathlib import Path

JUNCTIONS = {
    "a": (0, 0, "traffic_light"), "b": (200, 0, "traffic_light"), "c": (400, 0, "traffic_light"),
    "d": (0, 160, "allway_stop"), "e": (200, 160, "priority"), "f": (200, -140, "right_before_left"),
    "rw": (378, 160, "priority"), "rs": (400, 138, "priority"), "re": (422, 160, "priority"),
    "west": (-200, 0, "dead_end"), "east": (600, 0, "dead_end"), "station": (-150, 160, "dead_end"),
    "north": (200, 300, "dead_end"), "park": (560, 160, "dead_end"), "school": (50, -140, "dead_end"),
    "hospital": (350, -140, "dead_end")}
# Each is a chain of junctions, with its lanes each way, its priority and its limit in km/h.
STREETS = [("west a b c east", 2, 3, 50), ("station d e rw", 1, 2, 50), ("re park", 1, 2, 50), ("a d", 1, 1, 40),
           ("f b e north", 1, 1, 40), ("c rs", 1, 2, 50), ("school f hospital", 1, 1, 30)]
ROUNDABOUT = [("rw", "rs", "384,144"), ("rs", "re", "416,144"), ("re", "rw", "416,176 400,182 384,176")]


def edges() -> str:
    lines = [f'<edge id="{start}-{end}" from="{start}" to="{end}" priority="4" speed="8.3" shape="{bend}"/>'
             for start, end, bend in ROUNDABOUT]
    for chain, lanes, priority, limit_kmh in STREETS:
        names = chain.split()
        for start, end in [*zip(names, names[1:]), *zip(names[1:], names)]:
            lines.append(f'<edge id="{start}-{end}" from="{start}" to="{end}" numLanes="{lanes}" '
                         f'priority="{priority}" speed="{limit_kmh / 3.6:.2f}"/>')
    return "".join(lines) + '<roundabout nodes="rw rs re" edges="rw-rs rs-re re-rw"/>'


def main() -> None:
    nodes = "".join(f'<node id="{name}" x="{x}" y="{y}" type="{kind}"/>' for name, (x, y, kind) in JUNCTIONS.items())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "nodes.xml").write_text(f"<nodes>{nodes}</nodes>")
        (folder / "edges.xml").write_text(f"<edges>{edges()}</edges>")
        subprocess.run(["netconvert", "-X", "never", "-n", "nodes.xml", "-e", "edges.xml", "-o", "net.xml",
                        "--no-turnarounds", "--tls.cycle.time", "60", "--junctions.corner-detail", "0"],
                       cwd=folder, check=True)
        network = re.sub(r"<!--.*?-->\s*", "", (folder / "net.xml").read_text(), flags=re.S)
    Path(__file__).with_name("town.net.xml").write_text(network)


if __name__ == "__main__":
    main()
