"""Verses, and the end trouble that closes each one."""

from rules.engine.events import Event
from rules.engine.play import Play
from rules.errors import RuleError
from rules.games.astro_inferno import activation, state
from rules.games.astro_inferno.purchase import Ending
from rules.message import Text, _, ngettext
from rules.moves import turns
from rules.state.ruleset import RoundWords


class VerseWords(RoundWords):
    button = _("Next verse")
    following = _("the next verse")
    ending = _("end the verse")

    def numbered(self, number: int) -> Text:
        return _("verse {number}", number=number)

    def counted(self, count: int) -> Text:
        return ngettext("{count} verse", "{count} verses", count)


class TroubleAnnounced(Event):
    trouble: str
    verse: int


class TroubleStruck(Event):
    trouble: str


def next_verse(play: Play, trouble: str | None = None) -> None:
    """`/astro verse`. A verse with no trouble, in which nobody has acted, takes this one."""
    conflict, verses = play.conflict, state.verses_of(play.table)
    play.require_gm(_("begin a verse"))
    if trouble and conflict.round not in verses.troubles and not verses.tallies:
        announce(play, 0, trouble)
        return
    if trouble:
        _set(play, conflict.round + 1, trouble)
    turns.next_round(play)


def announce(play: Play, ahead: int = 0, trouble: str = "") -> None:
    verse = play.conflict.round + ahead
    play.require_gm(_("announce an end trouble"))
    play.emit(TroubleAnnounced(_set(play, verse, trouble), verse))


def stop(play: Play, verse: int) -> None:
    play.require_gm(_("stop an end trouble"))
    troubles = dict(state.verses_of(play.table).troubles)
    if (trouble := troubles.pop(verse, None)) is None:
        raise RuleError(
            _("Verse {verse} has no end trouble to stop. Announce one as “text”.", verse=verse)
        )
    state.change_verses(play, troubles=troubles)
    play.note(_("The end trouble is stopped: {trouble}", trouble=trouble))


def announce_or_stop(play: Play, trouble: str | None, ahead: int) -> None:
    if trouble is None:
        stop(play, play.conflict.round + ahead)
    else:
        announce(play, ahead, trouble)


def close_verse(play: Play) -> None:
    if bought := play.table.prompts(Ending):
        raise RuleError(
            _(
                "{name} has bought “the conflict ends”, so the end roll comes first. Rule on "
                "it, or take it back, in /waiting.",
                name=bought[0].purchase.name,
            )
        )
    now, troubles = play.conflict.round, state.verses_of(play.table).troubles
    if now in troubles:
        play.emit(TroubleStruck(troubles[now]))
    ahead = {verse: trouble for verse, trouble in troubles.items() if verse > now}
    state.change_verses(play, troubles=ahead, tallies={}, surprised=())
    activation.lapse(play)


def open_verse(play: Play) -> None:
    now = play.conflict.round
    if trouble := state.verses_of(play.table).troubles.get(now):
        play.emit(TroubleAnnounced(trouble, now))


def _set(play: Play, verse: int, trouble: str) -> str:
    phrase = state.clean_phrase(trouble)
    troubles = state.verses_of(play.table).troubles | {verse: phrase}
    state.change_verses(play, troubles=dict(sorted(troubles.items())))
    return phrase
