"""Whatever is typed either rolls, and can be rolled again from its seal, or is refused."""

from collections import deque

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.locales import ENGLISH
from rules.dice import Dice, NotationError, ScriptedDice, parse, render, reread, roll
from rules.stored_message import from_json, to_json

quick = settings(max_examples=300, derandomize=True, deadline=None, database=None)


def words(text):
    return st.sampled_from(text.split("|"))


def joined(*parts):
    return st.tuples(*parts).map("".join)


modifier = words(
    "kh1|kl|k>2|km1|d1|dh1|p1|!|!!|!p|!>3|e|xo|ra|x2>=3|r|ro<3|rr1|r2|min2|max3|u|uo|t3|tl2|t3f1"
    "|t3ds4|>2|<=3|even|cs>3|crit4|s|sd| k1| !"
    "|i|b1|rol1|adv1|dis2|tl3ds|t2t4|t3f1c|r!=2"
)
modifiers = st.lists(modifier, max_size=2).map("".join)
pool = joined(
    words("|1|2|4|0|(d3)"), words("d4|d6|d20|d66|d(66)|d%|dF|dc|d(d4)"), modifiers, words("|||[a]")
)
operator = words("+|-|*|/|//|%|^| + | - |--| x ")
test = words(">=| >= | vs | < |=| != | t")
expression = st.recursive(
    pool | words("0|1|3|12|1.5"),
    lambda inner: st.one_of(
        joined(inner, operator, inner),
        joined(words("(|-(|floor(|sqrt(|max(2,"), inner, st.just(")")),
        joined(st.just("("), inner, test, inner, st.just(")")),
        joined(st.just("{"), inner, words("|,|,d6"), st.just("}"), words("|k1|dl1|>3|t3")),
    ),
    max_leaves=5,
)
job = joined(
    words("|||2#|3 "), expression, st.just("") | joined(test, expression), words("||| adv| a")
)
request = st.lists(job, min_size=1, max_size=2).map(";".join)


@st.composite
def mangled(draw):
    text = draw(request)
    start = draw(st.integers(0, len(text)))
    noise = draw(st.text(max_size=2) | words("(|)|{|}|[|]|!|#|;|,|.| |d|9999999|−|²"))
    return text[:start] + noise + text[start + draw(st.integers(0, 2)) :]


def check(text, dialect):
    try:
        request = parse(text, dialect=dialect)
    except NotationError as error:
        assert error.position is None or 0 <= error.position <= len(error.text)  # noqa: PT017
        return
    assert request.canonical.isascii()
    assert " " not in request.canonical
    assert parse(request.spelling).jobs == reread(request.spelling).jobs == request.jobs
    dice = Dice(request.canonical.encode())
    try:
        first = roll(request, dice)
    except NotationError:
        return
    faces = deque(face for _, throw in dice.rolled for face in throw)
    again = roll(reread(request.canonical), ScriptedDice(b"", faces))
    assert not faces
    assert [(r.exact, r.verdict) for r in again.results] == [
        (r.exact, r.verdict) for r in first.results
    ]
    assert 0 < len(ENGLISH.markdown(shown := render(first, budget=200))) <= 200
    assert from_json(to_json(shown)) == shown


@quick
@given(request, words("standard|roll20"))
def test_generated_notation(text, dialect):
    check(text, dialect)


@quick
@given(mangled(), words("standard|roll20"))
def test_mangled_notation(text, dialect):
    check(text, dialect)
