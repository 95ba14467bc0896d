"""What Python and C# repeat of lod.h is still as lod.h has it. installed_wheel runs these."""

import json
import re
import subprocess
import sys
from importlib import metadata
from pathlib import Path

import pytest
from lodbench import library, lod

BINDINGS = Path(__file__).resolve().parents[2] / "bindings"
PACKAGE = BINDINGS / "unity/com.lodbench.lod"


def test_native_cs_is_what_declare_py_writes():
    written = subprocess.run([sys.executable, BINDINGS / "unity/declare.py"], stdout=subprocess.PIPE, check=True).stdout
    assert written.decode() == (PACKAGE / "Runtime/Native.cs").read_text()


@pytest.mark.parametrize("enum, prefix", [
    ("Status", ""), ("Avoidance", ""), ("AgentStatus", "AGENT"), ("LineKind", "LINE"), ("AllocatorKind", "ALLOCATOR"),
    ("Feasibility", ""), ("ObstacleFlags", "OBSTACLE")])
def test_an_enum_of_c_sharp_has_all_the_numbers_of_its_enum_in_c(enum, prefix):
    members = re.search(rf"enum {enum}\b.*?{{(.*?)}}", (PACKAGE / "Runtime/Values.cs").read_text())[1].split(",")
    ours = {f"LOD{prefix}{name.strip().upper()}": int(number or place)
            for place, (name, _, number) in enumerate(member.partition("=") for member in members)
            if name.strip() != "None"}
    header = re.sub(r"/\*.*?\*/|_", "", (BINDINGS / "c/include/lodbench/lod.h").read_text(), flags=re.S)
    assert ours in [{name: int(number) for name, number in re.findall(r"(\w+) = (\d+)", body)}
                    for body in re.findall(r"enum {(.*?)}", header, re.S)]


def test_pythons_words_have_the_numbers_of_their_constants():
    for prefix, words in (("LOD_", library._STATUSES), ("LOD_AGENT_", lod._AGENT_STATUSES)):
        assert [library.CONSTANTS[prefix + word.upper()] for word in words] == list(range(len(words)))


def test_the_unity_package_has_the_version_of_the_project():
    assert json.loads((PACKAGE / "package.json").read_text())["version"] == metadata.version("lodbench")
