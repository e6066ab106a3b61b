"""What is stored about a person, and erasing it."""

from bot.cards.actions import ActionCall
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.markup import esc, small
from bot.store.people import Holdings
from rules.text import counted, listed

ASK = ActionCall("privacy.ask", ())
ERASE = ActionCall("privacy.erase", ())
_NAMED = 10

WARNING = Card(
    "Erase your data on every server?",
    [
        "Your characters, macros, hidden rolls and log entries go for good. You stop being a GM, "
        "and your campaigns' undo history is cleared.",
        small("Messages already in Discord stay there. A GM can /campaign export first."),
    ],
    Tone.MIXED,
    [Button("Erase for good", ERASE, Style.DANGER)],
    private=True,
)
ERASED = Card("Erased", ["Undercup now stores nothing about you."], Tone.GOOD, private=True)


def holdings_card(held: Holdings) -> Card:
    names = [esc(name) for name in held.characters[:_NAMED]]
    if len(held.characters) > _NAMED:
        names.append(f"{len(held.characters) - _NAMED} more")
    characters = counted(len(held.characters), "character")
    lines = [
        f"{characters}: {listed(names)}" if names else "",
        f"A part in {counted(held.campaigns, 'campaign')}" if held.campaigns else "",
        f"{counted(held.actions, 'action')} in the log" if held.actions else "",
        counted(held.hidden_rolls, "hidden roll") if held.hidden_rolls else "",
        counted(held.macros, "macro") if held.macros else "",
    ]
    if not any(lines):
        return Card("Your data", ["Undercup stores nothing about you."], private=True)
    note = small("Kept under your Discord id. The bot never reads your messages.")
    return Card("Your data", [*lines, note], controls=[Button("Erase…", ASK)], private=True)
