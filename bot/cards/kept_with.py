"""Most of a board is as it was before the move, so its parts are kept with their documents."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any, TypeVar, cast
from weakref import ref

REMEMBERED = 2048

F = TypeVar("F", bound=Callable[..., Any])


def kept_with(draw: F) -> F:
    """For a function of a document and of other frozen values, which must be all that it reads.

    Its last result for each document is used again while the other arguments are equal. It is
    forgotten as soon as the document is, before another can take its id.
    """
    kept: dict[int, tuple[tuple[object, ...], object, object]] = {}

    @wraps(draw)
    def look_up(document: object, *rest: object) -> object:
        if (last := kept.get(key := id(document))) and last[0] == rest:
            return last[1]
        if len(kept) >= REMEMBERED:
            kept.clear()
        drawn = draw(document, *rest)
        kept[key] = rest, drawn, ref(document, partial(kept.pop, key))
        return drawn

    return cast(F, look_up)
