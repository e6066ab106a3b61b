"""Defense checks: one card that fills in as players roll."""

from dataclasses import replace
from functools import reduce

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, Style, Tone
from bot.cards.forms import Field, Form
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card
from bot.games.astro_inferno import words
from bot.games.astro_inferno.harm import wound_text
from rules.engine.play import Play
from rules.games.astro_inferno import activation, checks, defense
from rules.games.astro_inferno.defense import Defense, Guard, Result
from rules.message import (
    Message,
    Text,
    _,
    abridged,
    bold,
    dotted,
    joined,
    listed,
    ngettext,
    signed,
    spaced,
)
from rules.state.table import Table
from rules.text import NAME_LIMIT

ROLL = Action("astro.defend", defense.roll)
STRAIN = Action("astro.defense-strain", defense.strain)
COVER = Action("astro.cover", defense.cover)
LET_STAND = Action("astro.let-stand", defense.let_stand)
RESOLVE = Action("astro.resolve", defense.resolve)

_TONES = {
    Result.SAFE: Tone.GOOD,
    Result.BARELY_SAFE: Tone.MIXED,
    Result.WOUNDED: Tone.BAD,
    Result.BADLY_WOUNDED: Tone.DIRE,
}


@prompt_card.register
def defense_card(call: Defense, table: Table) -> Card:
    title: Text = _("Defense: {skill}", skill=call.skill) if call.skill else _("Defense")
    title = spaced(title, signed(call.modifier) if call.modifier else "")
    lines = [line for guard in call.guards for line in _guard_lines(table, guard, call.skill)]
    if not call.characters:
        results = {guard.result for guard in call.guards}
        tone = _TONES[max(results, key=list(Result).index)]
        return Card(title, [*lines, *_aftermath(call)], tone).narrated(call.said)
    for who in (table.characters[id] for id in call.unrolled):
        aim = checks.aim_of(who, call.skill, None, call.modifier)
        skill = "" if aim.skill == call.skill else aim.skill
        lines.append(dotted(spaced("⏳", bold(who)), skill, words.odds(aim.goal)))
    if deciding := [who for who in awaited(table, call) if who.id not in call.unrolled]:
        lines.append(
            ngettext(
                "{names} can still prevent a wound.",
                "{names} can still prevent a wound.",
                len(deciding),
                names=listed(deciding),
            )
        )
    if call.damages and not call.secret:
        order = reduce(
            lambda first, next: _("{first}, then {next}", first=first, next=next),
            list[Text](call.damages),
        )
        lines.append(Small(_("Damage, from the worst roll down: {order}", order=order)))
    return Card(title, lines, Tone.WAIT, _controls(table, call, bool(deciding))).narrated(call.said)


@event_card.register
def _defended(event: defense.Defended, table: Table) -> Cards:
    call = event.defense
    card = defense_card(call, table)
    wounds = [
        _("{name} takes {cost}", name=g.wound.name, cost=g.wound.cost)
        for g in call.guards
        if g.wound
    ]
    log = dotted(event.news, abridged(wounds, 6))
    card = replace(card, updates=call.id, log=log)
    if not event.last_roll or not call.characters:
        return card
    # An edit notifies nobody, and the last roll may leave someone else with a choice.
    others = [who for who in awaited(table, call) if who.id != call.guards[-1].who]
    line = _("{names}: the defense waits on you.", names=listed(others))
    nudge = Card(lines=[line], ping=ping_for(table, others), log="")
    return [card, nudge] if others else card


@view("astro.defend-with")
def other_skill_form(play: Play, prompt: str) -> Form:
    call = play.prompt(prompt, Defense)
    hint = _("A skill, a number, or both: jump 14")
    field = Field("instead", _("Skill or goal"), call.skill, hint, long=False, limit=NAME_LIMIT)
    return Form(_("Defend"), ROLL(prompt), [field])


def _guard_lines(table: Table, guard: Guard, called: str) -> list[Block]:
    check, result = guard.check, guard.result
    headline = dotted(
        spaced(_TONES[result].symbol, joined(": ", (bold(check.name), result))),
        words.plus(guard.points) if guard.points else "",
        _("covered by {ally}", ally=guard.covered_by) if guard.covered_by else "",
        _("takes {cost}", cost=bold(guard.wound.cost)) if guard.wound else "",
    )
    details = dotted(
        words.against(check.roll),
        words.source(check.aim, known=called),
        words.skill_point(check),
        words.cost_of_strain(table.characters.get(guard.who), check),
        activation.forfeit(guard.forfeited),
        _("no armor") if result is Result.BADLY_WOUNDED else "",
        wound_text(guard.wound) if guard.wound else "",
    )
    return [headline, Small(details)]


def _aftermath(call: Defense) -> list[Message]:
    lines = []
    if names := listed(g.check.name for g in call.guards if g.result is Result.BARELY_SAFE):
        lines.append(_("The GM sets a negative aspect on {names}.", names=names))
    if not call.damages and any(guard.hurt for guard in call.guards):
        lines.append(_("The GM deals the wounds with /astro damage."))
    return lines


def _controls(table: Table, call: Defense, deciding: bool) -> list[Control]:
    controls: list[Control] = []
    if call.unrolled:
        controls.append(Button(_("Defend"), ROLL(call.id), Style.MAIN))
        controls.append(Button(_("Other skill"), other_skill_form(call.id)))
    offers = [
        words.strain_offer(
            table.rules, table.characters[guard.who], guard.check.roll, defending=True
        )
        for guard in call.guards
        if defense.may_strain(table, guard)
    ]
    if offers:
        alike = all(offer == offers[0] for offer in offers)
        controls.append(Button(offers[0] if alike else _("Strain"), STRAIN(call.id)))
    if deciding:
        controls.append(Button(_("Let it stand"), LET_STAND(call.id)))
    controls.append(Button(_("Resolve now"), RESOLVE(call.id)))
    if any(defense.may_cover(table, guard) for guard in call.guards):
        about = dotted(words.plus(defense.cover_price(table)), Result.BARELY_SAFE)
        covers = [
            Option(_("Cover {name}", name=guard.check.name), COVER(call.id, guard.who), about)
            for guard in call.coverable
        ]
        controls.append(Menu(_("Cover an ally"), covers))
    return controls
