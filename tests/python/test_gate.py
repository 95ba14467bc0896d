"""Gates and results from Python. installed_wheel runs these."""

import dataclasses
import fractions
import json
import random
import subprocess
import tempfile
import threading

import lodbench
import numpy as np
import pandas as pd
import pytest


def luck(seed):
    return 100 + random.Random(seed).gauss(0, 10)


def shifted(share):
    return lambda seed: luck(seed) * (1 + share) + random.Random(-seed - 0.5).gauss(0, 0.5)


def trips(seed, harbour_factor=1):
    chance = np.random.default_rng(seed)
    return pd.DataFrame({"zone": ["old town, east", "harbour"] * 20,
                         "trip_s": chance.normal(100, 3, 40) * np.tile([1, harbour_factor], 20)})


def test_a_sound_model_passes_and_each_seed_runs_once_in_this_thread():
    calls = []

    def full(seed):
        calls.append((seed, threading.current_thread()))
        return luck(seed)

    result = lodbench.gate(full, shifted(0), rel=0.02, first_seed=5)
    assert result.verdict == "pass"
    assert sorted(calls) == [(seed, threading.current_thread()) for seed in range(5, 69)]
    assert result.samples[0] == {"experiment": "gate", "variant": "full", "seed": 5, "value": luck(5)}


def test_a_biased_model_raises_a_readable_assertion_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(AssertionError) as failure:
        lodbench.gate(lambda seed: {"wait_s": luck(seed), "served": np.int64(7)},
                      lambda seed: {"wait_s": shifted(0.05)(seed), "served": 7}, rel=0.02)
    message = str(failure.value)
    assert "fail: wait_s of cheap against full" in message and "allowed: ±2%" in message and "worst: seeds" in message
    assert str(tmp_path) not in message and not list(tmp_path.iterdir())
    checks = failure.value.result.checks
    assert {row["metric"]: row["verdict"] for row in checks} == {"wait_s": "fail", "served": "pass"}


def test_too_little_evidence_is_no_pass_and_more_seeds_are_asked_for():
    with pytest.raises(lodbench.GateFailed, match="inconclusive") as failure:
        lodbench.gate(luck, lambda seed: luck(seed + 1000), rel=0.005, seeds=(4, 16))
    assert failure.value.result.checks[0]["n"] == 16


def test_the_figures_are_those_of_the_program_on_the_same_samples(tmp_path):
    check = lodbench.gate(luck, shifted(0.01), rel=0.02, seeds=20).checks[0]
    for name, function in (("old", luck), ("new", shifted(0.01))):
        (tmp_path / f"{name}.csv").write_text("seed,value\n" + "".join(f"{s},{function(s)}\n" for s in range(1, 21)))
    subprocess.run([lodbench.PROGRAM, "compare", "old.csv", "new.csv", "--rel", "0.02", "--out", "out"], cwd=tmp_path,
                   check=True)
    theirs = lodbench.load(tmp_path / "out").checks[0]
    assert [check[key] for key in ("diff", "p_pass", "interval_low")] == \
        [theirs[key] for key in ("diff", "p_pass", "interval_low")]


@pytest.mark.parametrize("form", [lambda table: table, lambda table: table.to_dict("records"),
                                  lambda table: table.to_records(index=False),
                                  lambda table: {name: table[name].to_numpy() for name in table}])
def test_every_form_of_a_table_gives_the_same_means(form):
    result = lodbench.gate(lambda seed: form(trips(seed)), trips, seeds=2)
    assert [row["mean(trip_s)"] for row in result.samples] == pytest.approx([trips(1).trip_s.mean(),
                                                                             trips(2).trip_s.mean()] * 2, rel=1e-12)


def test_a_list_of_numbers_is_a_table_whose_gaps_are_left_out():
    result = lodbench.gate(lambda seed: np.array([1, 2, np.nan, 3, seed]), lambda seed: [1, 2, 3, seed],
                           metrics="sum(value)", abs=1e-9, seeds=3)
    assert [row["sum(value)"] for row in result.samples] == [7, 8, 9] * 2


