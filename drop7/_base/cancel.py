"""Stops work in other threads, which Ctrl-C never reaches."""

from __future__ import annotations

from contextvars import ContextVar
from threading import Event

stop_signal: ContextVar[Event | None] = ContextVar("stop_signal", default=None)


class Cancelled(BaseException):
    """Unwinds a worker whose result is no longer wanted."""


def raise_if_cancelled() -> None:
    """Called between drops, and by the core in the midst of long work."""
    stop = stop_signal.get()
    if stop is not None and stop.is_set():
        raise Cancelled
