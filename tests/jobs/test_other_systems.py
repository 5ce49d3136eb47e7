"""Simulations of a slow link and of Windows."""

import _thread
import pickle
import pickletools
import subprocess
import threading
from pathlib import PureWindowsPath
from unittest.mock import Mock

import pytest

from gpulecture.jobs import pool
from gpulecture.jobs.cluster import dispatching
from gpulecture.jobs.executor import Task
from support.probes import Probe


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(dispatching, "wait", Mock())
    return Mock(nthreads=lambda: {"worker": 1}, run=lambda *_, **__: {})


def test_a_result_that_takes_minutes_to_download_arrives(client, tmp_path):
    def download(timeout=None):
        """As in Dask, a transfer that times out starts again from nothing."""
        assert future.result.call_count < 20
        if timeout is not None and timeout < 300:
            raise TimeoutError
        return b"clip"

    future = client.submit.return_value = Mock(status="finished", result=Mock(side_effect=download))
    task = Task(Probe("manim"), tmp_path / "clip", "drawing")
    assert list(dispatching.Cluster(client, "", pool.Pool(1)).run([task])) == [(task, None)]
    assert task.target.read_bytes() == b"clip"


def test_a_job_names_no_path_class_of_one_system_or_python(client, tmp_path):
    job = {"voice": PureWindowsPath("C:/voices/a.onnx")}
    dispatching.Cluster(client, "", pool.Pool(1))._submit(Task(job, tmp_path, "speaking"))
    sent = client.submit.call_args.args[1].job
    assert not any("pathlib" in str(argument) for _, argument, _ in pickletools.genops(sent))
    assert pickle.loads(sent)["voice"].name == "a.onnx"


def test_ctrl_c_is_noticed_in_mid_job_where_it_cannot_interrupt_a_lock(monkeypatch, tmp_path):
    """`interrupt_main` wakes no waiting thread, like Ctrl-C on Windows before Python 3.14."""
    stopped, ended = threading.Event(), threading.Event()

    def long_job(*_):
        stopped.wait(0.1)
        _thread.interrupt_main()
        if not stopped.wait(10):
            ended.set()

    monkeypatch.setattr(subprocess, "Popen", Mock())
    monkeypatch.setattr(pool.Worker, "_ask", long_job)
    monkeypatch.setattr(pool.Worker, "stop", lambda _: stopped.set())
    with pytest.raises(KeyboardInterrupt):
        list(pool.Pool(1).run([Task(Probe(), tmp_path, "waiting")]))
    assert not ended.is_set()


def test_a_worker_on_windows_has_a_process_group_of_its_own(monkeypatch):
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", popen := Mock())
    pool.Worker()
    assert popen.call_args.kwargs["creationflags"] == 0x200
