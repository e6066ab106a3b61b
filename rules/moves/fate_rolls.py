"""Leave It To Fate: 3d8 under the cup, from the moment of choosing until the reveal."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.message import _
from rules.moves import sealing
from rules.moves.final_moments import retire
from rules.state.character import Character, FateRoll, Status
from rules.state.fate import Outcome, level_of
from rules.state.house_rules import FATE_DM
from rules.state.secrets import Secret, Show
from rules.state.table import Table

_SHOW = {"covered": Show.SEALED, "player": Show.ME, "gm": Show.BLIND}


class FateCovered(Event):
    who: Character
    roll: FateRoll


class FateRevealed(Event):
    who: Character
    roll: FateRoll
    secret: Secret
    seals: int
    outcome: Outcome


class FateVoided(Event):
    who: Character
    roll: FateRoll


def cover(play: Play, who: Character) -> None:
    conflict = play.conflict.id if play.in_conflict else None
    play.game.on_fate(play, _roll(play, who, who.fates_rolled, conflict))


def cover_again(play: Play) -> None:
    """A file holds no faces, so this channel's imported rolls are made anew."""
    for who in covered(play.table):
        if who.fate and not who.fate.id:
            play.note(_("{who}'s Fate is rolled anew, under a new seal.", who=who))
            _roll(play, who, max(who.fates_rolled - 1, 0), who.fate.conflict)


def _roll(play: Play, who: Character, count: int, conflict: str | None) -> Character:
    # Undo takes the count back but not the secret, so choosing again finds the same roll.
    roller = who.owner or play.actor.user
    while True:
        count += 1
        id = f"{play.campaign.id}-{who.id.removeprefix('pc.')}-{count}"
        earlier = play.records.secret(id)
        # If the character's making was undone too, their id may now be another player's new one.
        if earlier is None or earlier.label == who.maker or earlier.roller == roller:
            break
    secret = earlier or sealing.seal(
        play,
        id,
        "3d8",
        play.dice.roll(3, 8),
        roller=roller,
        show=_SHOW[play.table.rule(FATE_DM)],
        label=who.maker,
        is_fate=True,
    )
    roll = FateRoll(
        id=id,
        seal=secret.seal,
        number=secret.number,
        conflict=conflict,
        seen_by=next(rule for rule, show in _SHOW.items() if show is secret.show),
        shown=secret.faces if secret.revealed else (),
    )
    who = play.change(
        who, status=Status.IN_FATES_HANDS, fate=roll, fates_rolled=count, channel=play.table.channel
    )
    play.emit(FateCovered(who, roll))
    return who


def covered(table: Table) -> list[Character]:
    """Who is in Fate's hands in this channel."""
    return [who for who in table.party() if who.fate and who.channel == table.channel]


def reveal(play: Play, conflict: str | None) -> list[Character]:
    """Turn over the rolls that wait on this conflict, or on the scene. Returns the doomed."""
    doomed = []
    for who in covered(play.table):
        if who.fate is None or who.fate.conflict != conflict:
            continue
        secret = play.records.secret(who.fate.id)
        if secret is None:
            void(play, who)
            continue
        sealing.turn_over(play, secret)
        outcome = Outcome.at(level_of(secret.faces))
        seals = play.records.seal_count(secret.roller)
        play.emit(FateRevealed(who, who.fate, secret, seals, outcome))
        play.chronicle(_("{who} left it to Fate: {outcome}.", who=who, outcome=outcome))
        if outcome is Outcome.GRIM:
            play.change(who, fate=None, status=Status.RETIRING)
        else:
            play.change(who, fate=None, status=Status.ACTIVE, channel=None)
        if outcome is Outcome.CRITICAL:
            play.game.on_fate_critical(play, play.fresh(who))
        elif outcome is Outcome.DISASTROUS:
            doomed.append(who)
    return doomed


def void(play: Play, who: Character) -> None:
    """Disregard a covered roll, which then stays covered for good."""
    if (roll := play.fresh(who).fate) is not None:
        play.emit(FateVoided(play.change(who, fate=None, status=Status.ACTIVE, channel=None), roll))


def second_retirement(play: Play, who: Character) -> None:
    play.note(_("A second retirement: Fate has no more to give {who}.", who=who))
    void(play, who)
    retire(play, who)


def peek(play: Play, id: str) -> tuple[Character, FateRoll, bool]:
    """A covered roll for its player or a GM, and whether they may see the faces."""
    for who in covered(play.table):
        if who.fate and who.fate.id == id:
            play.require_control(who)
            seen = {"player": who.owner == play.actor.user, "gm": play.is_gm}
            return who, who.fate, seen.get(who.fate.seen_by, False)
    raise RuleError(_("That roll is no longer under the cup. /log has what became of it."))
