"""Runs and hunts with records and a cache, on awkward names, killed, and on a full disk. Usage: SCRIPT PROGRAM"""

import json
import re
import resource
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path
from xml.dom import minidom

from simulator import TIME, ZONE, ZONES

PROGRAM = Path(sys.argv.pop(1)).resolve()
RAIN = "<u>r'a$(touch pwned)in</u>|*x*"
CONFIG = {
    "name": "n<img src=x>|`a`", "scenario": "external", "replicates": 12, "timing": {"pairs": 0},
    "params": {"command": [sys.executable, "-BS", str(Path(__file__).resolve().with_name("simulator.py")),
                           "{seeds}", "{cheap}", "{weather}", "{out}"],
               "values": {"weather": "dry"}, "records": {"t<r>": {"file": "{out}/{seed}.csv"}}},
    "variants": [{"name": "full", "params": {"values": {"cheap": 0}}},
                 {"name": "che<a>p", "params": {"values": {"cheap": 1}}}],
    "gates": [{"type": "equivalent", "metric": f"mean({TIME})", "rel": 0.05, **by}
              for by in ({}, {"by": ZONE}, {"by": "vehicle"})],
    "hunt": {"ranges": {"values.weather": ["dry", RAIN]}}}
RUN = ["run", "config.json", "--allow-commands", "--set", f"values.weather={RAIN}"]
HUNT = ["hunt", "config.json", "--allow-commands", "--trials", "400"]


class RoughUse(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "config.json").write_text(json.dumps(CONFIG))

    def call(self, *arguments, **options):
        return subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True, **options)

    def read(self, path):
        return (self.folder / path).read_text()

    def expect_only_text(self, done):
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertNotIn("\x1b", done.stdout + done.stderr)
        for page in [self.folder / "out/report.html", *(self.folder / "out/charts").iterdir()]:
            self.assertNotRegex(page.read_text(), "<script>alert|<img src=x|<i>zone|<u>r|<b>car|che<a>", page.name)
        self.assertIn("&#60;script&#62;alert", self.read("out/report.html"))
        prose = re.sub(r"```.*?```", "", self.read("out/summary.md"), flags=re.S)
        self.assertNotRegex(prose, r"(?<!\\)(<script|<img|<i>|<u>|<b>|`x`|\[e\]|\*d\*)")
        failures = minidom.parse(str(self.folder / "out/junit.xml")).getElementsByTagName("failure")
        self.assertIn(ZONES[0], "".join(failure.firstChild.data for failure in failures))
        self.assertNotRegex(self.read("out/samples.csv"), '(^|[\n,])"?[=@]')
        commands = set(re.findall(r"repeat: (.*)", done.stdout))
        self.assertTrue(commands)
        for command in commands:
            again = subprocess.run(command, shell=True, cwd=self.folder, capture_output=True, text=True)
            self.assertIn(again.returncode, (0, 1), again.stderr)
        self.assertFalse(list(self.folder.rglob("pwned")))

    def test_names_stay_text_in_the_reports_of_a_run(self):
        self.expect_only_text(self.call(*RUN, "--out", "out"))

    def test_names_stay_text_in_the_reports_of_a_hunt(self):
        self.expect_only_text(self.call(*HUNT, "--out", "out"))
        self.assertEqual(json.loads(self.read("out/found.json"))["params"]["values"]["weather"], RAIN)

    def kill_after_progress(self, arguments):
        def entries():
            return len(list(self.folder.glob("cache/*")))

        before = entries()
        with subprocess.Popen([PROGRAM, *arguments], cwd=self.folder, stdout=subprocess.DEVNULL,
                              stderr=subprocess.DEVNULL) as process:
            while entries() <= before and process.poll() is None:
                time.sleep(0.001)
            process.kill()

    def test_kills_and_a_full_disk_change_no_later_result(self):
        for command in (RUN, HUNT):
            with self.subTest(command[0]):
                self.setUp()
                self.assertEqual(self.call(*command, "--out", "plain").returncode, 1)
                rough = [*command, "--cache", "cache", "--out", "out"]
                for _ in range(3):
                    self.kill_after_progress(rough)
                # A hunt in which no world could be run exits with 2.
                # The first size stops the simulator's own table, and the second only lodbench's larger files.
                for size in (2000, 12000):
                    full = self.call(*rough, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
                    self.assertIn(full.returncode, (2, 4), full.stderr)
                    self.assertNotIn("choose another --out", full.stderr)
                self.assertEqual(self.call(*rough).returncode, 1)
                self.assertEqual(self.read("out/samples.csv"), self.read("plain/samples.csv"))


if __name__ == "__main__":
    unittest.main()
