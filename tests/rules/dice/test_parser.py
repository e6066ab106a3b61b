import pytest

from rules.dice import Ambiguous, NotationError, is_macro_name, parse
from rules.message import decimal, joined
from tests.rules.refusals import says

MACROS = {
    "sword": "1d20 + 5 # Longsword",
    "str": "3",
    "weak": "-1",
    "stärke": "2",
    "combo": "1d20 + 5 >= 12; 2d6",
    "save": "1d20 >= 10",
    "long": "+".join(["1d6"] * 100),
}


def refusal(text, **options):
    with pytest.raises(NotationError) as caught:
        parse(text, **options)
    return caught.value


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("1D20+4", "1d20+4"),
        ("1d20−2", "1d20-2"),
        ("1d20 – 2", "1d20-2"),
        ("\ufeff ２ｄ６\u00a0＋\u200b１\n", "2d6+1"),
        ("2d6 ≥ 7", "2d6vs7"),
        ("5d10≥7", "5d10t7"),
        ("3d6 ÷ 2", "3d6/2"),
        ("/r [[2d6]]+1", "(2d6)+1"),
        ("[ 2D6 + 1 ]", "2d6+1"),
        ("[1d20+5; 1d8]", "1d20+5;1d8"),
        ("[1d20+5 # hit][2d6+3]", "1d20+5;2d6+3"),
        ("1d8[fire]; [4d6 kh3]", "1d8;4d6kh3"),
        ("[+2d20+5] [–2D20]", "2d20kh1+5;2d20kl1"),
        ("!rr 3 1d20+5", "3#1d20+5"),
        ("4D6 KH 3", "4d6kh3"),
        ("1d1", "1d1"),
        ("0d6", "0d6"),
        ("d20+-2", "1d20+-2"),
        ("d20 - -2", "1d20-(-2)"),
        (".5*d8", "0.5*1d8"),
        ("(5-3)d(2*3)k(1)", "2d6kh1"),
        ("2d6 != 7", "2d6vs<>7"),
        ("2d6!=3", "2d6!=3"),
        ("3d6<10", "3d6vs<10"),
        ("2d10 >= 10", "2d10vs10"),
        ("1d20+1d4>=3", "1d20+1d4vs3"),
        ("4d6t5+3d8>=5", "4d6t5+3d8t5"),
        ("d12+2 t8", "1d12+2>=8"),
        ("d20 vs. AC 15", "1d20vs15"),
        ("2d8r1r3", "2d8rr1rr3"),
        ("4d6kh3!", "4d6!kh3"),
        ("d20adv+5", "2d20kh1+5"),
        ("d4+d20 disadvantage", "1d4+2d20kl1"),
        ("d20 vs d20 adv", "2d20kh1vs1d20"),
        ("d20+d20 adv", "2d20kh1+1d20"),
        ("{d20,}+(d20 < d20) adv", "{1d20,}+(2d20kl1vs<1d20)"),
        ("adv d12", "2d12kh1"),
        ("{3d20+5}>40", "{3d20+5,}t41"),
        ("d4>=1dF", "1d4vs1dF"),
        ("6d10 t 7 min 2", "6d10min2t7"),
        ("4d6 ro <3", "4d6ro<=2"),
        ("2d20kh >15", "2d20kh1vs>15"),
        ("d6;d8;", "1d6;1d8"),
        ("20 500d100", "20#500d100"),
    ],
)
def test_reads(text, canonical):
    assert parse(text).canonical == canonical


@pytest.mark.parametrize(
    "label",
    [
        "dex save",
        "Dex",
        "death save",
        "red dragon",
        "even odds",
        "keen eye",
        "sneak attack",
        "perception",
        "advance",
        "disarm",
        "2nd attack",
        "vs goblin",
        "level 3 fire-bolt",
        "Stärke – ½ 🎲",
        "İstanbul",
    ],
)
@pytest.mark.parametrize("roll", ["1d20", "1d20+6", "2d20kh1"])
def test_words_are_a_label(roll, label):
    request = parse(f"{roll} {label}")
    assert (request.canonical, request.label) == (roll, label)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("d20 #@everyone", "@everyone"),
        ("d20 # kh3; and 2d6", "kh3; and 2d6"),
        ("d20 // a\nb", "a b"),
        ("d20 /* Ice 2d6 */", "Ice 2d6"),
        ("d20 ! Fire", "Fire"),
    ],
)
def test_marked_labels_hold_anything(text, label):
    assert (parse(text).canonical, parse(text).label) == ("1d20", label)


