"""The ways in which a step of a play goes wrong."""


class PlayError(Exception):
    """Stops a play. The message names the line once the step's number is known."""

    line: int | None = None

    def __str__(self) -> str:
        return f"line {self.line}: {super().__str__()}" if self.line else super().__str__()


class MalformedPlayError(PlayError):
    """The step is not in the play language, or names a command or field that does not exist."""


class FailedPlayError(PlayError):
    """The bot did not do what the play says."""


class ClientRefusalError(Exception):
    """Discord's own app would not send this. The player is told, and the play goes on."""
