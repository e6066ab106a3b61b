"""How a seal is shown, before and after its reveal."""

from bot.cards.actions import View
from bot.cards.card import Button, Card, Tone
from bot.cards.markup import small
from bot.cards.render import Cards, event_card
from rules.moves import sealing
from rules.state.secrets import Secret
from rules.state.table import Table
from rules.text import shorten

VERIFY = View("seal.verify", sealing.verify_revealed)

_LINE_SHOWN = 800


def seal_line(seal: str, number: int, of: int | None = None) -> str:
    return small(f"Seal {number} of {of or number}: {seal}")


def proof(secret: Secret, seals: int) -> list[str]:
    return [_printed(secret.line, secret.id), seal_line(secret.seal, secret.number, seals)]


def verify_button(secret: Secret) -> Button:
    return Button("Verify", VERIFY(secret.id))


def line_card(secret: Secret, file: str) -> Card:
    lines = [f"To check it yourself: `sha256sum {file}`", small(f"SHA-256: {secret.seal}")]
    return Card("The sealed line, as a file", lines, Tone.HIDDEN, private=True)


def _printed(line: str, id: str) -> str:
    if len(line) > _LINE_SHOWN:
        return small(
            f"The sealed line is long: `/verify line:{shorten(id, 40)}` sends it as a file."
        )
    return small(f"`{line}`")


@event_card.register
def _verified(event: sealing.Verified, table: Table | None) -> Cards:
    hashed = [_printed(event.sealed.line, event.sealed.id), small(f"SHA-256: {event.seal}")]
    if event.matches is None:
        advice = "No roll revealed here has that id. Compare this with the seal on its card."
        return Card("The line's seal", [advice, *hashed], Tone.HIDDEN, private=True)
    if event.matches:
        verdict = "These faces were fixed when the seal was posted."
        return Card("The seal matches", [verdict, *hashed], Tone.GOOD, private=True)
    verdict = "This is not the line that was sealed."
    return Card("The seal does not match", [verdict, *hashed], Tone.BAD, private=True)
