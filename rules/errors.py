"""The one family of errors that players see."""

from rules.message import Text


class RuleError(Exception):
    """A refusal. Its message says why, and what to do instead."""

    def __init__(self, message: Text) -> None:
        super().__init__(message)
        self.message = message
