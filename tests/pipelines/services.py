"""Stand-ins for GitHub's and GitLab's runners. They carry out action.yml and ci/gitlab.yml as far as those go.

The scripts run for real. A cache and an upload are copies of folders. What a stand-in does not know is an error.
"""

import os
import re
import shutil
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import yaml

SOURCE = Path(__file__).resolve().parents[2]


@dataclass
class Job:
    """A job has a fresh checkout, `workspace`, and leaves the rest."""

    workspace: Path
    code: int = 0
    log: str = ""
    summary: str = ""
    outputs: dict = field(default_factory=dict)
    artifacts: dict = field(default_factory=dict)


class Service:
    """Keeps its caches from one job to the next. `variables` are in the environment of every job."""

    def __init__(self, folder, project):
        self.folder, self.project = folder, project
        self.caches = {}
        self.temporary = self.fresh()
        self.variables = {"PATH": os.environ["PATH"], "TMPDIR": str(self.temporary)}

    def fresh(self, copy_of=None):
        folder = Path(tempfile.mkdtemp(prefix="a job é ", dir=self.folder))
        return shutil.copytree(copy_of, folder, dirs_exist_ok=True) if copy_of else folder

    def shell(self, job, script, variables):
        done = subprocess.run(["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script], cwd=job.workspace,
                              env={**self.variables, **variables}, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                              encoding="utf-8")
        job.log += done.stdout
        job.code = job.code or done.returncode


def with_defaults(declared, given):
    assert given.keys() <= declared.keys()
    return {name: given[name] if name in given else about["default"] for name, about in declared.items()}


class GitHub(Service):
    def __init__(self, folder, project, server):
        super().__init__(folder, project)
        self.repository = "studio/lodbench"
        self.runs = 0
        self.variables |= {"GITHUB_ACTIONS": "true", "GITHUB_ACTION_PATH": str(SOURCE), "GITHUB_SERVER_URL": server,
                           "RUNNER_TEMP": str(self.temporary)}

    def run(self, **inputs):
        action = yaml.safe_load((SOURCE / "action.yml").read_text())
        job, files = Job(self.fresh(self.project)), self.fresh()
        self.runs += 1
        context = {f"inputs.{name}": value for name, value in with_defaults(action["inputs"], inputs).items()}
        context |= {"github.action_repository": self.repository, "github.job": "gate", "strategy.job-index": "0",
                    "github.run_id": str(self.runs), "github.run_attempt": "1"}

        def value_of(name):
            return context.get(name, "") if name.startswith("steps.") else context[name]

        def filled(values):
            return {key: re.sub(r"\$\{\{ (\S+) }}", lambda found: value_of(found[1]), text)
                    for key, text in values.items()}

        for number, step in enumerate(action["runs"]["steps"]):
            even_after_failure, name, unwanted = re.fullmatch(
                r"\$\{\{ (!cancelled\(\) && )?(\S+) != '(\w*)' }}", step.get("if", "${{ github.job != '' }}")).groups()
            if (job.code != 0 and not even_after_failure) or value_of(name) == unwanted:
                continue
            if "uses" in step:
                outputs = self.use(job, step["uses"], filled(step["with"]))
            else:
                assert "${{" not in step["run"], "an input would become code"
                written = files / str(number)
                written.touch()
                self.shell(job, step["run"], {**filled(step["env"]), "GITHUB_OUTPUT": str(written),
                                              "GITHUB_STEP_SUMMARY": str(files / "summary")})
                outputs = dict(line.split("=", 1) for line in written.read_text().splitlines())
            context |= {f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()}
        job.outputs = filled({name: about["value"] for name, about in action["outputs"].items()})
        job.summary = (files / "summary").read_text() if (files / "summary").exists() else ""
        return job

    def use(self, job, action, given):
        folder = job.workspace / given["path"]
        if action == "actions/cache/restore@v4":
            earlier = [saved for (path, key), saved in self.caches.items()
                       if path == given["path"] and key.startswith(given["restore-keys"])]
            if earlier:
                shutil.copytree(earlier[-1], folder)
            return {"cache-primary-key": given["key"]}
        if action == "actions/cache/save@v4":
            assert given["key"] and (given["path"], given["key"]) not in self.caches, "a saved cache cannot change"
            self.caches[given["path"], given["key"]] = self.fresh(folder)
        else:
            assert action == "actions/upload-artifact@v4"
            job.artifacts[given["name"]] = self.fresh(folder)
        return {}


class GitLab(Service):
    def run(self, **inputs):
        header, body = yaml.safe_load_all((SOURCE / "ci/gitlab.yml").read_text())
        values = with_defaults(header["spec"]["inputs"], inputs)

        def filled(node):
            if isinstance(node, dict):
                return {filled(key): filled(value) for key, value in node.items()}
            if isinstance(node, list):
                return [filled(item) for item in node]
            return re.sub(r"\$\[\[ inputs\.(\w+) ]]", lambda found: values[found[1]], node)

        (name, described), = filled(body).items()
        job = Job(self.fresh(self.project))
        cache, artifacts = described["cache"], described["artifacts"]
        (cached,), (exposed,) = cache["paths"], artifacts["paths"]
        key = cache["key"].replace("$CI_JOB_NAME_SLUG", name)
        if key in self.caches:
            shutil.copytree(self.caches[key], job.workspace / cached)
        self.shell(job, "\n".join(described["script"]), described["variables"])
        if (job.code == 0 or cache.get("when") == "always") and (job.workspace / cached).exists():
            self.caches[key] = self.fresh(job.workspace / cached)
        if (job.code == 0 or artifacts.get("when") == "always") and (job.workspace / exposed).exists():
            job.artifacts[artifacts["expose_as"]] = self.fresh(job.workspace / exposed)
        if (junit := job.workspace / artifacts["reports"]["junit"]).exists():
            job.summary = junit.read_text()
        return job
