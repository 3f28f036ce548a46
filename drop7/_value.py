"""The base of immutable values. `dataclasses` would double the time that `import drop7` takes."""

from __future__ import annotations


class Value:
    """Compared, hashed and pickled by the arguments that would make it again."""

    __slots__ = ()

    def _arguments(self) -> tuple[object, ...]:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        return self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash(self._arguments())

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), self._arguments()
