"""Times lodbench's full model and cheap methods beside SUMO's micro and meso models, on one SUMO scenario.

All times are processor time on one thread. "Whole" is a program's run from start to exit, on the scenario as it is.
"Simulating" leaves out reading and writing: for SUMO it is a run without the configuration's outputs, less one that
only loads, and for lodbench it comes from its timing pass. The programs take turns, and the median round is reported.
"""

import argparse
import json
import resource
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median
from xml.etree import ElementTree

QUIET = ["--xml-validation", "never", "--xml-validation.net", "never", "--xml-validation.routes", "never",
         "--no-step-log", "--no-warnings"]
# Each of SUMO's models, the options that choose it, and the methods that are held against it.
RIVALS = {"micro": (["--step-length", "0.2"], ["full"]),
          "meso": (["--mesosim", "--meso-junction-control"], ["proxy", "queues"])}


def processor_s(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def without_outputs(sumocfg: Path) -> Path:
    tree = ElementTree.parse(sumocfg)
    for parent in list(tree.iter()):
        parent[:] = [option for option in parent if not option.tag.endswith(("-output", "log"))]
    bare = sumocfg.with_name("without_outputs.sumocfg")
    tree.write(bare)
    return bare


def time_sumo(sumocfg: Path, options: list[str], is_slow: bool) -> tuple[float, float]:
    """Whole, and simulating. A slow model is run only once, without outputs, which cost it little."""
    bare = without_outputs(sumocfg)
    begin = next((option.attrib["value"] for option in ElementTree.parse(bare).iter("begin")), "0")
    loading_s = processor_s("sumo", "-c", bare, *QUIET, *options, "--route-steps", 0, "--end", begin)
    bare_s = processor_s("sumo", "-c", bare, *QUIET, *options)
    return bare_s if is_slow else processor_s("sumo", "-c", sumocfg, *QUIET, *options), bare_s - loading_s


def time_lodbench(program: str, sumocfg: Path, method: str) -> tuple[float, float]:
    config = sumocfg.with_name("lodbench.json")
    config.write_text(json.dumps({"scenario": "traffic", "params": {"sumocfg": sumocfg.name}, "variants": [method],
                                  "replicates": 1, "gates": [], "timing": {"pairs": 3}}))
    whole_s = processor_s(program, "trace", config, "--variant", method, "--records", "journeys")
    out = sumocfg.with_name("lodbench-out")
    processor_s(program, "run", config, "--threads", 1, "--no-replay", "--out", out)
    return whole_s, fmean(json.loads((out / "result.json").read_text())["experiments"][0]["variants"][0]["cpu_s"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sumocfg", type=Path, help="its folder is copied, and must hold all of its files")
    parser.add_argument("--lodbench", default="build/lodbench")
    parser.add_argument("--models", nargs="+", choices=RIVALS, default=list(RIVALS))
    parser.add_argument("--rounds", type=int, default=3)
    settings = parser.parse_args()
    if not shutil.which("sumo"):
        sys.exit("This needs sumo on the PATH; ci/setup bench installs it.")

    print(f"{'':42}{'whole':>9}{'simulating':>12}")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(settings.sumocfg.parent, Path(scratch) / "city", copy_function=shutil.copyfile))
        folder.chmod(0o755)
        sumocfg = folder / settings.sumocfg.name
        for model in settings.models:
            options, methods = RIVALS[model]
            rounds = [[time_sumo(sumocfg, options, model == "micro"),
                       *(time_lodbench(settings.lodbench, sumocfg, method) for method in methods)]
                      for _ in range(settings.rounds)]
            (their_whole, their_s), *ours = ([median(column) for column in zip(*times)] for times in zip(*rounds))
            print(f"{model + ', in s':42}{their_whole:9.3f}{their_s:12.3f}")
            for method, (our_whole, our_s) in zip(methods, ours):
                print(f"{method + ', in s':42}{our_whole:9.3f}{our_s:12.3f}")
                print(f"{method + ' is so many times as fast':42}{their_whole / our_whole:9.1f}{their_s / our_s:12.1f}")


if __name__ == "__main__":
    main()
