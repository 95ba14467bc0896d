"""action.yml, ci/gitlab.yml and their script, against a release on a local server.

LODBENCH_UNDER_TEST names the program.
"""

import functools
import hashlib
import http.server
import json
import os
import platform
import re
import shlex
import shutil
import subprocess
import threading
from pathlib import Path

import pytest
from services import SOURCE, GitHub, GitLab

PROGRAM = Path(os.environ["LODBENCH_UNDER_TEST"]).resolve()
VERSION = subprocess.run([PROGRAM, "--version"], capture_output=True, text=True, check=True).stdout.split()[1]
LINUX = f"lodbench-linux-{platform.machine()}"
ARCHIVE = f"{LINUX}.tar.gz"


def write_script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def checksum_of(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


class Release:
    """Its files are laid out as ci/package does it. Its programs start the one under test."""

    def __init__(self, root, server):
        path = f"studio/lodbench/releases/download/v{VERSION}"
        self.server, self.url, self.folder = server, f"{server}/{path}", root / path
        for stem, file, kind in ((LINUX, "lodbench", "gztar"), ("lodbench-windows-x86_64", "lodbench.exe", "zip")):
            write_script(root / stem / file, f'exec {shlex.quote(str(PROGRAM))} "$@"')
            shutil.make_archive(self.folder / stem, kind, root, stem)
        shutil.copy(SOURCE / "ci/gate", self.folder / "lodbench-gate")
        self.list_checksums()

    def list_checksums(self):
        (self.folder / "SHA256SUMS").write_text(
            "".join(f"{checksum_of(file)}  {file.name}\n" for file in self.folder.glob("lodbench-*")))


@pytest.fixture
def release(tmp_path):
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield Release(tmp_path / "site", f"http://127.0.0.1:{server.server_port}")
        finally:
            server.shutdown()


@pytest.fixture
def project(tmp_path):
    """A scenario's config, and a simulator's, whose cheap side reads its bias from a file that is not in `inputs`."""
    folder = tmp_path / "project"
    (folder / "gates").mkdir(parents=True)
    (folder / "gates/cells.json").write_text(json.dumps({
        "scenario": "visibility", "replicates": 2, "params": {"world_size": 100, "objects": 20, "duration_s": 1},
        "variants": ["per_cell", "events"], "timing": {"pairs": 2},
        "gates": [{"type": "limit", "metric": "missed", "max": 0}]}))
    (folder / "sim.sh").write_text('echo "{\\"wait_s\\": $((100 + $1 % 5 + $2 * ($(cat bias))))}"\n')
    (folder / "bias").write_text("0")
    (folder / "my sim.json").write_text(json.dumps({
        "scenario": "external", "replicates": 6, "params": {"command": ["sh", "sim.sh", "{seed}", "{is_cheap}"]},
        "variants": [{"name": name, "params": {"values": {"is_cheap": i}}} for i, name in enumerate(["full", "cheap"])],
        "gates": [{"type": "equivalent", "metric": "wait_s", "rel": 0.05}]}))
    return folder


@pytest.fixture
def github(tmp_path, project, release):
    return GitHub(tmp_path, project, release.server)


@pytest.fixture(params=["github", "gitlab"])
def run(request, tmp_path, project, release, github):
    """Runs a job on either service, with the fewest inputs that it needs."""
    if request.param == "github":
        return github.run
    return functools.partial(GitLab(tmp_path, project).run, release=release.url)


SIMULATOR = {"configs": "my sim.json", "args": "--allow-commands --no-timing"}


def result_of(job):
    (report,) = job.artifacts.values()
    assert (report / "report.html").exists()
    return json.loads((report / "result.json").read_text())


def test_a_pass_leaves_a_summary_a_report_and_trials_for_the_next_job(run):
    first, second = run(configs="gates"), run(configs="gates")
    assert (first.code, second.code) == (0, 0), first.log
    assert result_of(first)["verdict"] == "pass" and "missed" in first.summary
    assert "The cache gave 0 trials" in first.log and "The cache gave 4 trials" in second.log
    assert "The cache" not in run(configs="gates", cache="never").log


def test_a_change_that_the_cache_cannot_see_fails_the_job_and_is_reported(run, project):
    assert run(**SIMULATOR).code == 0
    (project / "bias").write_text("20")
    job = run(**SIMULATOR)
    assert job.code == 1 and result_of(job)["verdict"] == "fail" and "wait_s" in job.summary


def test_a_programs_trials_are_cached_on_request_also_after_a_failure(run, project):
    (project / "bias").write_text("20")
    assert run(**SIMULATOR, cache="always", name="mine").code == 1
    assert "The cache gave 12 trials" in run(**SIMULATOR, cache="always", name="mine").log


def test_inputs_stay_text(run, project):
    revision = "$(touch made) `touch made`; * é"
    (project / "gates/cells.json").rename(project / "-$(touch made) *.json")
    job = run(configs="\r\n  -$(touch made) *.json \r\n\nmy sim.json\n",
              args=f"--allow-commands\r\n--no-timing --revision '{revision}'")
    assert job.code == 0, job.log
    assert result_of(job)["context"]["revision"] == revision and len(result_of(job)["experiments"]) == 2
    assert not (job.workspace / "made").exists()


@pytest.mark.parametrize("bias, args, code, verdict", [
    ("0", "", 0, "pass"), ("20", "", 1, "fail"), ("$1 % 2 * 30 - 15", "", 3, "inconclusive"),
    ("$1 % 2 * 30 - 15", "--inconclusive pass", 0, "inconclusive"), ("1 / 0", "", 4, "error"),
    ("0", "--set gates=[]", 0, "none"), ("0", "--shard 0/2", 0, "none"), ("0", "--set gatez=1", 2, "error")])
def test_the_action_gives_the_verdict_and_the_exit_code(github, project, bias, args, code, verdict):
    (project / "sim.sh").write_text((project / "sim.sh").read_text().replace("$(cat bias)", bias))
    job = github.run(configs=SIMULATOR["configs"], args=f"{SIMULATOR['args']} {args}")
    assert (job.code, job.outputs["verdict"]) == (code, verdict), job.log
    assert job.outputs["report"] == ("" if code == 2 else "lodbench-report") and bool(job.artifacts) == (code != 2)
    assert ("::error" in job.log) == (code != 0)
    assert subprocess.run([job.outputs["program"], "--version"], capture_output=True).returncode == 0


def test_an_archive_with_another_checksum_is_never_run(run, release):
    genuine = checksum_of(release.folder / ARCHIVE)
    assert run(**SIMULATOR, sha256=genuine.upper()).code == 0
    write_script(release.folder / LINUX / "lodbench", "touch ran")
    shutil.make_archive(release.folder / LINUX, "gztar", release.folder, LINUX)
    shutil.rmtree(release.folder / LINUX)
    damaged = run(**SIMULATOR)
    release.list_checksums()
    replaced = run(**SIMULATOR, sha256=genuine)
    for job in (damaged, replaced):
        assert job.code == 2 and f"must have {genuine}" in job.log and not (job.workspace / "ran").exists()


@pytest.mark.parametrize("rewrite", [lambda text: text.replace("\n", "\r\n"), lambda text: text.replace("  ", " *"),
                                     str.rstrip, lambda text: "\ufeff" + re.search(f".*{ARCHIVE}\n", text)[0]])
def test_checksums_may_have_been_written_on_windows(github, release, rewrite):
    file = release.folder / "SHA256SUMS"
    file.write_bytes(rewrite(file.read_text()).encode())
    assert github.run(**SIMULATOR).code == 0


@pytest.mark.parametrize("file, text, message", [
    (ARCHIVE, None, f"could not fetch .*/{ARCHIVE}"), ("SHA256SUMS", None, "could not fetch .*/SHA256SUMS"),
    ("SHA256SUMS", "<html>Sign in</html>", f"does not list {ARCHIVE}")])
def test_a_release_that_lacks_something_is_refused_and_leaves_nothing(github, release, file, text, message):
    (release.folder / file).unlink()
    if text:
        (release.folder / file).write_text(text)
    job = github.run(**SIMULATOR)
    assert job.code == 2 and re.search(message, job.log) and not list(github.temporary.iterdir())


def test_a_program_that_is_there_needs_no_release(tmp_path, github, project, release):
    shutil.rmtree(release.folder)
    write_script(project / "tools/own", f'exec {shlex.quote(str(PROGRAM))} "$@"')
    shutil.copy(project / "tools/own", project / "here")
    github.variables["PATH"] += f":{project / 'tools'}"
    for program in (str(PROGRAM), "tools/own", "own", "here"):
        assert github.run(**SIMULATOR, program=program).outputs["verdict"] == "pass"
    job = GitLab(tmp_path, project).run(**SIMULATOR, program="tools/own", script=str(SOURCE / "ci/gate"))
    assert job.code == 0 and result_of(job)["verdict"] == "pass"


def test_a_release_may_be_a_folder_and_a_local_action_must_name_one(github, release):
    github.repository = ""
    assert 'give "release"' in github.run(**SIMULATOR).log
    assert github.run(**SIMULATOR, release=f"{release.folder}/").code == 0


@pytest.mark.parametrize("system, machine, message", [("MINGW64_NT-10.0-20348", "x86_64", "PASS"),
                                                      ("Darwin", "arm64", "no program for Darwin on arm64")])
def test_the_archive_is_that_of_the_runners_system(tmp_path, github, release, system, machine, message):
    (release.folder / ARCHIVE).unlink()
    write_script(tmp_path / "bin/uname", f'if [ "$1" = -s ]; then echo {system}; else echo {machine}; fi')
    github.variables["PATH"] = f"{tmp_path / 'bin'}:{github.variables['PATH']}"
    assert message in github.run(**SIMULATOR).log


@pytest.mark.parametrize("inputs, message", [
    ({"configs": " \n"}, '"configs" is empty'), ({"args": "--revision 'a"}, "a quote that is not closed"),
    ({"args": "--out=x"}, "cannot have --out"), ({"cache": "true"}, "must be auto, always or never"),
    ({"name": "../x"}, "use only letters"), ({"program": "absent"}, "the program absent does not run"),
    ({"program": str(PROGRAM), "sha256": "0"}, "give only one of them")])
def test_a_bad_input_is_refused_by_name(github, inputs, message):
    job = github.run(**{**SIMULATOR, **inputs})
    assert job.code == 2 and re.search(f"^::error title=lodbench::.*{message}", job.log, re.M) and not job.artifacts
