"""The one resolver of names."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.message import listed
from rules.text import _UNSEEN, clean_name, matches, names_any, one_line, pick_word, suggestions
from tests.rules.refusals import refused

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)
names = st.text(max_size=12).filter(one_line).map(clean_name)
tables = st.lists(names, min_size=1, max_size=6)
letters = st.text("abcéßıЖёカ兵", min_size=1, max_size=6)


def meant(typed, *among):
    return [name for name, _ in matches(typed, ((name, name) for name in among))]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("zoe", "Zoë"),
        ("STRASSE", "Straße"),
        ("mueller", "Müller"),
        ("muller", "Müller"),
        ("isik", "Işık"),
        ("ipek", "İpek"),
        ("петр", "Пётр"),
        ("οδυσσευσ", "Οδυσσεύς"),
        ("lukasz", "Łukasz"),
        ("dung", "Đũng"),
        ("ｏｒｃ　２", "Orc 2"),
        ("orc٢", "Orc 2"),
        ("orc #02", "Orc 2"),
        ("ごぶりん", "ゴブリン"),
        ("ｺﾞﾌﾞﾘﾝ", "ゴブリン"),
        ("احمد", "أَحْمَد"),
        ("dartagnan", "D’Artagnan"),
        ("jean luc", "Jean–Luc"),
        ("wolf", "🐺 Wolf"),
        ("❤", "❤️"),
        ("sleight_of_hand", "Sleight of Hand"),
        ("fire ball", "fireball"),
    ],
)
def test_what_a_keyboard_makes_hard_is_forgiven(typed, name):
    assert meant(typed, f"{name} the Younger", name, "Other") == [name]
    assert suggestions(typed, ["Other", f"{name} the Younger", name])[0] == name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Orc 1", "Orc 10"),
        ("Orc 12", "Orc 1 2"),
        ("Orc I", "Orc II"),
        ("兵十", "兵十一"),
        ("-1", "1"),
        ("किम", "काम"),
        ("🐺", "🦊"),
        ("'", "Ash"),
        ("", "Ash"),
    ],
)
def test_another_name_is_not_taken_for_it(typed, name):
    assert meant(typed, name) == []


def test_two_that_remain_are_a_question():
    with refused("could be {names}", names=listed(["René", "Renè"], "or")):
        pick_word("rene", ["René", "Renè"], "character")
    assert meant("RENE", "René", "Rene") == ["Rene"]
    assert meant("RENÉ", "Rene", "René") == ["René"]


@quick
@given(tables)
def test_every_name_finds_itself_whoever_else_is_there(table):
    for name in table:
        assert pick_word(name, table, "character") == name
        assert suggestions(name, table)[0] == name


@quick
@given(st.text(max_size=3), tables)
def test_order_decides_nothing_and_whatever_is_meant_is_suggested(typed, table):
    found = set(meant(typed, *table))
    assert found == set(meant(typed, *reversed(table)))
    assert found == set(suggestions(typed, table)[: len(found)])


@quick
@given(letters, st.integers(0, 120), st.integers(0, 120), st.sampled_from(["", " ", "-", "_"]))
def test_a_number_matches_whole(name, typed, borne, gap):
    assert names_any(f"{name}{gap}{typed}", [f"{name} {borne}"]) == (typed == borne)


def test_nothing_unseen_is_printable_as_printable_text_is_not_searched_for_it():
    unseen = "".join(_UNSEEN.findall("".join(map(chr, range(0x110000)))))
    assert unseen
    assert not any(map(str.isprintable, unseen))
