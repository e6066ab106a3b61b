"""Defense checks: one card that fills in as players roll."""

from dataclasses import replace

from bot.cards.actions import Action, view
from bot.cards.card import Button, Card, Control, Field, Form, Menu, Option, Style, Tone
from bot.cards.markup import bold, dotted, esc, signed, small
from bot.cards.render import Cards, awaited, event_card, ping_for, prompt_card
from bot.games.astro_inferno import words
from bot.games.astro_inferno.harm import wound_text
from bot.games.astro_inferno.words import PLUS
from rules.engine.play import Play
from rules.games.astro_inferno import checks, defense
from rules.games.astro_inferno.defense import Defense, Guard, Result
from rules.state.table import Table
from rules.text import NAME_LIMIT, abridged, listed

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
    title = f"Defense: {call.skill}" if call.skill else "Defense"
    title += f" {signed(call.modifier)}" if call.modifier else ""
    lines = [line for guard in call.guards for line in _guard_lines(table, guard, call.skill)]
    if not call.characters:
        results = {guard.result for guard in call.guards}
        tone = _TONES[max(results, key=list(Result).index)]
        return Card(title, [*lines, *_aftermath(call)], tone).narrated(call.said)
    for who in (table.characters[id] for id in call.unrolled):
        aim = checks.aim_of(who, call.skill, None, call.modifier)
        skill = "" if aim.skill == call.skill else aim.skill
        lines.append(dotted(f"⏳ {bold(who.name)}", skill, words.odds(aim.goal)))
    if deciding := [who for who in awaited(table, call) if who.id not in call.unrolled]:
        lines.append(f"{listed(esc(who.name) for who in deciding)} can still prevent a wound.")
    if call.damages and not call.secret:
        then = ", then ".join(map(str, call.damages))
        lines.append(small(f"Damage, from the worst roll down: {then}"))
    return Card(title, lines, Tone.WAIT, _controls(table, call, bool(deciding))).narrated(call.said)


@event_card.register
def _defended(event: defense.Defended, table: Table) -> Cards:
    call = event.defense
    card = defense_card(call, table)
    wounds = [f"{esc(g.wound.name)} takes {g.wound.cost}" for g in call.guards if g.wound]
    log = dotted(esc(event.news), abridged(wounds, 6))
    card = replace(card, updates=call.id, log=log)
    if not event.last_roll or not call.characters:
        return card
    # An edit notifies nobody, and the last roll may leave someone else with a choice.
    others = [who for who in awaited(table, call) if who.id != call.guards[-1].who]
    names = listed(esc(who.name) for who in others)
    nudge = Card(
        lines=[f"{names}: the defense waits on you."], ping=ping_for(table, others), log=""
    )
    return [card, nudge] if others else card


@view("astro.defend-with")
def other_skill_form(play: Play, prompt: str) -> Form:
    call = play.prompt(prompt, Defense)
    hint = "A skill, a number, or both: jump 14"
    field = Field("instead", "Skill or goal", call.skill, hint, long=False, limit=NAME_LIMIT)
    return Form("Defend", ROLL(prompt), [field])


def _guard_lines(table: Table, guard: Guard, called: str) -> list[str]:
    check, result = guard.check, guard.result
    source = words.source(check.aim)
    headline = dotted(
        f"{_TONES[result].symbol} {bold(check.name)}: {result}",
        f"{guard.points} {PLUS}" if guard.points else "",
        f"covered by {esc(guard.covered_by)}" if guard.covered_by else "",
        f"takes **{guard.wound.cost}**" if guard.wound else "",
    )
    details = dotted(
        words.against(check.roll),
        "" if source == called else source,
        "+1 skill point" if check.skill_point else "",
        words.cost_of_strain(table.characters.get(guard.who), check),
        words.lost(guard.forfeited),
        "no armor" if result is Result.BADLY_WOUNDED else "",
        wound_text(guard.wound) if guard.wound else "",
    )
    return [headline, small(details)]


def _aftermath(call: Defense) -> list[str]:
    lines = []
    if barely := [esc(g.check.name) for g in call.guards if g.result is Result.BARELY_SAFE]:
        lines.append(f"The GM sets a negative aspect on {listed(barely)}.")
    if not call.damages and any(guard.hurt for guard in call.guards):
        lines.append("The GM deals the wounds with /astro damage.")
    return lines


def _controls(table: Table, call: Defense, deciding: bool) -> list[Control]:
    controls: list[Control] = []
    if call.unrolled:
        controls.append(Button("Defend", ROLL(call.id), Style.MAIN))
        controls.append(Button("Other skill", other_skill_form(call.id)))
    if any(defense.may_strain(table, guard) for guard in call.guards):
        controls.append(Button("Strain: safe for 1d6 SAN", STRAIN(call.id)))
    if deciding:
        controls.append(Button("Let it stand", LET_STAND(call.id)))
    controls.append(Button("Resolve now", RESOLVE(call.id)))
    if any(guard.points for guard in call.guards):
        covers = [
            Option(f"Cover {guard.check.name}", COVER(call.id, guard.who), "1 [+] · barely safe")
            for guard in call.coverable
        ]
        controls.append(Menu("Cover an ally", covers))
    return controls
