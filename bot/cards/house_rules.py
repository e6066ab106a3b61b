"""House rules, each explained where it is set."""

from collections.abc import Sequence

from bot.cards.actions import Action, view
from bot.cards.blocks import Block, Small
from bot.cards.card import Button, Card, Control, Menu, Option, one_of
from bot.cards.forms import Choice, Field, Form, Part, Pick, number_field
from bot.cards.homes import Home
from bot.cards.paging import Page
from rules.engine.play import Play
from rules.message import _, bold, code, dotted, joined
from rules.moves import campaigns
from rules.state.house_rules import SETTING_LIMIT, FreeText, HouseRule, Topic
from rules.state.table import Table

SET = Action("campaign.rule", campaigns.set_rule)

HOUSE_RULES = _("House rules")
RULES_SHOWN = 8


def rules_in_view(table: Table) -> list[HouseRule]:
    """A short list whole. Of a long one, what matters most or has been changed."""
    every = campaigns.rules_of(table.game)
    few = len(every) <= RULES_SHOWN
    return [rule for rule in every if few or rule.foremost or table.rule(rule) != rule.default]


@view("rules")
def house_rules(play: Play, topic: str = "", start: int = 0) -> Card:
    table, every = play.table, campaigns.rules_of(play.game)
    topics = {rule.topic.id: rule.topic for rule in every}
    by_topic = len(every) > RULES_SHOWN
    if topic in topics:
        title = dotted(HOUSE_RULES, topics[topic])
        rules = [rule for rule in every if rule.topic.id == topic]
    else:
        title, rules = HOUSE_RULES, rules_in_view(table)
    page = Page.at(start, RULES_SHOWN, len(rules))
    shown = page.of(sorted(rules, key=lambda rule: not rule.foremost))
    turns = page.buttons(lambda at: house_rules(topic, at))
    controls: list[Control] = []
    if play.is_campaign_gm:
        controls.append(Menu(_("Change a rule"), [_option(table, rule) for rule in shown]))
    if topic in topics:
        controls.append(Button(_("Back"), house_rules()))
    else:
        controls += _topic_controls(list(topics.values())) if by_topic else []
        controls.append(Button(_("Back"), (Home.GM if play.is_gm else Home.HELP).call))
    lines = [
        *(line for rule in shown for line in _lines(table, rule)),
        Small(page if turns else ""),
    ]
    return Card(title, lines, controls=[*controls, *turns]).as_panel(house_rules.name)


@view("rules.form")
def rule_form(play: Play, name: str) -> Form:
    play.require_campaign_gm(_("change a house rule"))
    rule = campaigns.rule_named(play.game, name)
    title = _("House rule: {rule}", rule=rule.name)
    return Form(title, SET.begun(rule.name), [_setter(rule, play.table.rule(rule))])


def _lines(table: Table, rule: HouseRule) -> list[Block]:
    now, default = rule.shown(table.rule(rule)), rule.shown(rule.default)
    changed = _("default {value}", value=default) if now != default else ""
    return [dotted(joined(": ", (code(rule.name), bold(now))), changed), Small(rule.about)]


def _option(table: Table, rule: HouseRule) -> Option:
    now = rule.shown(table.rule(rule))
    return Option(joined(": ", (rule.name, now)), rule_form(rule.name), rule.about)


def _topic_controls(topics: Sequence[Topic]) -> list[Control]:
    return one_of(_("All rules, by topic"), [Option(one, house_rules(one.id)) for one in topics])


def _setter(rule: HouseRule, now: str) -> Part:
    match rule.settings:
        case range() as span:
            label = _(
                "{least} to {most}; default {value}",
                least=span[0],
                most=span[-1],
                value=rule.default,
            )
            return number_field("value", label, int(now), rule.about)
        case FreeText():
            label = _("Setting; empty for the default")
            hint = rule.default
            return Field("value", label, now, hint, False, False, SETTING_LIMIT, rule.about)
        case words:
            choices = [
                Choice(
                    word,
                    _("{value} (default)", value=name) if word == rule.default else name,
                    rule.meanings.get(word, ""),
                )
                for word, name in zip(words, rule.choices, strict=True)
            ]
            return Pick("value", _("Setting"), choices, [now], about=rule.about)