def test_each_roll_can_have_a_label():
    request = parse("d20 to hit; 2d6 [fire] damage")
    assert [job.label for job in request.jobs] == ["to hit", "damage"]
    assert request.spelling == "1d20 # to hit; 2d6 [fire] # damage"


@pytest.mark.parametrize(
    ("text", "told", "args"),
    [
        ("2d6ro<3", "means", {"faces": joined("–", (1, 2))}),
        ("5d10>7", "Counting dice", {"faces": joined("–", (8, 10))}),
        ("2d6>=7", "tests the total", {}),
        ("3d6e6", "xo", {}),
        ("2d6r1", "To reroll once", {"once": "ro1"}),
        ("2d6!=3", "not equal", {}),
        ("2d6x10", "multiplies", {}),
        ("4d6kh3!", "before", {}),
        ("8d6 d4", "To add a die", {"n": 4}),
    ],
)
def test_tells_how_it_read_a_contested_spelling(text, told, args):
    assert any(says(note, told, **args) for note in parse(text).notes)


@pytest.mark.parametrize("text", ["d20+5", "4d6kh3", "2d6 >= 7", "6d10t7f1", "3d6!", "2d6ro1"])
def test_plain_spellings_need_no_note(text):
    assert parse(text).notes == ()


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("3d6!>5 + 1 Fire", ["3d6!>=5+1", "3d6!+1"]),
        ("3d6 !5", ["3d6!=5", "3d6!>=5"]),
        ("4d6 x6", ["4d6*6", "4d6!"]),
        ("2d6 fire, 1d4 cold", ["2d6", "2d6;1d4"]),
        ("3d6e5", ["3d6!=5", "3d6!>=5"]),
        ("5d10t8f2", ["5d10t8f=2", "5d10t8f<=2"]),
        ("3d20+5 t16", ["3d20t11", "3d20+5>=16"]),
        ("2+5d10>=7", ["2+5d10t7", "2+5d10vs7"]),
        ("2 d6", ["2d6", "2#1d6"]),
        ("2 x d6", ["2*1d6", "2#1d6"]),
        ("-d20", ["-1d20", "2d20kl1"]),
        ("4d6kh3dl1", ["4d6kh2", "4d6kh3"]),
        ("d20 stealth with advantage", ["1d20", "2d20kh1"]),
    ],
)
def test_a_toss_up_offers_each_reading(text, readings):
    question = refusal(text)
    assert isinstance(question, Ambiguous)
    assert [parse(reading.spelling).canonical for reading in question.readings] == readings
    assert all(says(question.message, "", **reading._asdict()) for reading in question.readings)


@pytest.mark.parametrize(
    ("text", "canonical"),
    [
        ("2d6ro<2", "2d6ro<=2"),
        ("5d10>7", "5d10t7"),
        ("3d6!5+3d6!>5", "3d6!=5+3d6!>=5"),
        ("d20cs>19", "1d20crit>=19"),
        ("{3d20+5}>21", "3d20t16"),
        ("d20+5>15", "1d20+5>=15"),
    ],
)
def test_roll20_tables_are_not_asked(text, canonical):
    assert parse(text, dialect="roll20").canonical == canonical


@pytest.mark.parametrize(
    ("text", "position", "why"),
    [
        ("", 0, "should come here"),
        ("2d6 +", 5, "should come here"),
        ("(2d6", 0, "never closed"),
        ("2d6)", 3, "does not fit"),
        ("4d6kk3", 4, "second keep"),
        ("2d20+2d4+5 kh1", 11, "no modifier that fits"),
        ("d20+1 t(d4)", 6, "no modifier that fits"),
        ("d0", 1, "sides"),
        ("1d1e1", 3, "for ever"),
        ("9999999d999999999", 0, "from 0 to {most} dice"),
        ("d6+1234567890123", 3, "{most} digits"),
        ("5d4u", 3, "cannot all differ"),
        ("5d10f1", 4, "need a target"),
        ("101#d6", 0, "{most} times"),
        ("2d6 adv", 4, "single die"),
        ("d20 + luck", 6, "is not dice"),
        ("3 fireball", 2, "is not dice"),
        ("(1/0)d6", 0, "divides by zero"),
        ("(" * 30 + "1" + ")" * 30, 21, "nest"),
        ("5001d6;5000d6", None, "{most} dice at most"),
        ("1d1000000!>1", None, "Rerolls and explosions"),
        ("d2rr1!", None, "Rerolls and explosions"),
        ("1+" * 250 + "1", None, "{most} characters"),
    ],
)
def test_a_refusal_points_at_the_spot(text, position, why):
    error = refusal(text)
    assert says(error.message, why)
    assert error.position == position


