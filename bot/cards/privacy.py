"""What is stored about a person, and erasing it."""

from bot.cards.actions import Calls
from bot.cards.blocks import Small
from bot.cards.card import Button, Card, Style, Tone
from bot.store.people import Holdings
from rules.message import _, abridged, capital, joined, ngettext

ASK = Calls[[]]("privacy.ask")
ERASE = Calls[[]]("privacy.erase")
_NAMED = 10
_BACKUPS = Small(_("The host's daily backups keep erased data for 7 more days of running."))

WARNING = Card(
    _("Erase your data on every server?"),
    [
        _(
            "Your characters, macros, hidden rolls, notes, tables, hands, portraits and narration "
            "go for good, with what the log says of you alone. You stop being a GM. Nothing that "
            "involved you can be undone."
        ),
        Small(_("Messages already in Discord stay there. A GM can /campaign export first.")),
        _BACKUPS,
    ],
    Tone.MIXED,
    [Button(_("Erase for good"), ERASE(), Style.DANGER)],
    private=True,
)
INTERRUPTED = Card(
    _("Not all erased yet"),
    [_("The bot lost its database part of the way through. It will finish by itself.")],
    Tone.MIXED,
    private=True,
)


def erased_card(damaged: int) -> Card:
    if not damaged:
        return Card(
            _("Erased"),
            [_("Undercup now stores nothing about you."), _BACKUPS],
            Tone.GOOD,
            private=True,
        )
    left = ngettext(
        "{count} record that names you is too damaged to read. Ask the bot's host to remove it.",
        "{count} records that name you are too damaged to read. Ask the bot's host to remove them.",
        damaged,
    )
    return Card(_("Erased, all but what is damaged"), [left], Tone.MIXED, private=True)


def holdings_card(held: Holdings) -> Card:
    names = abridged(held.characters, _NAMED)
    counts = [
        ngettext(
            "{count} character: {names}",
            "{count} characters: {names}",
            len(held.characters),
            names=names,
        ),
        ngettext("A part in {count} campaign", "A part in {count} campaigns", held.campaigns),
        ngettext("{count} action in the log", "{count} actions in the log", held.actions),
        ngettext("{count} hidden roll", "{count} hidden rolls", held.hidden_rolls),
        ngettext("{count} macro", "{count} macros", held.macros),
    ]
    kept = (joined(": ", (capital(kind.cap.things), n)) for kind, n in held.assets.items())
    if not (lines := [*(line for line in counts if line.args["count"]), *kept]):
        return Card(_("Your data"), [_("Undercup stores nothing about you.")], private=True)
    note = Small(_("Kept under your Discord id. The bot never reads your messages."))
    return Card(
        _("Your data"),
        [*lines, note, _BACKUPS],
        controls=[Button(_("Erase…"), ASK())],
        private=True,
    )
