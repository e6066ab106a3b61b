"""An opposed action's five steps, on one card."""

from dataclasses import dataclass, replace

from bot.cards.card import Button, Card, Control, Style, Tone
from bot.cards.markup import action_title, dice, dotted, esc, small
from bot.cards.panels import TURN_OF, result_key, turn_controls
from bot.cards.render import Cards, event_card, ping_for
from bot.cards.seals import proof, verify_button
from bot.games.flagstone.sums import footnote, margin_of, opening, potency_line, sum_of, tone_of
from rules.games.flagstone.moves.checks import verdict
from rules.games.flagstone.moves.resolution import Declared, Impact, Prevention, Resolved
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import Domain
from rules.state.character import Character
from rules.state.table import Table

STEPS = ("Declaration", "Prevention", "Avoidance", "Impact")
SECRET = "numbers secret"


def headline(actor: Character, target: Character, declared: Declared) -> str:
    return action_title(actor.name, declared.attempt.name, target.name)


def manner(declared: Declared, rated: bool) -> str:
    attempt = declared.attempt
    words = (
        str(attempt.rating) if rated else "",
        "" if attempt.domain is Domain.PHYSICAL else attempt.domain,
        f"called shot: {declared.aim}" if declared.aim else "",
        "out of turn" if declared.out_of_turn else "",
    )
    return ", ".join(filter(None, words))


@dataclass(frozen=True, slots=True)
class _Account:
    """The action as the table sees it or, with `unveiled`, as a GM does."""

    event: Resolved
    unveiled: bool

    def hides(self, *characters: Character) -> bool:
        return not self.unveiled and any(who.veiled for who in characters)

    def card(self) -> Card:
        event = self.event
        steps = [self._declaration(), self._prevention()]
        if event.outcome:
            steps.append(self._avoidance())
        if event.impact:
            steps.append(self._impact(event.impact))
        working = (f"**{name}** {step}" for name, step in zip(STEPS, steps, strict=False))
        lines = [small(line) for step in working for line in step.split("\n")]
        if event.impact:
            lines.append(f"**Resolution** {self._resolution(event.impact)}")
        if not self.hides(event.actor):
            left = f"{sheet_of(event.actor).breath.now} Breath left"
            declared = event.declared
            lines.append(
                footnote(declared.attempt, declared.bill, left, opening(declared.opens_with))
            )
        tone = Tone.DIRE if self._felled() else tone_of(event.outcome, self.hides(event.actor))
        if self.hides(event.target) and tone in (Tone.GREAT, Tone.MIXED):
            tone = Tone.GOOD
        title = f"{headline(event.actor, event.target, event.declared)}: {self._result()}"
        return Card(title, lines, tone)

    def _result(self) -> str:
        event = self.event
        if event.outcome is None:
            return "prevented"
        if event.impact is None:
            return verdict(event.outcome)
        effect = "" if self.hides(event.target) else self._amount(event.impact)
        potency = "" if self.hides(event.actor) else verdict(event.outcome)
        return ", ".join(filter(None, (effect, potency))) or "it takes effect"

    def _amount(self, impact: Impact) -> str:
        pool = self.event.declared.pool
        if self.event.declared.attempt.heals:
            return f"{sheet_of(self.event.target).pool(pool).now - impact.was} {pool.title()} back"
        return f"{impact.amount} damage" + ("" if pool == "health" else f" to {pool.title()}")

    def _declaration(self) -> str:
        hidden = self.hides(self.event.actor)
        how = manner(self.event.declared, rated=not hidden)
        return dotted(how, SECRET if hidden else sum_of(self.event.roll))

    def _prevention(self) -> str:
        return "\n".join(map(self._try, self.event.preventions)) or "none"

    def _try(self, tried: Prevention) -> str:
        result = f"{esc(tried.who.name)} {'stops it' if tried.stopped else 'fails'}"
        if self.hides(tried.who):
            return result
        return dotted(f"{result}: {sum_of(tried.roll)}", f"paid {tried.bill}")

    def _avoidance(self) -> str:
        event = self.event
        assert event.outcome
        if event.avoidance is None:
            roll = "skipped, as the target is willing"
        else:
            roll = SECRET if self.hides(event.target) else sum_of(event.avoidance)
        if self.hides(event.actor, event.target):
            return roll
        return f"{dotted(roll, margin_of(event.outcome))}\n{potency_line(event.outcome)}"

    def _impact(self, impact: Impact) -> str:
        event = self.event
        if self.hides(event.actor):
            return SECRET
        if event.declared.damage is not None:
            return "typed by the GM" if self.hides(event.target) else f"typed **{impact.amount}**"
        if event.declared.impact:
            rolled = f"typed {esc(event.declared.impact)} ({impact.total})"
        else:
            rolled = f"{len(impact.faces)}d{event.declared.attempt.rating.die} {dice(impact.faces)}"
        if self.hides(event.target):
            return f"{rolled} = **{impact.total}**, before secret Mitigation"
        less = f" {'−' if impact.mitigation > 0 else '+'} {abs(impact.mitigation)} Mitigation"
        return f"{rolled}{less if impact.mitigation else ''} = **{impact.amount}**"

    def _resolution(self, impact: Impact) -> str:
        event = self.event
        name, pool, sheet = esc(event.target.name), event.declared.pool, sheet_of(event.target)
        now, aim = sheet.pool(pool).now, event.declared.called_shot
        seen = not self.hides(event.target)
        change = f"{name}: {pool.title()} {impact.was} → {now}" if seen else f"{name}: {SECRET}"
        secondary = impact.secondary or (aim.effect if aim else "")
        if aim and self.hides(event.actor) and not seen:
            secondary = aim.effect
        winded = seen and aim and aim.wound == "breath" and sheet.winded
        end = ""
        if self._felled():
            end = f"\n**{name} · dying**"
        elif now == 0 < impact.was:
            end = f"\n**No {pool.title()} left for {name}.** The GM says what they give up."
        return dotted(change, secondary, f"Winded {winded.name}" if winded else "") + end

    def _felled(self) -> bool:
        event = self.event
        stood = event.impact and event.declared.pool == "health" and event.impact.was > 0
        return bool(stood) and sheet_of(event.target).dying


def next_steps(table: Table, who: Character) -> list[Control]:
    return [Button("My turn", TURN_OF(who.id), Style.MAIN), *turn_controls(table, who)]


@event_card.register
def _resolved(event: Resolved, table: Table) -> Cards:
    actor, card = event.actor, _Account(event, unveiled=False).card()
    controls = next_steps(table, actor)
    key = result_key(table, actor) if len(controls) > 1 else ""
    if event.secret:
        card = replace(card, ping=ping_for(table, [actor]))
        # The sealed line would show a secret foe's die, and so bracket its bonus.
        if not actor.veiled:
            card = replace(card, lines=[*card.lines, *proof(event.secret, event.seals)])
            # Verify outlasts the turn, so this card leaves End turn to the panel.
            controls, key = [controls[0], verify_button(event.secret)], ""
    card = replace(card, controls=controls, offers=key)
    involved = [actor, event.target, *(tried.who for tried in event.preventions)]
    if event.for_gm and any(who.veiled for who in involved):
        return [replace(_Account(event, unveiled=True).card(), private=True), card]
    return card
