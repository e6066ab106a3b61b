"""The odds of a roll, and a player's luck."""

from collections.abc import Mapping

from bot.cards.actions import Calls
from bot.cards.blocks import Block, Small
from bot.cards.card import Card, Tone
from bot.cards.odds_charts import totals_chart
from bot.cards.render import refusal_card
from bot.cards.rolls import note_line, spellings_card
from bot.cards.systems import system_odds
from bot.locales.languages import language
from rules import systems
from rules.dice.odds import contest, describe, luck, odds
from rules.message import Text, _, bold, decimal, ngettext, spaced
from rules.moves.odds import MisreadOdds, Question
from rules.text import shorten

ODDS = Calls[[list[str], bool]]("odds")

_SPELLING = 200


def odds_card(question: Question) -> Card:
    """Slow, up to the budget of the odds: not for the event loop."""
    request, versus, notes = question.request, question.versus, question.notes
    if isinstance(request, systems.Request):
        return system_odds(request, notes, question.share, language(question.language))
    figures = odds(request, versus)
    rival = shorten(versus.spelling, _SPELLING) if versus else ""
    title = _("Odds of {dice}", dice=contest(shorten(request.spelling, _SPELLING), rival))
    answer, *more, method = describe(figures)
    if (times := request.jobs[0].times) > 1:
        each = ngettext("For the {count} roll.", "For each of the {count} rolls.", times)
        method = spaced(each, method)
    chart = totals_chart(figures, request.spelling, rival)
    lines: list[Block] = [bold(answer), chart, *map(Small, (*more, method))]
    return Card(title, [*lines, note_line(notes)], Tone.ROLL, private=not question.share)


@refusal_card.register
def _misread(refusal: MisreadOdds) -> Card:
    before, after = refusal.before, refusal.after
    return spellings_card(
        refusal.error, _("No odds for that"), lambda s: ODDS([*before, s, *after], refusal.share)
    )


def luck_card(
    who: Text, tallies: Mapping[int, tuple[int, int]], everywhere: bool, latest: int | None
) -> Card:
    where = _("on this server") if everywhere else _("here")
    if latest:
        scope = _(
            "The last {rolls} open rolls {where}, with dropped and rerolled dice.",
            rolls=decimal(latest),
            where=where,
        )
    else:
        scope = _("Open rolls {where}, with dropped and rerolled dice.", where=where)
    overall, *sizes = luck(tallies)
    lines: list[Block] = [overall, *map(Small, (*sizes, spaced(scope, _("Dice have no memory."))))]
    return Card(_("{who}'s luck", who=who), lines, Tone.ROLL)
