"""INTERIM: until erasure goes through `commit_for_job`."""

from types import SimpleNamespace

from bot.cards.announcement import announce
from bot.cards.outgoing import long_calls
from rules.moves.step import Step


def tell(step: Step) -> SimpleNamespace:
    messages = announce(step).messages
    return SimpleNamespace(parcels=messages, long_calls=long_calls(messages))
