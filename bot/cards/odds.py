"""The odds of a roll, and a player's luck."""

from collections.abc import Mapping

from bot.cards.actions import Calls
from bot.cards.card import Card, Tone
from bot.cards.markup import esc, small
from bot.cards.render import refusal_card
from bot.cards.rolls import code_block, note_line, spellings_card
from rules.dice.odds import chart, describe, luck, odds
from rules.moves.odds import MisreadOdds, Question
from rules.text import possessive, shorten

ODDS = Calls[[list[str], bool]]("odds")

_SPELLING = 200


def odds_card(question: Question) -> Card:
    """Slow, up to the budget of the odds: not for the event loop."""
    request, versus, notes = question.request, question.versus, question.notes
    figures = odds(request, versus)
    asked = " against ".join(shorten(r.spelling, _SPELLING) for r in (request, versus) if r)
    answer, *more, method = describe(figures).splitlines()
    if request.jobs[0].times > 1:
        method = f"For each of the {request.jobs[0].times} rolls. {method}"
    lines = [f"**{answer}**", *more, code_block(chart(figures)), small(method), note_line(notes)]
    return Card(f"Odds of {esc(asked)}", lines, Tone.ROLL, private=not question.share)


@refusal_card.register
def _misread(refusal: MisreadOdds) -> Card:
    before, after = refusal.before, refusal.after
    return spellings_card(
        refusal.error, "No odds for that", lambda s: ODDS([*before, s, *after], refusal.share)
    )


def luck_card(
    name: str, tallies: Mapping[int, tuple[int, int]], everywhere: bool, latest: int | None
) -> Card:
    rolls = f"The last {latest:,} open rolls" if latest else "Open rolls"
    where = "on this server" if everywhere else "here"
    scope = f"{rolls} {where}, with dropped and rerolled dice. Dice have no memory."
    overall, *sizes = luck(tallies).splitlines()
    lines = [overall, *map(small, (*sizes, scope))]
    return Card(f"{esc(possessive(name))} luck", lines, Tone.ROLL)
