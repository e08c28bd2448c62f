"""A cache for the questions that are asked of every token."""

from collections.abc import Callable
from typing import TypeVar

MOST_KEPT = 100_000

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


def memo(function: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
    """Quicker on a hit than `lru_cache`, which keeps its entries in order. This one starts afresh when full."""
    return _Memo(function).__getitem__


class _Memo(dict[_Key, _Value]):
    __slots__ = ("_function",)

    def __init__(self, function: Callable[[_Key], _Value]) -> None:
        self._function = function

    def __missing__(self, key: _Key) -> _Value:
        if len(self) >= MOST_KEPT:
            self.clear()
        value = self[key] = self._function(key)
        return value
