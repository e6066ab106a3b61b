"""How a seal is shown, before and after its reveal."""

from bot.cards.actions import View
from bot.cards.blocks import Block, File, Small
from bot.cards.card import Button, Card, Tone
from bot.cards.render import Cards, event_card
from rules.message import _, code
from rules.moves import sealing
from rules.state.secrets import Secret
from rules.state.table import Table
from rules.text import shorten

VERIFY = View("seal.verify", sealing.verify_revealed)

_LINE_SHOWN = 800


def seal_line(seal: str, number: int, of: int | None = None) -> Block:
    return Small(_("Seal {number} of {of}: {seal}", number=number, of=of or number, seal=seal))


def proof(secret: Secret, seals: int) -> list[Block]:
    return [printed_line(secret.line, secret.id), seal_line(secret.seal, secret.number, seals)]


def verify_button(secret: Secret) -> Button:
    return Button(_("Verify"), VERIFY(secret.id))


def line_card(secret: Secret) -> Card:
    file = File(f"{secret.id}.txt", secret.line.encode())
    how = _("To check it yourself: {command}", command=code(f"sha256sum {file.name}"))
    lines: list[Block] = [how, _hashed(secret.seal), file]
    return Card(_("The sealed line, as a file"), lines, Tone.HIDDEN, private=True)


def printed_line(line: str, id: str) -> Block:
    if len(line) <= _LINE_SHOWN:
        return Small(code(line))
    command = code(f"/verify line:{shorten(id, 40)}")
    return Small(_("The sealed line is long: {command} sends it as a file.", command=command))


def _hashed(seal: str) -> Block:
    return Small(_("SHA-256: {seal}", seal=seal))


@event_card.register
def _verified(event: sealing.Verified, table: Table | None) -> Cards:
    hashed = [printed_line(event.sealed.line, event.sealed.id), _hashed(event.seal)]
    if event.matches is None:
        advice = _("No roll revealed here has that id. Compare this with the seal on its card.")
        return Card(_("The line's seal"), [advice, *hashed], Tone.HIDDEN, private=True)
    if event.matches:
        verdict = _("These faces were fixed when the seal was posted.")
        return Card(_("The seal matches"), [verdict, *hashed], Tone.GOOD, private=True)
    verdict = _("This is not the line that was sealed.")
    return Card(_("The seal does not match"), [verdict, *hashed], Tone.BAD, private=True)
