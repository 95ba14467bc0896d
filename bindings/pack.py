"""Packs a build for Python or for Unity, with the shared libraries that it needs and their notices. It runs on Linux.

Usage: pack.py wheel|unity BUILD_DIR [OUT_DIR] [--windows ZIP]
The result goes to BUILD_DIR/dist by default, and its path is printed. It needs patchelf, and for a wheel `wheel`.
"""

from __future__ import annotations

import argparse
import platform
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import uuid
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
#: Every Linux has these, and a second copy in one process would do harm.
OF_THE_SYSTEM = re.compile(r"(ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+))\.so")
#: Tells Unity to load a library only in the editor and the player of one system.
PLUGIN_SETTINGS = """PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {}
  - first:
      Standalone: {}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""
IMPORT_SETTINGS = {".so": PLUGIN_SETTINGS.format("Linux", "Linux64"),
                   ".dll": PLUGIN_SETTINGS.format("Windows", "Win64")}


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def version() -> str:
    return str(re.findall(r"project\(lodbench VERSION (\S+)", (HERE.parent / "CMakeLists.txt").read_text())[0])


def notice_of(library: Path) -> str:
    """Debian's copyright file of the package that holds the library."""
    if shutil.which("dpkg-query"):
        command = ["dpkg-query", "--search", f"*/{library.resolve().name}"]
        found = subprocess.run(command, capture_output=True, text=True)
        notice = Path("/usr/share/doc", found.stdout.split(":")[0], "copyright")
        if found.returncode == 0 and notice.exists():
            return notice.read_text(encoding="utf-8")
    print(f"No notice was found for {library}; add one before you pass the package on.", file=sys.stderr)
    return "Its notice was not found.\n"


def bundle(binaries: list[Path], folder: Path) -> None:
    """Copies the binaries and their libraries into the folder, where they then find each other."""
    libraries = {name: Path(path) for binary in binaries
                 for name, path in re.findall(r"(\S+) => (.+) \(0x", output_of("ldd", binary))
                 if not OF_THE_SYSTEM.match(name)}
    folder.mkdir(parents=True)
    # With names of their own they cannot be mixed up with other copies, and Unity only takes those that end in .so.
    renamed = {name: name.split(".so")[0] + "-lodbench.so" for name in libraries}
    replacements = [word for pair in renamed.items() for word in ("--replace-needed", *pair)]
    for name, source in {**libraries, **{binary.name: binary for binary in binaries}}.items():
        copy = folder / renamed.get(name, name)
        shutil.copy(source, copy)
        output_of(*(("patchelf", "--set-soname", copy.name) if name in libraries else ("strip",)), copy)
        output_of("patchelf", *replacements, copy)
        output_of("patchelf", "--set-rpath", "$ORIGIN", copy)
    notices = [f"==== {name} ====\n\n{notice_of(path)}\n" for name, path in sorted(libraries.items())]
    (folder / "NOTICES.txt").write_text("".join(notices), encoding="utf-8")


def pack_wheel(build: Path, stage: Path, out: Path) -> Path:
    tag = f"py3-none-linux_{platform.machine()}"
    shutil.copytree(HERE / "python/lodbench", stage / "lodbench", ignore=shutil.ignore_patterns("__pycache__"))
    bundle([build / "lodbench", build / "liblod.so"], stage / "lodbench/native")
    shutil.copy(HERE / "c/include/lodbench/lod.h", stage / "lodbench/native")
    info = stage / f"lodbench-{version()}.dist-info"
    info.mkdir()
    (info / "WHEEL").write_text(f"Wheel-Version: 1.0\nGenerator: lodbench\nRoot-Is-Purelib: false\nTag: {tag}\n")
    (info / "entry_points.txt").write_text("[console_scripts]\nlodbench = lodbench.__main__:main\n")
    (info / "METADATA").write_text(
        f"Metadata-Version: 2.1\nName: lodbench\nVersion: {version()}\n"
        "Summary: Is the cheap simulation still as good as the full one?\nRequires-Python: >=3.9\n"
        "Provides-Extra: lod\nRequires-Dist: numpy>=1.21; extra == 'lod'\nDescription-Content-Type: text/markdown\n\n"
        + (HERE.parent / "docs/python.md").read_text(encoding="utf-8"), encoding="utf-8")
    output_of(sys.executable, "-m", "wheel", "pack", stage, "--dest-dir", out)
    return out / f"lodbench-{version()}-{tag}.whl"


def copy_windows_library(release: Path, folder: Path) -> None:
    folder.mkdir()
    try:
        with zipfile.ZipFile(release) as archive:
            for name in ("lod.dll", "NOTICES.txt"):
                (folder / name).write_bytes(archive.read(f"lodbench-windows-x86_64/{name}"))
    except (OSError, KeyError, zipfile.BadZipFile) as error:
        sys.exit(f"{release}: this is not the archive that `ci/release windows-x86_64` writes: {error}")


def pack_unity(build: Path, stage: Path, out: Path, windows: Path | None) -> Path:
    shutil.copytree(HERE / "unity/com.lodbench.lod", stage / "package")
    bundle([build / "liblod.so"], stage / f"package/Runtime/Plugins/linux-{platform.machine()}")
    if windows:
        copy_windows_library(windows, stage / "package/Runtime/Plugins/windows-x86_64")
    # Unity ignores an asset of a packed package that has no .meta file. An id that follows from the path never changes.
    for asset in list((stage / "package").rglob("*")):
        path = asset.relative_to(stage).as_posix()
        if "~" not in path:
            guid = uuid.uuid5(uuid.NAMESPACE_URL, f"com.lodbench.lod/{path}").hex
            kind = "folderAsset: yes\n" if asset.is_dir() else IMPORT_SETTINGS.get(asset.suffix, "")
            Path(f"{asset}.meta").write_text(f"fileFormatVersion: 2\nguid: {guid}\n{kind}")
    archive = out / f"com.lodbench.lod-{version()}.tgz"
    with tarfile.open(archive, "w:gz") as file:
        file.add(stage / "package", "package")
    return archive


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=("wheel", "unity"))
    parser.add_argument("build", type=Path)
    parser.add_argument("out", type=Path, nargs="?")
    parser.add_argument("--windows", type=Path, metavar="ZIP",
                        help="for Unity: a release's archive for Windows, whose lod.dll is packed too")
    given = parser.parse_args()
    if given.windows and given.kind == "wheel":
        parser.error("the wheel is only for Linux")
    for name in ("liblod.so", "lodbench")[:2 if given.kind == "wheel" else 1]:
        if not (given.build / name).is_file():
            parser.error(f"{given.build / name} is missing; run ci/build first")
    if not shutil.which("patchelf"):
        parser.error("patchelf is missing; run ci/setup package")
    out = given.out or given.build / "dist"
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as stage:
        places = given.build.resolve(), Path(stage), out
        print(pack_wheel(*places) if given.kind == "wheel" else pack_unity(*places, given.windows))


if __name__ == "__main__":
    main()
