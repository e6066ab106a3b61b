"""Errors that only the host's terminal sees. They are plain English, and never translated."""


class HostError(Exception):
    """Its message says what is wrong with the set-up, and what to do about it."""
