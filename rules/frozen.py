"""Immutable values that are quick to make."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def frozen(kind: type[T]) -> type[T]:
    """A dataclass that mypy keeps frozen. A guard at run time makes one several times slower."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


class Remembering:
    """A base that gives a frozen value room for `cached_property`, which its slots leave out."""
