"""A system's odds, and how to type its roll."""

from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Tone
from bot.cards.odds_charts import outcomes_chart
from bot.cards.rolls import ROLL, note_line
from bot.locales import Language
from rules.errors import RuleError
from rules.message import Text, _, bold, code, dotted, joined, listed
from rules.state.secrets import Show
from rules.systems import Grade, Request, text
from rules.systems.catalog import LIBRARY
from rules.text import quoted


def system_odds(request: Request, notes: tuple[Text, ...], share: bool, language: Language) -> Card:
    odds = request.odds()
    method = _("Exact, for the first roll")
    lines: list[Block] = [*text.describe(odds), text.in_all(odds), outcomes_chart(odds, language)]
    lines += [Small(method), note_line(notes)]
    return Card(_("Odds of {dice}", dice=request.spelling), lines, Tone.ROLL, private=not share)


def system_help(typed: str) -> Card:
    if (system := LIBRARY.find(typed)) is None:
        raise RuleError(
            _(
                "There is no system called {typed}. Pick one from the list, or give a macro "
                "outcomes of your own with /macro save.",
                typed=quoted(typed),
            )
        )
    outcomes = [outcome for outcome in system.outcomes if outcome.grade is not Grade.NONE]
    spellings = [*system.also, *(alias.example for alias in system.aliases if not alias.refusal)]
    lines: list[Block] = [
        code(system.usage),
        _("Such as {roll}, or the same in /odds.", roll=code(f"/roll dice:{system.example}")),
        _("Outcomes: {outcomes}", outcomes=joined(", ", outcomes)),
        dotted(*map(bold, system.flags)),
        Small(
            _("Also typed as {names}.", names=listed(map(code, spellings), "or"))
            if spellings
            else ""
        ),
        Small(
            _(
                "A campaign can play it: {command}",
                command=code(f"/conflict start game:{system.id}"),
            )
        ),
    ]
    try_it = Button(system.example, ROLL(system.example, Show.EVERYONE))
    return Card(system.name, lines, controls=[try_it], private=True)
