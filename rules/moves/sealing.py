"""Sealing a hidden roll, turning it over and checking it."""

from collections.abc import Sequence
from typing import TypeVar

from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import Reveal
from rules.errors import RuleError
from rules.message import _
from rules.state.secrets import SHUFFLE, SealedLine, SealedPrompt, Secret, Show, read_line, seal_of
from rules.text import fold

P = TypeVar("P", bound=SealedPrompt)


class Verified(Event):
    sealed: SealedLine
    seal: str
    matches: bool | None
    """None with nothing to compare it to: no pasted seal, and no revealed roll of that id here."""


def seal(
    play: Play,
    id: str,
    dice: str,
    faces: Sequence[int],
    roller: int,
    show: Show,
    label: str = "",
    is_fate: bool = False,
    character: str = "",
    told: str = "",
) -> Secret:
    unsaved = [s.number for s in play.kept if isinstance(s, Secret) and s.roller == roller]
    secret = Secret(
        id=id,
        dice=dice,
        faces=tuple(faces),
        salt=play.dice.token(32),
        roller=roller,
        number=0
        if id.startswith(SHUFFLE)
        else max([play.records.seal_count(roller), *unsaved]) + 1,
        show=show,
        channel=play.actor.channel,
        campaign=play.maybe_table.campaign.id if play.maybe_table else None,
        label=label,
        is_fate=is_fate,
        character=character,
        told=told,
    )
    play.keep(secret)
    return secret


def with_sealed_die(play: Play, prompt: P) -> P:
    owner = play.fresh(prompt.concerns).owner if prompt.concerns else None
    faces, id = play.dice.roll(1, prompt.sides), play.dice.token(10)
    secret = seal(play, id, f"1d{prompt.sides}", faces, owner or play.actor.user, Show.SEALED)
    return prompt.evolve(secret=secret.id, seal=secret.seal, number=secret.number)


def turn_over(play: Play, secret: Secret) -> None:
    if not secret.revealed:
        play.keep(Reveal(secret.id))


def revealed(play: Play, id: str) -> Secret | None:
    """A covered roll is not found, so no answer can differ with its faces."""
    secret = play.records.secret(fold(id))
    return secret if secret and secret.revealed else None


def verify(play: Play, pasted: str) -> None:
    sealed = read_line(pasted)
    secret, seal = revealed(play, sealed.id), seal_of(sealed.line)
    claims = {sealed.seal, secret and secret.seal} - {None}
    play.emit(Verified(sealed, seal, claims == {seal} if claims else None))


def verify_revealed(play: Play, id: str) -> None:
    """The `Verify` button: check a revealed roll without pasting its line."""
    secret = revealed(play, id)
    if secret is None:
        raise RuleError(
            _("That roll is no longer kept here. Paste its line and seal into /verify.")
        )
    verify(play, secret.line)
