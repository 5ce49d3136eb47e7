"""Traces many launches in one worker process, once for all of pytest's workers."""

import os
import pickle
from pathlib import Path

from filelock import FileLock

from gpulecture.storyboard.yaml.reader import Reader
from gpulecture.trace.jobs import Job, Limits, answers
from gpulecture.trace.launch_file import read_plan

KERNELS = Path(__file__).parents[1] / "data" / "kernels"


def job(path, settings=None, compiles=False, **limits):
    return Job(path.parent, read_plan(Reader(), path, settings or {})[0], "9.0", compiles, Limits(**limits))


def answered_once(tmp_path_factory, name, make_jobs):
    """`make_jobs` takes a folder and gives jobs by name."""
    base = tmp_path_factory.getbasetemp()
    kept = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / f"{name}.pickle"
    with FileLock(f"{kept}.lock"):
        if not kept.exists():
            jobs = make_jobs(tmp_path_factory.mktemp(name))
            kept.write_bytes(pickle.dumps(dict(zip(jobs, answers(list(jobs.values()), 2), strict=True))))
    return pickle.loads(kept.read_bytes())
