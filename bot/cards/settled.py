"""What is left of a prompt's message once the prompt is answered."""

from collections.abc import Iterable

from bot.cards.card import Card, Tone
from bot.cards.markup import small
from bot.cards.render import asking_card
from rules.table.prompt import Prompt
from rules.table.table import Table


def settled_text(text: str, prompts: Iterable[Prompt], table: Table) -> str:
    """`table` is as it was while they waited. Narration, and other cards in the message, stay."""
    lines = text.split("\n")
    for prompt in prompts:
        card = asking_card(prompt, table)
        head, *body = "\n".join(filter(None, (card.heading, *card.lines))).split("\n")
        if (remains := _remains(card)) and head in lines:
            at = lines.index(head)
            lines[at:] = [remains, *(line for line in lines[at + 1 :] if line not in body)]
    return "\n".join(lines).strip()


def tone_shown(text: str) -> Tone:
    """That of the first title with a symbol, as when the message was made."""
    titles = (tone for line in text.split("\n") for tone in Tone if _titles(tone, line))
    return next(titles, Tone.PLAIN)


def _titles(tone: Tone, line: str) -> bool:
    return line.startswith(f"{tone.symbol} **")


def _remains(card: Card) -> str:
    if card.settled or card.tone is not Tone.WAIT:
        return card.settled
    return small(f"Answered: {card.title}")