@pytest.mark.parametrize(
    ("text", "args"),
    [
        ("d20 + luck", {"word": "luck"}),
        ("3 fireball", {"word": "fireball"}),
        ("5001d6;5000d6", {"most": decimal(10_000)}),
        ("d2rr1!", {"most": decimal(30_000)}),
        ("d6+1234567890123", {"most": 12}),
        ("101#d6", {"most": 100}),
        ("1+" * 250 + "1", {"most": 500}),
        ("3d8 gb", {"game": "Godbound"}),
    ],
)
def test_a_refusal_names_the_word_or_the_limit(text, args):
    assert says(refusal(text).message, "", **args)


def test_the_pointer_is_an_excerpt():
    assert refusal("1d6+" * 10 + "?" + "+1d6" * 10).pointer.splitlines() == [
        "…6+1d6+1d6+1d6+?+1d6+1d6+1d6+…",
        "               ^",
    ]


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("2d6 t7", "2d6 >= 7"),
        ("2d6 1d4", "2d6 + 1d4"),
        ("2d6 d8", "2d6 + d8"),
        ("d6!>6", "d6!>=6"),
        ("d6!>=8", "d6! vs >= 8"),
        ("2d6 plus 3 fire", "2d6 + 3 fire"),
        ("2d6 reroll 1s", "2d6 ro1"),
        ("2d6 exploding", "2d6 !"),
        ("4d6 drop lowest", "4d6 dl1"),
        ("4d6 keep 3 Strength", "4d6 kh3 Strength"),
        ("1d8 slashing + 2d6 fire", "1d8 [slashing] + 2d6 fire"),
    ],
)
def test_a_refusal_offers_the_right_spelling(text, spelling):
    assert refusal(text).spelling == spelling


@pytest.mark.parametrize("text", ["p 1d20", "4d6 p", "d6; p d20", "s#d20", "d20 P ! sneak"])
def test_a_private_roll_from_another_bot_is_never_one_tap_from_public(text):
    error = refusal(text)
    assert says(error.message, "private")
    assert error.spelling is None


@pytest.mark.parametrize(
    "text", ["+".join(["d6"] * 166), "+".join(["1d6"] * 125), "d6 " + "a" * 497]
)
def test_the_longest_input_can_be_read_again(text):
    request = parse(text)
    assert parse(request.canonical).jobs == parse(request.spelling).jobs == request.jobs


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("Sword", "1d20 + 5 # Longsword"),
        ("sword at the orc", "1d20 + 5 # at the orc"),
        ("sword*2", "(1d20 + 5) * 2 # Longsword"),
        ("sword adv vs 15", "(2d20kh1 + 5) >= 15 # Longsword"),
        ("3 sword", "3#1d20 + 5 # Longsword"),
        ("d20+STR+weak", "1d20 + 3 + (-1)"),
        ("(str)d6 x STÄRKE", "3d6 * 2"),
        ("combo", "1d20 + 5 >= 12; 2d6"),
    ],
)
def test_macros_are_written_out(text, spelling):
    assert parse(text, names=MACROS.get).spelling == spelling


@pytest.mark.parametrize("text", ["combo+1", "save+1", "long+long", "nothing"])
def test_macros_that_do_not_fit_are_refused(text):
    assert not isinstance(refusal(text, names=MACROS.get), Ambiguous)


def test_names_are_looked_up_once_and_only_as_operands():
    asked = []

    def names(word):
        asked.append(word)
        return MACROS.get(word)

    parse("floor(4d6kh3/2) [str] vs 5 sword", names=names)
    assert asked == []
    parse("d20+str+Str sword", names=names)
    assert asked == ["str"]


def test_a_changed_macro_is_not_remembered():
    assert parse("d6+x1", names={"x1": "1"}.get).canonical == "1d6+1"
    assert parse("d6+x1", names={"x1": "2"}.get).canonical == "1d6+2"


@pytest.mark.parametrize(
    "word", ["dex", "dmg", "Fire_ball2", "stärke", "disarm", "dcheck", "dfrost"]
)
def test_a_macro_name_works_wherever_it_stands(word):
    assert is_macro_name(word)
    for text, canonical in (word, "7"), (f"d6+{word}", "1d6+7"), (f"2 {word}", "2#7"):
        assert parse(text, names={word.casefold(): "7"}.get).canonical == canonical


@pytest.mark.parametrize(
    "word", ["", "d20", "D6x", "dF", "adv", "floor", "2h", "a b", "p", "a" * 33]
)
def test_notation_is_no_macro_name(word):
    assert not is_macro_name(word)
