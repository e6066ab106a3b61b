"""Babel is the reference for every language's lists and numbers."""

import pytest
from babel import Locale
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from hypothesis import given
from hypothesis import strategies as st

from bot.locales.languages import language
from rules.languages import LANGUAGES
from rules.message import Number

pytestmark = pytest.mark.parametrize("code", LANGUAGES)
PLACES = st.integers(0, 9)
HALVES = st.integers(-(10**7), 10**7).map(lambda number: number / 2000)


@pytest.mark.parametrize("parts", [[], ["a"], ["a", "b"], ["a", "{0}", "c", "d"]])
def test_lists(code, parts):
    ours = language(code)
    assert ours.listed(parts, "and") == format_list(parts, "standard", ours.locale)
    assert ours.listed(parts, "or") == format_list(parts, "or", ours.locale)


@given(value=HALVES | st.floats(-1e15, 1e15), places=PLACES)
def test_decimals(code, value, places):
    ours = language(code)
    for form, digit in (("decimal", "#"), ("fixed", "0")):
        theirs = format_decimal(value, f"#,##0.{digit * places}", ours.locale)
        assert ours.number(Number(value, form, places)) == theirs.replace("-", "−")


@given(value=st.sampled_from([0.0, 0.125, 0.135, 1.0]) | st.floats(0.01, 0.99), places=PLACES)
def test_percentages(code, value, places):
    ours = language(code)
    pattern = Locale.parse(ours.locale).percent_formats[None].pattern
    theirs = format_percent(value, pattern.replace("0", "0." + "0" * places), ours.locale)
    assert ours.number(Number(value, "percent", places)) == theirs
