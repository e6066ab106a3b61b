"""An opposed action's five steps, on one card."""

from dataclasses import replace

from bot.cards.blocks import Arithmetic, Block, Divider
from bot.cards.card import Button, Card, Control, Style, Tone
from bot.cards.panels import TURN_OF, result_key, turn_controls
from bot.cards.phrases import action_title, added
from bot.cards.render import Cards, event_card, ping_for
from bot.cards.seals import proof, verify_button
from bot.games.flagstone.sums import (
    footnote,
    margin_of,
    opening,
    potency_line,
    sum_of,
    thrown,
    tone_of,
)
from rules.frozen import frozen
from rules.games.flagstone.breath import winded_label
from rules.games.flagstone.moves.checks import verdict
from rules.games.flagstone.moves.resolution import Declared, Impact, Prevention, Resolved
from rules.games.flagstone.sheet import sheet_of
from rules.games.flagstone.stats import POOLS, Domain
from rules.message import Text, _, bold, dotted, joined, spaced
from rules.state.character import Character
from rules.state.table import Table

STEPS = (_("Declaration"), _("Prevention"), _("Avoidance"), _("Impact"))
SECRET = _("numbers secret")


def headline(actor: Character, target: Character, declared: Declared) -> Text:
    return action_title(actor, declared.attempt.name, target)


def manner(declared: Declared, rated: bool) -> Text:
    attempt, aim = declared.attempt, declared.called_shot
    words = (
        str(attempt.rating) if rated else "",
        "" if attempt.domain is Domain.PHYSICAL else attempt.domain,
        _("called shot: {aim}", aim=aim) if aim else "",
        _("out of turn") if declared.out_of_turn else "",
    )
    return joined(", ", words)


@frozen
class _Account:
    """The action as the table sees it or, with `unveiled`, as a GM does."""

    event: Resolved
    unveiled: bool

    def hides(self, *characters: Character) -> bool:
        return not self.unveiled and any(who.veiled for who in characters)

    def card(self) -> Card:
        event = self.event
        steps = [[self._declaration()], [*map(self._try, event.preventions)] or [_("none")]]
        if event.outcome:
            steps.append(self._avoidance())
        if event.impact:
            steps.append([self._impact(event.impact)])
        lines: list[Block] = [self._ending(event.impact) if event.impact else "", Divider()]
        for name, (first, *rest) in zip(STEPS, steps, strict=False):
            lines += map(Arithmetic, (spaced(bold(name), first), *rest))
        if event.impact:
            lines.append(spaced(bold(_("Resolution")), self._resolution(event.impact)))
        if not self.hides(event.actor):
            left = _("{count} Breath left", count=sheet_of(event.actor).breath.now)
            declared = event.declared
            lines.append(
                footnote(declared.attempt, declared.bill, left, opening(declared.opens_with))
            )
        tone = Tone.DIRE if self._felled() else tone_of(event.outcome, self.hides(event.actor))
        if self.hides(event.target) and tone in (Tone.GREAT, Tone.MIXED):
            tone = Tone.GOOD
        title = joined(": ", (headline(event.actor, event.target, event.declared), self._result()))
        return Card(title, lines, tone)

    def _result(self) -> Text:
        event = self.event
        if event.outcome is None:
            return _("prevented")
        if event.impact is None:
            return verdict(event.outcome)
        effect = "" if self.hides(event.target) else self._amount(event.impact)
        potency = "" if self.hides(event.actor) else verdict(event.outcome)
        return joined(", ", (effect, potency)) or _("it takes effect")

    def _amount(self, impact: Impact) -> Text:
        pool = self.event.declared.pool
        if self.event.declared.attempt.heals:
            healed = sheet_of(self.event.target).pool(pool).now - impact.was
            return _("{count} {pool} back", count=healed, pool=POOLS[pool])
        if pool == "health":
            return _("{count} damage", count=impact.amount)
        return _("{count} damage to {pool}", count=impact.amount, pool=POOLS[pool])

    def _declaration(self) -> Text:
        hidden = self.hides(self.event.actor)
        how = manner(self.event.declared, rated=not hidden)
        return dotted(how, SECRET if hidden else sum_of(self.event.roll))

    def _try(self, tried: Prevention) -> Text:
        who = tried.who
        result = _("{who} stops it", who=who) if tried.stopped else _("{who} fails", who=who)
        if self.hides(who):
            return result
        return dotted(joined(": ", (result, sum_of(tried.roll))), _("paid {bill}", bill=tried.bill))

    def _avoidance(self) -> list[Text]:
        event = self.event
        assert event.outcome
        roll: Text = _("skipped, as the target is willing")
        if event.avoidance:
            roll = SECRET if self.hides(event.target) else sum_of(event.avoidance)
        if self.hides(event.actor, event.target):
            return [roll]
        return [dotted(roll, margin_of(event.outcome)), potency_line(event.outcome)]

    def _impact(self, impact: Impact) -> Text:
        event, declared = self.event, self.event.declared
        if self.hides(event.actor):
            return SECRET
        if declared.damage is not None:
            typed = _("typed {number}", number=bold(impact.amount))
            return _("typed by the GM") if self.hides(event.target) else typed
        rolled = thrown(impact.rolled)
        if declared.impact:
            rolled = _("typed {dice} ({total})", dice=declared.impact, total=impact.total)
        if self.hides(event.target):
            return _(
                "{dice} = {total}, before secret Mitigation", dice=rolled, total=bold(impact.total)
            )
        less = added([(-impact.mitigation.total, _("Mitigation"))])
        if less and len(impact.mitigation.terms) + 2 * len(impact.mitigation.dice) > 1:
            less = _("{less} ({dice})", less=less, dice=thrown(impact.mitigation))
        return spaced(rolled, less, "=", bold(impact.amount))

    def _resolution(self, impact: Impact) -> Text:
        event = self.event
        pool, aim, sheet = event.declared.pool, event.declared.called_shot, sheet_of(event.target)
        seen = not self.hides(event.target)
        change = spaced(POOLS[pool], impact.was, "→", sheet.pool(pool).now) if seen else SECRET
        secondary = impact.secondary or (aim.effect if aim else "")
        if aim and self.hides(event.actor) and not seen:
            secondary = aim.effect
        winded = sheet.winded if seen and aim and aim.wound == "breath" else None
        return dotted(joined(": ", (event.target, change)), secondary, winded_label(winded))

    def _ending(self, impact: Impact) -> Text:
        who, pool = self.event.target, self.event.declared.pool
        if self._felled():
            return bold(dotted(who, _("dying")))
        if sheet_of(who).pool(pool).now == 0 < impact.was:
            spent = _("No {pool} left for {who}.", pool=POOLS[pool], who=who)
            return spaced(bold(spent), _("The GM says what they give up."))
        return ""

    def _felled(self) -> bool:
        event = self.event
        stood = event.impact and event.declared.pool == "health" and event.impact.was > 0
        return bool(stood) and sheet_of(event.target).dying


def next_steps(table: Table, who: Character) -> list[Control]:
    return [Button(_("My turn"), TURN_OF(who.id), Style.MAIN), *turn_controls(table, who)]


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