@dataclasses.dataclass
class Visit:
    wait_s: float


@pytest.mark.parametrize("function, metric, mean", [
    (Visit, "wait_s", 3), (lambda seed: [Visit(seed), Visit(1)], "mean(wait_s)", 2),
    (lambda seed: np.array([[0, seed], [0, 1]]), "mean(column_1)", 2),
    (lambda seed: pd.DataFrame([[0, seed], [0, 1]]), "mean(column_1)", 2),
    (lambda seed: [fractions.Fraction(seed, 2), None, True], "mean(value)", 1.25)])
def test_other_kinds_of_values_and_numpys_numbers_as_settings(function, metric, mean):
    result = lodbench.gate(function, function, abs=np.float32(0.1), seeds=np.int64(2), first_seed=np.int64(3))
    assert result.samples[0][metric] == mean


def test_a_zone_that_is_wrong_is_named_and_the_reports_can_be_kept(tmp_path):
    by_zone = {"type": "equivalent", "metric": "mean(trip_s)", "by": "zone", "rel": 0.05}
    with pytest.raises(lodbench.GateFailed, match="harbour"):
        lodbench.gate(trips, lambda seed: trips(seed, 1.2), gates=[by_zone], seeds=8, out=tmp_path / "out")
    assert lodbench.load(tmp_path / "out").verdict == "fail" and (tmp_path / "out/report.html").exists()


@pytest.mark.parametrize("cheap, keywords, error, message", [
    (lambda seed: 1 / (seed - 3), {}, ZeroDivisionError, "division"),
    (lambda seed: None, {}, TypeError, r"cheap\(1\) returned None; it must return a number"),
    (lambda seed: {"a": [1], "b": [1, 2]}, {}, TypeError, "columns of different lengths"),
    (lambda seed: {"value": 1, "model": "cheap"}, {}, TypeError, "but 'model' is 'cheap'"),
    (lambda seed: {"seed": seed}, {}, TypeError, "nothing but its seed"),
    (trips, {}, TypeError, "returned a table, and one not"),
    (lambda seed: float("nan"), {}, lodbench.Error, "(?i)nan"),
    (luck, {"rel": -1}, lodbench.Error, "rel"),
    (luck, {"metrics": "valu"}, lodbench.Error, "valu"),
    (luck, {"gates": [{"type": "speedup", "min": 2}]}, lodbench.Error, "times nothing")])
def test_a_mistake_is_an_error_and_no_verdict(cheap, keywords, error, message):
    with pytest.raises(error, match=message):
        lodbench.gate(luck, cheap, seeds=4, **keywords)


def test_a_configs_result_is_tables_that_pandas_takes(tmp_path):
    config = tmp_path / "cells.json"
    config.write_text(json.dumps({
        "scenario": "visibility", "replicates": 2, "params": {"world_size": 100, "duration_s": 1},
        "sweep": {"objects": [20, 40]}, "variants": ["per_cell", "events"], "timing": {"pairs": 2},
        "gates": [{"type": "limit", "metric": "missed", "max": 0}]}))
    result = lodbench.run(config, "--no-replay", out=tmp_path / "out")
    assert result == lodbench.load(tmp_path / "out/result.json")
    samples = pd.DataFrame(result.samples)
    assert len(samples) == 8 and samples.groupby("objects").missed.sum().to_dict() == {20: 0, 40: 0}
    assert list(pd.DataFrame(result.checks).verdict) == ["pass"] * 4
    assert (pd.DataFrame(result.timings).wall_s > 0).sum() == 8
    with pytest.raises(lodbench.Error, match="objcts"):
        lodbench.run(config, "--set", "objcts=3")
    with pytest.raises(ValueError, match="cells.json: this is not a lodbench result"):
        lodbench.load(config)
