"""The worker pool, with jobs that report on their own process."""

import os
from pathlib import Path

import psutil
import pytest

from gpulecture.jobs.executor import Task
from gpulecture.jobs.pool import Pool, free_memory
from gpulecture.jobs.runner import run_tasks
from support.probes import Probe


@pytest.fixture(autouse=True)
def _workers_find_the_probes(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[1]), prepend=os.pathsep)


def run(pool, folder, *probes):
    """Each probe's process id and thread limit, in the order in which they ended."""
    tasks = [Task(probe, folder / str(index), "probing") for index, probe in enumerate(probes)]
    return [
        (task.job, error or task.target.read_text().split()) for task, error in run_tasks(pool, "", tasks)
    ]


def test_workers_start_on_demand_keep_to_one_library_and_end_with_the_pool(tmp_path):
    others = set(psutil.Process().children())
    with Pool(2) as pool:
        run(pool, tmp_path)
        assert set(psutil.Process().children()) == others
        libraries = ["manim", "manim", "piper", None, "piper", "manim", None, "manim"]
        results = run(pool, tmp_path, *map(Probe, libraries))
        assert len(set(psutil.Process().children()) - others) == 2
    assert set(psutil.Process().children()) == others
    pids = {name: {pid for job, (pid, _) in results if job.library == name} for name in ("manim", "piper")}
    assert pids["manim"].isdisjoint(pids["piper"])
    assert {threads for _, (_, threads) in results} == {"1"}


def test_longest_first_and_a_failure_spares_the_worker(tmp_path):
    with Pool(1) as pool:
        results = run(pool, tmp_path, Probe(cost=1), Probe(cost=3), Probe(cost=2, fails=True))
    assert [job.cost for job, _ in results] == [3, 2, 1]
    assert "LookupError: as asked" in str(results[1][1])
    assert results[0][1] == results[2][1]


def test_sound_is_not_encoded_on_top_of_a_loaded_voice(tmp_path):
    with Pool(1) as pool:
        results = run(pool, tmp_path, Probe("piper", cost=2), Probe(None, cost=1))
    speaker, encoder = (int(pid) for _, (pid, _) in results)
    assert speaker != encoder
    assert not psutil.pid_exists(speaker)


@pytest.mark.parametrize(("free", "workers"), [(500, 1), (2500, 2)])
def test_no_more_voices_are_loaded_than_fit_in_memory(tmp_path, monkeypatch, free, workers):
    monkeypatch.setattr("gpulecture.jobs.pool.free_memory", lambda: free)
    with Pool(3) as pool:
        results = run(pool, tmp_path, *[Probe("piper", memory=1000)] * 3)
    assert len({pid for _, (pid, _) in results}) == workers


def test_a_containers_memory_limit_counts(tmp_path):
    (tmp_path / "memory.stat").write_text("anon 300\nfile 600\n")
    (tmp_path / "memory.max").write_text("1000\n")
    assert free_memory(tmp_path) == 700
    (tmp_path / "memory.max").write_text("max\n")
    assert free_memory(tmp_path) == pytest.approx(psutil.virtual_memory().available, rel=0.5)
