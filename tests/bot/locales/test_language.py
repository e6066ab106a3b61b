import json

import pytest

from bot.cards.plain import plain
from bot.locales import ENGLISH
from rules import message as m
from rules.message import _, ngettext
from rules.model import Model
from rules.stored_message import StoredText, dump, load, replaced


class Mood(m.LabelledEnum):
    GRIM = "grim", _("in a grim mood")


WOLVES = m.CharacterName("npc.1", "Wolves")
SENTENCES = [
    (_("{name}'s turn", name="Mira"), "Mira's turn", "Mira's turn"),
    (_("{name}'s turn", name=m.bold(WOLVES)), "Wolves' turn", "**Wolves**' turn"),
    (_("{who} is {mood}", who=m.Person(7, "a*b"), mood=Mood.GRIM), "a*b is in a grim mood", None),
    (_("Press **Join**, or `/roll d*2` [+]"), "Press Join, or /roll d*2 [+]", None),
    (ngettext("{count} die", "{count} dice", 1), "1 die", "1 die"),
    (ngettext("{count} die", "{count} dice", 0), "0 dice", "0 dice"),
    (m.abridged(["a", "b", "c", "d"], 2, "or"), "a, b or 2 more", "a, b or 2 more"),
    (m.dotted("", 0, -3, m.signed(-2), m.capital(Mood.GRIM)), "0 · −3 · −2 · In a grim mood", None),
    (m.spaced(*map(m.percent, (0, 0.001, 0.456, 0.999, 1))), "0% <1% 46% >99% 100%", None),
    (m.spaced(m.percent(0.4567, 1), m.decimal(-1234.5, 2)), "45.7% −1,234.5", None),
    (m.faces(6, [6, 2], lambda face: face > 3), "6 2", "**`6`** `2`"),
    (m.Thrown(6, (6, 1), (("exploded", (0,)), ("dropped", (1,)))), "6!, ~1~", "`6`!, ~~`1`~~"),
    (m.code("a`b*"), "a`b*", "`aˋb*`"),
    (m.spaced(m.Mention("channel", 5), m.Moment(60)), "#5 1970-01-01 00:01", "<#5> <t:60:R>"),
]


@pytest.mark.parametrize(("text", "words", "markdown"), SENTENCES)
def test_a_sentence_reads_the_same_in_each_medium_and_once_stored(text, words, markdown):
    assert load(json.loads(json.dumps(dump(text)))) == text
    assert ENGLISH.plain(text) == words
    if markdown:
        assert ENGLISH.markdown(text) == markdown
    else:
        assert plain(ENGLISH.markdown(text)) == words


@pytest.mark.parametrize("typed", ["**x**", "<@1>", "# {name}", "[a](https://b.c)", "||`"])
def test_typed_words_stay_words(typed):
    assert plain(ENGLISH.markdown(_("{name} waits", name=typed))) == f"{typed} waits"


@pytest.mark.parametrize(
    "data",
    [None, 1.5, True, [], ["_", 1, {}, ""], ["die", 6], ["styled", "loud", "x"], ["joined", "", 1]],
)
def test_what_is_no_sentence_is_refused(data):
    with pytest.raises(ValueError, match=r"not a|zip|validation error"):
        load(data)


@pytest.mark.parametrize(
    "marks", [[["dropped", [1]]], [["success", [0, 0]]], [["dropped", [0]]] * 2, [["lucky", [0]]]]
)
def test_a_mark_that_no_die_could_bear_is_refused(marks):
    with pytest.raises(ValueError, match=r"not a|validation error"):
        load(["thrown", 6, [4], marks, []])


def test_a_document_keeps_a_sentence():
    class Kept(Model):
        news: StoredText = ""

    kept = Kept().evolve(news=_("{name} is {mood}", name=WOLVES, mood=Mood.GRIM))
    assert Kept.model_validate_json(kept.model_dump_json()) == kept.evolve()


def test_a_part_is_replaced_wherever_it_stands_and_equal_text_is_not():
    ana = m.Person(7, "Ana")
    text = _("{who} met {other}", who=m.listed([m.bold(ana), "Bo"]), other="Ana")
    erased = replaced(text, lambda part: "someone" if part == ana else part)
    assert ENGLISH.plain(erased) == "someone and Bo met Ana"
