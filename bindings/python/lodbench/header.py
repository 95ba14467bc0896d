"""The declarations of lod.h. The bindings for Python and C# are both made from these, so neither can fall behind."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple


class Variable(NamedTuple):
    """A field or a parameter. `type` has neither const nor a star."""

    type: str
    name: str
    is_pointer: bool = False


class Header:
    def __init__(self, path: Path) -> None:
        text = re.sub(r"/\*.*?\*/", "", path.read_text(encoding="utf-8"), flags=re.S)
        self.constants = {name: int(value) for name, value in re.findall(r"\b(LOD_\w+) =? ?(\d+)\b", text)}
        self.structs = {
            name: [Variable(kind, field) for kind, fields in re.findall(r"(\w+) ([\w, ]+);", body)
                   for field in fields.split(", ")]
            for name, body in re.findall(r"typedef struct (\w+) \{(.*?)\}", text, re.S)}
        #: Those that return a status.
        self.functions = {
            name: [Variable(kind, parameter, bool(star))
                   for kind, star, parameter in re.findall(r"(\w+)(\*?)\s+(\w+)(?:,|$)", parameters)]
            for name, parameters in re.findall(r"LOD_API lod_status (\w+)\((.*?)\);", text, re.S)}
