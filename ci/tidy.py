"""Runs clang-tidy on every file of a build, and remembers by content which ones were clean.

A file may be a batch that includes several sources; see ci/cmake/unity.cmake. Its key covers its compiler flags, the
rules, the tool, and the text of every file that it includes. It holds no path of the checkout, so clones share the
cache.
"""

import functools
import hashlib
import json
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TOOL = "clang-tidy-19"
ROOT = Path(__file__).resolve().parents[1]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "lodbench" / "tidy"
# Clang has no omp.h of its own here, and can read g++'s once an attribute that it lacks is defined away.
# It also takes g++ 12's own std::stable_sort for a use of something deprecated.
EXTRA_FLAGS = ["-Wno-unknown-warning-option", "-D__malloc__(...)=__malloc__", "-Wno-deprecated-declarations"]
# This finds a function that no header declares and that is not private either, also inside a batch.
EXTRA_FLAGS += ["-Wmissing-prototypes"]


def output_of(*command: str, cwd: str | None = None) -> str:
    return subprocess.run(command, cwd=cwd, check=True, capture_output=True, text=True).stdout


@functools.cache
def digest(path: str) -> bytes:
    return hashlib.sha256(Path(path).read_bytes()).digest()


def compiler_command(entry: dict[str, str]) -> list[str]:
    """The entry's compiler and flags, without its source and its output."""
    command = shlex.split(entry["command"])
    return command[:command.index("-o")]


def file_to_check(entry: dict[str, str]) -> str:
    """Clang's path-sensitive analyser enters a batch's sources only if the batch's name holds "UnifiedSource".

    The tests go without it: it spends minutes in GoogleTest's macros, and finds nothing there.
    """
    file = Path(entry["file"])
    if file.parent.name != "batches" or file.name.startswith("lodbench-tests"):
        return str(file)
    return str(shutil.copy(file, file.with_name(f"UnifiedSource-{file.name}")))


def key_of(entry: dict[str, str], version: str) -> str:
    command = [*compiler_command(entry), entry["file"]]
    included = shlex.split(output_of(*command, "-M", cwd=entry["directory"]).replace("\\\n", " "))[1:]
    rules = [folder / ".clang-tidy" for folder in Path(entry["file"]).parents if folder.is_relative_to(ROOT)]
    flags = [word for word in command + EXTRA_FLAGS if not word.startswith("-DLODBENCH_REFERENCE_DIR")]
    key = hashlib.sha256((version + " ".join(flags).replace(str(ROOT), "")).encode())
    for path in included + [str(rule) for rule in rules if rule.exists()]:
        key.update(digest(os.path.join(entry["directory"], path)))
    return key.hexdigest()


def is_clean(entry: dict[str, str], version: str) -> bool:
    stamp = CACHE / key_of(entry, version)
    if stamp.exists():
        return True
    command = compiler_command(entry)
    compiler_headers = output_of(command[0], "-print-file-name=include").strip()
    done = subprocess.run([TOOL, "--quiet", file_to_check(entry), "--", *command[1:], *EXTRA_FLAGS,
                           f"-idirafter{compiler_headers}"], cwd=entry["directory"], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
        return False
    stamp.touch()
    return True


def main(build: str) -> int:
    entries = json.loads((Path(build) / "compile_commands.json").read_text())
    version = output_of(TOOL, "--version")
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda entry: is_clean(entry, version), entries))
    print(f"clang-tidy: {sum(verdicts)} of {len(verdicts)} files are clean")
    return 0 if verdicts and all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
