"""A bounded pool of processes in which experts think. Run as a module, this is one of them."""

import logging
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, cast

from fdp.bots import make_bot
from fdp_server.core.referee import Question

log = logging.getLogger("fdp")

_WAITING_PER_WORKER = 32
_STUCK_SECONDS = 30
_Job = tuple[Question, Callable[[int | None], None]]


class Experts:
    """Workers start on first use. Each ends when its pipe closes, so none outlives the server."""

    def __init__(self, workers: int) -> None:
        self._most, self._started = workers, 0
        self._jobs: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()

    def ask(self, question: Question, answer: Callable[[int | None], None]) -> bool:
        """False if the pool is swamped. `answer` gets None if the worker died."""
        waiting = self._jobs.qsize()
        if waiting >= _WAITING_PER_WORKER * self._most:
            return False
        if self._started < self._most and (waiting or not self._started):
            self._started += 1
            threading.Thread(target=self._serve, name="expert", daemon=True).start()
        self._jobs.put((question, answer))
        return True

    def stop(self) -> None:
        for _ in range(self._started):
            self._jobs.put(None)

    def _serve(self) -> None:
        worker: subprocess.Popen[bytes] | None = None
        while job := self._jobs.get():
            question, answer = job
            try:
                worker = worker or _start_worker()
                answer(_put_to(worker, question))
            except (OSError, EOFError, pickle.PickleError):
                log.warning("expert_failed", {"room": question.room})
                _end(worker)
                worker = None
                answer(None)
        _end(worker)


def _start_worker() -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # a traceback could quote a hand
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"},
    )


def _put_to(worker: "subprocess.Popen[bytes]", question: Question) -> int:
    questions, answers = cast(IO[bytes], worker.stdin), cast(IO[bytes], worker.stdout)
    watchdog = threading.Timer(_STUCK_SECONDS, worker.kill)
    watchdog.daemon = True
    watchdog.start()
    try:
        pickle.dump(question, questions)
        questions.flush()
        return cast(int, pickle.load(answers))
    finally:
        watchdog.cancel()


def _end(worker: "subprocess.Popen[bytes] | None") -> None:
    if worker:
        with suppress(OSError), worker:
            worker.kill()


def _think() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the server to handle
    if hasattr(os, "nice"):
        os.nice(10)  # people's moves come first
    with suppress(EOFError, OSError):
        while True:
            question = pickle.load(sys.stdin.buffer)
            choice = make_bot("expert", question.style, question.seed).choose(question.view)
            pickle.dump(int(choice), sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _think()
