"""Runs the lodbench commands that the manual shows, and follows its links. Usage: test_docs.py PROGRAM"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = Path(sys.argv.pop(1)).resolve()
SOURCE = Path(__file__).resolve().parents[2]
PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
# The files that the pages suppose the reader to have.
CITY = """{"scenario": "traffic", "replicates": 4, "params": {"cars": 50, "density": 0.2, "duration_s": 100},
           "gates": [{"type": "equivalent", "metric": "road_time_mean_s", "rel": 0.2}]}"""
SAMPLES = "seed,score\n" + "".join(f"{seed},{100 + seed % 3}\n" for seed in range(20))
SIMULATOR = r'{"scenario": "external", "replicates": 2, "gates": [], "params": {"command": ["echo", "{\"x\": 1}"]}}'


def commands_of(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text(), re.S)
    return [line for block in blocks for line in block.splitlines() if re.match(r"(build/)?lodbench ", line)]


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Docs(unittest.TestCase):
    def test_every_command_runs_to_a_verdict(self):
        self.assertGreater(sum(len(commands_of(page)) for page in PAGES), 20)
        for page in PAGES:
            folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
            (folder / "build").symlink_to(PROGRAM.parent)
            (folder / "configs").symlink_to(SOURCE / "configs")
            (folder / "examples").symlink_to(SOURCE / "examples")
            shutil.copy(SOURCE / "tests/traffic/village.osm.pbf", folder / "town.osm.pbf")
            for name, text in {"city.json": CITY, "sim.json": SIMULATOR, "old.csv": SAMPLES, "new.csv": SAMPLES,
                               "samples.csv": SAMPLES}.items():
                (folder / name).write_text(text)
            if any("old/" in command for command in commands_of(page)):
                subprocess.run([sys.executable, SOURCE / "examples/captures/make_up.py"], cwd=folder, check=True)
            if page.name == "simulator.md":
                shutil.copy(SOURCE / "examples/python/bank.py", folder)
                (folder / "bank.json").write_text(re.search(r"```json\n(.*?)```", page.read_text(), re.S)[1])
            printed = ""
            for command in commands_of(page):
                with self.subTest(page=page.name, command=command):
                    done = subprocess.run(command, shell=True, cwd=folder, capture_output=True,
                                          env={**os.environ, "PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"})
                    self.assertIn(done.returncode, (0, 1, 3), done.stderr.decode())
                    printed += done.stdout.decode()
            if page.parent.name == "tutorials":
                for shown in re.findall(r"^(?:pass|fail|values[.]\S+) .*", page.read_text(), re.M):
                    self.assertIn(shown.split()[:5], [line.split()[:5] for line in printed.splitlines()], page.name)

    def test_every_link_and_every_named_file_is_there(self):
        for page in PAGES:
            prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
            for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
                linked = page.parent / target if target else page
                self.assertTrue(linked.exists(), f"{page.name}: {target}")
                self.assertTrue(not anchor or anchor in anchors_of(linked), f"{page.name}: {target}#{anchor}")
            for path in re.findall(r"(?<![\w/.])(?:configs|examples|ci|tests|runners)/[\w/.*-]*\w", page.read_text()):
                self.assertTrue(list(SOURCE.glob(path)), f"{page.name}: {path}")

    def test_every_command_has_help_with_an_example(self):
        def help_of(*command):
            return subprocess.run([PROGRAM, *command, "--help"], capture_output=True, text=True, check=True).stdout

        names = re.findall(r"^  ([a-z]+)  ", help_of(), re.M)
        self.assertGreater(len(names), 12)
        for command in [*names, "history add", "history report"]:
            self.assertIn(f"Example: lodbench {command}", help_of(*command.split()))
            self.assertIn(f"`{command}", (SOURCE / "docs/commands.md").read_text())


if __name__ == "__main__":
    unittest.main()
