"""Sealing a hidden roll, turning it over and checking it."""

from collections.abc import Sequence

from rules.table.events import Event
from rules.table.play import Play
from rules.table.records import Reveal
from rules.table.secrets import SealedLine, Secret, Show, read_line, seal_of


class Verified(Event):
    sealed: SealedLine
    seal: str
    matches: bool | None
    """None when this channel has no revealed roll of that id to compare it with."""


def seal(
    play: Play,
    id: str,
    dice: str,
    faces: Sequence[int],
    roller: int,
    show: Show,
    label: str = "",
    is_fate: bool = False,
) -> Secret:
    secret = Secret(
        id=id,
        dice=dice,
        faces=tuple(faces),
        salt=play.dice.token(32),
        roller=roller,
        number=play.records.seal_count(roller) + 1,
        show=show,
        channel=play.actor.channel,
        campaign=play.maybe_table.campaign.id if play.maybe_table else None,
        label=label,
        is_fate=is_fate,
    )
    play.keep(secret)
    return secret


def turn_over(play: Play, secret: Secret) -> None:
    if not secret.revealed:
        play.keep(Reveal(secret.id))


def verify(play: Play, pasted: str) -> None:
    sealed = read_line(pasted)
    secret = play.records.secret(sealed.id)
    matches = secret.line == sealed.line if secret and secret.revealed else None
    play.emit(Verified(sealed, seal_of(sealed.line), matches))


def verify_revealed(play: Play, id: str) -> None:
    """The `Verify` button: check a revealed roll without pasting its line."""
    secret = play.records.secret(id)
    verify(play, secret.line if secret and secret.revealed else "")
