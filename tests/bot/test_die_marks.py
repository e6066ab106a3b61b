import pytest

from bot.locales.media import Markdown, Plain
from rules.message import Die
from rules.stored_message import dump, load


@pytest.mark.parametrize(
    ("die", "plain", "markdown"),
    [
        (Die(6, 3), "3", "`3`"),
        (Die(6, None), "?", "`?`"),
        (Die(6, 1, mark="dropped"), "~1~", "~~`1`~~"),
        (Die(20, 20, mark="critical"), "20", "**`20`**"),
        (Die(20, 1, mark="fumble"), "1", "**`1`**"),
        (Die("F", -1), "−", "`−`"),
        (Die("F", 1), "+", "`+`"),
    ],
)
def test_a_die_is_shown_and_stored_with_its_mark(die, plain, markdown):
    assert Plain(None).render(die) == plain
    assert Markdown(None).render(die) == markdown
    assert load(dump(die)) == die
