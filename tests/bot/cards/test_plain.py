import pytest
from discord.utils import escape_markdown
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.cards.plain import plain


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("***Goal*** __14__ ~~3~~ *a* _b_", "Goal 14 3 a b"),
        ("**3 [+]**left", "3 [+]left"),
        ("2 * 3 * 4 and snake_case_name", "2 * 3 * 4 and snake_case_name"),
        ("`**4d6**` \\*x\\*", "**4d6** *x*"),
        ("```py\n# 1\n```", "# 1"),
        ("## Head\n-# small\n> quote\n- item", "Head\nsmall\nquote\n- item"),
        ("||**8**, 1||", "||8, 1||"),
        ("[the **board**](https://discord.com/channels/1/2/3)", "the board"),
        ("<@1> <@&2> </fate leave:3> <:d8:4> <t:0:R>", "@1 @2 /fate leave :d8: 1970-01-01 00:00"),
        ("https://example.com/a_b_/*c*d", "https://example.com/a_b_/*c*d"),
    ],
)
def test_marks_are_dropped_as_discord_drops_them(markdown, text):
    assert plain(markdown) == text


@settings(derandomize=True, max_examples=200)
@given(st.text("*_~|`\\ a", min_size=1))
def test_escaped_text_reads_as_it_was_typed(text):
    assert plain(f"**{escape_markdown(text)}**") == text
