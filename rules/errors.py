"""The one family of errors that players see."""


class RuleError(Exception):
    """A refusal. Its message is plain text that says why, and what to do instead."""
