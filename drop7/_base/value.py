"""The base of immutable values. With `dataclasses`, `import drop7` would take twice as long."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any, ClassVar, TypeVar

from drop7._base.backend import portable

Kind = TypeVar("Kind", bound=type)

set_fields = portable.set_fields
unchecked = portable.unchecked


def made_by_the_core(kind: Kind) -> Kind:
    """Tell the core the slots of a class, in the order of its `__match_args__`."""
    fields: Any = kind
    fields.__field_slots__ = tuple(getattr(kind, name) for name in fields.__match_args__)
    return kind


class Value:
    """Compared, hashed and pickled by the fields in `__match_args__`, which never change."""

    __slots__ = ()
    __match_args__: ClassVar[tuple[str, ...]]
    _fields_of: ClassVar[Callable[[Any], Any]]

    def __init_subclass__(cls) -> None:
        cls._fields_of = attrgetter(*cls.__match_args__)
        if not hasattr(cls, "__field_slots__"):  # a user's subclass keeps those of its base
            made_by_the_core(cls)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        fields_of = type(self)._fields_of
        return self is other or fields_of(self) == fields_of(other)

    def __hash__(self) -> int:
        return hash(type(self)._fields_of(self))

    def __setattr__(self, name: str, value: object) -> None:
        self._refuse_if_field(name)
        super().__setattr__(name, value)

    def __delattr__(self, name: str) -> None:
        self._refuse_if_field(name)
        super().__delattr__(name)

    def __reduce__(self) -> tuple[object, ...]:
        return _rebuild, (type(self), *(getattr(self, name) for name in self.__match_args__))

    def _refuse_if_field(self, name: str) -> None:
        if name in self.__match_args__:
            raise AttributeError(f"a {type(self).__name__} is immutable, so its {name} is fixed")


def _rebuild(kind: type[Value], *fields: object) -> Value:
    """A pickle names this, and so never a build of the core."""
    value = object.__new__(kind)
    set_fields(value, *fields)
    return value
