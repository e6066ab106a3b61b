from contextlib import contextmanager

import pytest

from rules.errors import RuleError
from rules.message import Message
from rules.stored_message import replaced


def messages_in(text):
    found = []
    replaced(text, lambda part: found.append(part) or part)
    return [part for part in found if isinstance(part, Message)]


def says(text, id, **args):
    """Whether it holds a message whose id has these words, with these arguments."""
    return any(id in one.id and args.items() <= one.args.items() for one in messages_in(text))


@contextmanager
def refused(id, **args):
    with pytest.raises(RuleError) as caught:
        yield caught
    assert says(caught.value.message, id, **args), caught.value.message
