"""A `/roll` that not everyone sees: covering it, peeking at it and turning it over."""

from contextlib import suppress
from dataclasses import dataclass

from rules import dice, systems
from rules.dice import NotationError, Request
from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import Text, _
from rules.moves import fate_rolls, sealing
from rules.roll_tables.rolling import Result
from rules.state.character import Character
from rules.state.secrets import FREE_ROLL, Secret, Show
from rules.systems.stored import Stored
from rules.text import fold

_SHORTEST_SEAL = 6
_NOT_FATE = _(
    "A Fate roll cannot be revealed early. It turns over when its conflict or scene ends."
)
_HELD = _("That roll belongs to an action, and turns over when the action is settled.")


@dataclass(frozen=True, slots=True)
class Cover:
    """A hidden roll without its faces."""

    id: str
    seal: str
    number: int
    show: Show
    spelling: str
    roller: int
    roller_sees: bool
    on_table: bool
    """If so, `spelling` names the table."""


class RolledHidden(Event):
    by: Text
    who: Character | None
    cover: Cover
    notes: tuple[Text, ...]
    again: bool


class Revealed(Event):
    by: Text
    own: bool
    secret: Secret
    seals: int


def require_audience(play: Play, show: Show) -> None:
    if show in (Show.GM, Show.BLIND) and play.maybe_table is None:
        raise RuleError(
            _(
                "There is no campaign here, so no GM to show it to. Set show to me or sealed, "
                "or start a campaign on a server with /conflict start."
            )
        )


def cover(play: Play, request: Request, show: Show) -> Cover:
    # Faces that divide by zero are sealed all the same: a refusal would tell of them.
    with suppress(NotationError):
        dice.roll(request, play.dice)
    return _sealed(play, Stored.of(request), request.canonical, _thrown(play), show)


def cover_rolls(play: Play, rolls: list[systems.Roll], show: Show, character: str) -> Cover:
    """After a step, the seal holds the earlier faces too."""
    faces, asked = [face for roll in rolls for face in roll.faces], Stored.of(rolls[0].request)
    return _sealed(play, asked, systems.canonical(rolls), faces, show, character)


def cover_table(play: Play, table: str, canonical: str, result: Result, show: Show) -> Cover:
    """The result is kept with the faces, as the table may change before the reveal."""
    return _sealed(play, Stored(table), canonical, _thrown(play), show, told=result.stored())


def _thrown(play: Play) -> list[int]:
    return [face for _sides, thrown in play.dice.rolled for face in thrown]


def _sealed(
    play: Play,
    asked: Stored,
    canonical: str,
    faces: list[int],
    show: Show,
    character: str = "",
    told: str = "",
) -> Cover:
    if not faces:
        raise RuleError(_("That has no dice to hide. Try dice such as 2d6+3."))
    play.private = False  # A seal proves nothing unless the table sees it, whoever it is for.
    user, id = play.actor.user, FREE_ROLL + play.dice.token(16)
    secret = sealing.seal(
        play, id, canonical, faces, user, show, asked.text, character=character, told=told
    )
    sees = _may_see(play, secret)
    return Cover(id, secret.seal, secret.number, show, secret.label, user, sees, bool(told))


def peek(play: Play, id: str) -> Secret:
    secret = _find(play, id)
    if not (secret.revealed or _may_see(play, secret)):
        raise RuleError(_("That roll is hidden from you until it is revealed."))
    return secret


def reveal(play: Play, id: str) -> None:
    secret = _find(play, id)
    if secret.revealed:
        raise RuleError(_("That roll is already revealed. /log has its result."))
    if not _may_reveal(play, secret):
        if secret.show is Show.BLIND:
            raise RuleError(_("Only a GM can reveal a blind roll. Ask them."))
        raise RuleError(_("Only its roller can reveal that roll. Ask them."))
    sealing.turn_over(play, secret)
    own = secret.roller == play.actor.user
    play.emit(Revealed(play.actor.label, own, secret, play.records.seal_count(secret.roller)))


def reveal_named(play: Play, typed: str | None) -> None:
    """`typed` is a seal's number, its first digits or the roll's id; the newest if left out."""
    wanted = fold(typed or "").removeprefix("seal").strip(" #`").partition(" ")[0].rstrip(":")
    covered = [s for s in play.records.covered_rolls() if not wanted or _is_named(s, wanted)]
    allowed = [secret for secret in covered if _may_reveal(play, secret)]
    own = [secret for secret in covered if secret.roller == play.actor.user]
    if wanted and len(allowed) > 1:
        allowed = [secret for secret in allowed if secret in own]
        if not allowed:
            raise RuleError(_("Several blind rolls have that number. Pick one from the list."))
    # A roll that is not theirs to reveal is still picked, for a refusal that says why.
    if found := allowed or own or (covered if wanted else []):
        reveal(play, found[0].id)
    elif wanted and play.records.secret(wanted):
        reveal(play, wanted)
    elif play.maybe_table and any(map(play.controls, fate_rolls.covered(play.table))):
        raise RuleError(_NOT_FATE)
    elif wanted:
        raise RuleError(_("No hidden roll here has that seal. Pick one from the list as you type."))
    else:
        raise RuleError(_("You have no hidden roll to reveal here. /roll makes one, with show."))


def revealable(play: Play) -> list[Secret]:
    """Newest first."""
    return [secret for secret in play.records.covered_rolls() if _may_reveal(play, secret)]


def _is_named(secret: Secret, wanted: str) -> bool:
    if wanted in (secret.id, str(secret.number)):
        return True
    return len(wanted) >= _SHORTEST_SEAL and secret.seal.startswith(wanted)


def _find(play: Play, id: str) -> Secret:
    secret = play.records.secret(id)
    if secret is None:
        raise RuleError(_("That roll is no longer kept here."))
    if secret.is_shuffle:
        raise RuleError(_("A deck's order turns over when the deck is shuffled or ended."))
    if not secret.is_free:
        raise RuleError(_NOT_FATE if secret.is_fate else _HELD)
    return secret


def _may_see(play: Play, secret: Secret) -> bool:
    if secret.show in (Show.ME, Show.GM) and secret.roller == play.actor.user:
        return True
    return secret.show in (Show.GM, Show.BLIND) and _is_its_gm(play, secret)


def _may_reveal(play: Play, secret: Secret) -> bool:
    if not secret.is_free:
        return False
    if secret.show is Show.BLIND:
        return _is_its_gm(play, secret)
    return secret.roller == play.actor.user


def _is_its_gm(play: Play, secret: Secret) -> bool:
    """The channel may have passed to another campaign since the roll."""
    table = play.maybe_table
    if secret.campaign and not (table and table.campaign.id == secret.campaign):
        table = play.records.table(secret.campaign)
    return table is not None and table.is_run_by(play.actor)
