"""Attached files: a character to import, and stat blocks for the bestiary."""

from typing import Any

from discord import Attachment, Interaction

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Style, Tone
from bot.cards.forms import Form, Upload
from bot.cards.render import Cards, event_card
from bot.cogs.base import TableCog
from bot.cogs.character import IMPORT
from bot.dispatch.dispatcher import Dispatcher
from bot.dispatch.interactions import Uploaded, actor_of
from bot.games.freeform.cog import STOCK
from bot.transfer.sheet_files import SheetFiles, require_size
from rules.engine.play import Play
from rules.games.d20 import bestiary, importing
from rules.games.d20.editions import require_d20
from rules.games.d20.foes import sheet_for
from rules.message import Text, _, abridged, bold, dotted, first_few, ngettext, spaced
from rules.sheets.d20 import Found
from rules.sheets.d20.written import sections_of
from rules.state.table import Table

KEEP = Action("d20.import.keep", importing.keep)

_SHOWN = 12
_GAPS_SHOWN = 10


class FilesCog(TableCog):
    """Nothing is downloaded until the table has said that it could use it."""

    def __init__(self, dispatcher: Dispatcher) -> None:
        super().__init__(dispatcher)
        self._files = SheetFiles()
        dispatcher.handle(IMPORT, self._import)
        dispatcher.handle(STOCK, self._stock)

    async def _stock(self, interaction: Interaction, file: Uploaded) -> None:
        await self.dispatcher.consult(actor_of(interaction), bestiary.show)
        blocks = await self._files.stat_blocks(file.filename, await _bytes_of(file))
        await self.dispatcher.play(interaction, bestiary.stock, blocks)

    async def _import(self, interaction: Interaction, file: Uploaded) -> None:
        await self.dispatcher.consult(actor_of(interaction), require_d20)
        found = await self._files.character(file.filename, await _bytes_of(file))
        await self.dispatcher.view(interaction, _preview, found)


async def _bytes_of(file: Attachment) -> bytes:
    require_size(file.filename, file.size)
    return await file.read()


@view("d20.import.form")
def import_form(play: Play) -> Form:
    about = _("A D&D Beyond PDF or JSON, the fillable 2014 sheet, or Pathbuilder's JSON")
    return Form(_("Import a character"), IMPORT.begun(), [Upload("file", _("File"), about=about)])


def _preview(play: Play, found: Found) -> Card:
    """The button carries the numbers, so the file itself is never stored."""
    sheet_for(play, found.creature)
    who = importing.meant(play, found.name)
    lines: list[Block] = []
    for section, entries in sections_of(found.creature)._asdict().items():
        names = [entry.partition(": ")[0] for entry in entries] if section == "actions" else entries
        lines.append(dotted(*first_few(names, _SHOWN)))
    if found.missing:
        lines.append(_("**Missing**, to type in: {numbers}", numbers=abridged(found.missing, 50)))
    if found.skipped:
        lines.append(Small(_("Not read: {parts}", parts=abridged(found.skipped, 50))))
    if who:
        lines.append(Small(_("This updates {who}. Hit points and counters stay.", who=who)))
    numbers: dict[str, Any] = found.creature.model_dump(mode="json")
    call = KEEP.begun(found.name, numbers).as_(who.id if who else "")
    keep = Button(_("Keep"), call, Style.MAIN)
    tone = Tone.MIXED if found.missing else Tone.PLAIN
    return Card(found.name or _("Your character"), lines, tone, [keep]).as_question()


@event_card.register
def _stocked(event: bestiary.Stocked, table: Table) -> Cards:
    added = event.added
    lines: list[Block] = [abridged([one.name for one in added], _SHOWN)]
    if count := event.replaced:
        lines.append(
            ngettext(
                "{count} replaces one of its name.", "{count} replace those of their names.", count
            )
        )
    if event.unused:
        lines.append(_("Left out: {why}.", why=abridged(event.unused, 50)))
    title = ngettext("{count} monster added", "{count} monsters added", len(added))
    return Card(
        title, [*lines, *map(Small, _gaps(added)), Small(_("/track add brings one in by name."))]
    )


def _gaps(added: list[Found]) -> list[Text]:
    """A missing number is always named. A whole book's unread parts are only counted."""
    partly = sum(bool(one.skipped and not one.missing) for one in added)
    named = [one for one in added if one.missing or (one.skipped and partly <= _GAPS_SHOWN)]
    gaps = [spaced(bold(one.name), bestiary.gaps_in(one)) for one in named]
    if partly <= _GAPS_SHOWN:
        return gaps
    counted = _(
        "Parts of {count} stat blocks were not read. Add up to {most} at once to see which.",
        count=partly,
        most=_GAPS_SHOWN,
    )
    return [*gaps, counted]


@event_card.register
def _listed(event: bestiary.Listed, table: Table) -> Cards:
    own = ngettext(
        "{count} monster of this campaign", "{count} monsters of this campaign", len(event.own)
    )
    hosts = ngettext("{count} from the host", "{count} from the host", event.hosts)
    hint = Small(_("Attach a file of stat blocks to add more. /track add finds any by name."))
    return Card(_("Bestiary"), [dotted(own, hosts), abridged(event.own, 60), hint])
