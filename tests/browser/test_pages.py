"""Opens the pages in Chromium. Usage: test_pages.py PROGRAM. With SCREENSHOTS set to a folder, it saves pictures."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from chromium import Chromium

PROGRAM = os.path.abspath(sys.argv.pop(1))
SOURCE = Path(__file__).resolve().parents[2]
NASTY = "</script><b>\"'&"
CONFIGS = {
    "traffic": {"params": {"viewers": 1, "warmup_s": 20, "duration_s": 120, "probes": {"cars": 3}},
                "sweep": {"cars": [100, 200, 400, 800]}, "name": NASTY,
                "variants": ["full", {"name": NASTY, "method": "proxy"}]},
    "crowd": {"params": {"blocks": {}, "duration_s": 100}, "variants": ["full", "update_rate"],
              "timing": {"pairs": 13, "threads": [1, 2]}},
    "market": {"params": {"duration_s": 26}, "variants": ["full", "prices", "distance", "frustum_fill"]},
    "interest": {"params": {"duration_s": 2, "querier_speed": 30}, "sweep": {"objects": [500, 1000, 2000, 4000]}},
    "visibility": {"params": {"objects": 500, "world_size": 200, "duration_s": 5}},
    "bots": {"params": {"bots": 300, "duration_s": 200}},
    "allocation": {"params": {"problem": str(SOURCE / "configs/problems/guards.json")}},
}
LABELS_OUT_OF_PLACE = """[...document.querySelectorAll('.charts svg')].flatMap(svg => {
  const outer = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('text')].map(text => [text.textContent, text.getBoundingClientRect()]);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top + 2 < b.bottom && b.top + 2 < a.bottom;
  return labels.filter(([, box], i) => box.left < outer.left || box.right > outer.right ||
                                       labels.slice(0, i).some(([, other]) => meet(box, other))).map(([text]) => text);
})"""
PLAY = """new Promise(done => {
  const picture = () => document.querySelector('.screens canvas').toDataURL();
  const slider = document.querySelector('.controls input');
  const rewind = () => {
    slider.value = 0;
    slider.dispatchEvent(new Event('input'));
  };
  // After a failed check the replay opens at the time when the two sides part.
  rewind();
  const first = picture();
  document.querySelector('.controls button').click();
  const wait = () => {
    if (slider.valueAsNumber < 2) return requestAnimationFrame(wait);
    document.querySelector('.controls button').click();
    const played = picture();
    rewind();
    done([played !== first, picture() === first]);
  };
  wait();
})"""


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.browser = Chromium()
        cls.addClassCleanup(cls.browser.close)

    def lodbench(self, *arguments):
        done = subprocess.run([PROGRAM, *arguments], cwd=self.folder, capture_output=True, text=True)
        self.assertIn(done.returncode, (0, 1, 3), done.stderr)

    def run_config(self, name, config, command="run"):
        (self.folder / f"{name}.json").write_text(json.dumps({"replicates": 4, "timing": {"pairs": 13}, **config}))
        self.lodbench(command, f"{name}.json", "--out", name, "--revision", NASTY)
        return self.folder / name / "report.html"

    def check(self, page):
        for width, scheme in ((360, "dark"), (1300, "light"), (1300, "dark"), (360, "light")):
            self.browser.open(page, width, scheme)
            if "SCREENSHOTS" in os.environ:
                picture = Path(os.environ["SCREENSHOTS"], f"{page.parent.name}-{width}-{scheme}.png")
                picture.write_bytes(self.browser.screenshot())
            self.browser.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
            self.assertEqual(self.browser.evaluate(LABELS_OUT_OF_PLACE), [])
            self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), width)
            self.assertEqual(self.browser.evaluate("document.querySelectorAll('b').length"), 0)
            self.assertIn(NASTY, self.browser.evaluate("document.body.innerText"))
            said = self.browser.seen("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")
            self.assertEqual(said, [])
            urls = [sent["request"]["url"] for sent in self.browser.seen("Network.requestWillBeSent")]
            self.assertEqual([url for url in urls if not url.startswith("data:")], [page.as_uri()])

    def test_every_scenario_has_a_clean_page_whose_replay_plays_and_scrubs(self):
        for scenario, config in CONFIGS.items():
            with self.subTest(scenario):
                self.check(self.run_config(scenario, {"scenario": scenario, **config}))
                if scenario not in ("allocation", "interest"):
                    self.assertEqual(self.browser.evaluate(PLAY), [True, True])
                    self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])

    def test_a_search_shows_its_frontier(self):
        config = {"scenario": "traffic", "params": {"cars": 100, "duration_s": 100},
                  "gates": [{"type": "equivalent", "metric": "road_time_mean_s", "rel": 0.1}],
                  "tune": {"search": {"reaction_time_s": [0, 0.4, 0.7, 1, 2.5]}, "cost": "events"}}
        self.check(self.run_config("tune", config, "tune"))
        self.assertIn("frontier", self.browser.evaluate("document.querySelector('.charts').textContent"))

    def test_a_hunt_shows_where_the_proxy_held_and_a_map_of_its_find(self):
        config = {"scenario": "traffic", "params": {"city_size": 3, "density": 0.2, "warmup_s": 20, "duration_s": 100},
                  "replicates": 8, "variants": ["full", "no_queues"],
                  "gates": [{"type": "equivalent", "metric": "mean(road_s)", "rel": 0.05}],
                  "hunt": {"ranges": {"density": [0.05, 0.5], "loops": [0, 0.5, 1]}}}
        self.check(self.run_config("hunt", config, "hunt"))
        for title in ("Where it held", "Where it differs"):
            self.assertIn(title, self.browser.evaluate("document.body.textContent"))

    def test_a_history_shows_its_step(self):
        first = json.loads((SOURCE / "tests/formats/1/history.jsonl").read_text())
        with open(self.folder / "history.jsonl", "w") as history:
            for day in range(1, 29):
                first["experiments"][0]["variants"][0]["time_s"] = [(1 if day < 17 else 1.2) + day * 7 % 5 / 100]
                print(json.dumps({**first, "time": f"2030-01-{day:02}", "revision": f"{NASTY}{day}"}), file=history)
        self.lodbench("history", "report", "history.jsonl", "--out", "history")
        self.check(self.folder / "history" / "history.html")
        self.assertIn(f"{NASTY}16..{NASTY}17", self.browser.evaluate("document.body.innerText"))


if __name__ == "__main__":
    unittest.main()
