"""Lets a command clean up when it is told to end."""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

# From a cluster's scheduler, and from a terminal that closes. Windows has only the first.
ENDINGS = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]


class _Signalled(KeyboardInterrupt):
    """Whatever lets Ctrl-C through, or keeps its work at Ctrl-C, does so for this too."""


@contextmanager
def unwinding_on(*signals: signal.Signals) -> Iterator[None]:
    """Make these signals, which would end Python on the spot, run its clean-up first."""

    def unwind(number: int, frame: object) -> None:
        raise _Signalled(128 + number)

    with ExitStack() as restore:
        for number in signals:
            if signal.getsignal(number) is signal.SIG_DFL:  # `nohup` keeps its meaning
                restore.callback(signal.signal, number, signal.signal(number, unwind))
        try:
            yield
        except _Signalled as signalled:
            raise SystemExit(*signalled.args) from None
