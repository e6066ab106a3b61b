"""What a player does about a system's roll: push it, spend Luck, take a Benny."""

import re

from rules import systems
from rules.engine.events import Event
from rules.engine.play import Play
from rules.engine.records import Spending
from rules.errors import RuleError
from rules.message import Mention, Text, _
from rules.moves import hidden_rolls, rolls, seating
from rules.state.character import Character
from rules.state.secrets import Secret, Show
from rules.systems import Roll, Step
from rules.text import fold, whole_number

_ENDING = re.compile("(?: points?| tokens?|ies|y|s)$")
_GONE = _("That roll has no such step.")


class StepsOffered(Event):
    """For a roll that is told in a line, on a card that is not its own."""

    who: Character
    roll: Roll
    offer: rolls.Offer


def offer_privately(play: Play, who: Character, roll: Roll) -> None:
    if not who.veiled and (offer := rolls.offer_for(play, [roll], who)):
        play.emit(StepsOffered(who, roll, offer))


def take(
    play: Play, id: str, roller: int, character: str, packed: str, label: str, answer: str = ""
) -> None:
    """From an open roll, which its button carries."""
    roll, step = offered(play, id, roller, packed, label)
    play.keep(Spending(id))
    who = rolls.named(play, Show.EVERYONE)
    _take(play, roll, step, answer, Show.EVERYONE, who, _payer(play, character))


def take_hidden(play: Play, id: str, place: int, answer: str = "") -> None:
    """From a hidden roll, for its audience: the whole table, once it is revealed."""
    secret, roll, step = offered_hidden(play, id, place)
    play.keep(Spending(id))
    payer = _payer(play, secret.character)
    who = payer if payer and payer != seating.current(play) and not payer.unseen else None
    show = Show.EVERYONE if secret.revealed else secret.show
    _take(play, roll, step, answer, show, who, payer)


def offered(play: Play, id: str, roller: int, packed: str, label: str) -> tuple[Roll, Step]:
    _require_open(play, id, roller)
    try:
        return systems.unpack(packed, label)
    except (ValueError, IndexError):
        raise RuleError(_GONE) from None


def offered_hidden(play: Play, id: str, place: int) -> tuple[Secret, Roll, Step]:
    secret = hidden_rolls.peek(play, id)
    _require_open(play, id, secret.roller)
    if not (roll := open_to_steps(secret)) or place not in range(len(roll.steps)):
        raise RuleError(_GONE)
    return secret, roll, roll.steps[place]


def open_to_steps(secret: Secret) -> Roll | None:
    """The system roll under a seal, unless its next step has been taken."""
    found = [] if secret.spent else secret.system_rolls()
    return found[0] if len(found) == 1 else None


def _require_open(play: Play, id: str, roller: int) -> None:
    if play.actor.user != roller:
        raise RuleError(_("That is for {who}, who made the roll.", who=Mention("user", roller)))
    if play.records.is_spent(id):
        raise RuleError(_("You have already acted on that roll."))


def _payer(play: Play, character: str) -> Character | None:
    who = play.maybe_table.characters.get(character) if play.maybe_table else None
    if who:
        play.require_control(who)
    return who


def _take(
    play: Play,
    roll: Roll,
    step: Step,
    answer: str,
    show: Show,
    who: Character | None,
    payer: Character | None,
) -> None:
    after = roll.take(step, play.dice, whole_number(answer) if answer else None)
    paid = _pay(play, payer, step, show) if payer else ""
    if payer and paid and payer.veiled and show is Show.EVERYONE:
        play.whisper(paid)
        paid = ""
    again = show is not Show.EVERYONE and not step.then
    rolls.tell(play, [after], show, who, (paid,) if paid else (), again, payer)


def _pay(play: Play, who: Character, step: Step, show: Show) -> Text:
    counters = {name: n for name, n in who.numbers().items() if isinstance(n, int)}
    alike = [name for name in counters if _stem(name) == _stem(step.counter)]
    if not (step.counter and alike):
        return ""
    name = step.counter if step.counter in alike else alike[0]
    was = counters[name]
    now = was - step.cost if step.resets is None else step.resets
    if now < 0:
        raise RuleError(
            _(
                "That costs {cost}, and {who} has {name} {left}. /set corrects a number.",
                cost=step.cost,
                who=who,
                name=name,
                left=was,
            )
        )
    if step.priced_by_dice and show is not Show.EVERYONE:
        return _(
            "{who}'s {name} is unchanged, as the price would tell the roll. Pay it with /set.",
            who=who,
            name=name,
        )
    play.put(play.fresh(who).corrected(name, f"={now}"))
    return _("{who}'s {name}: {was} → {now}", who=who, name=name, was=was, now=now)


def _stem(counter: str) -> str:
    """`fate`, `fate point` and `fate points` are one counter, as are `benny` and `bennies`."""
    return _ENDING.sub("", fold(counter))
