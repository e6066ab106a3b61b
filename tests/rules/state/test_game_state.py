from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from rules.state.game_state import out_of_range

Short = Annotated[str, Field(min_length=1, max_length=3)]


@pytest.mark.parametrize(
    ("kind", "value", "said"),
    [
        (Annotated[int, Field(le=9)], 10, "That is out of range for axe: the most is 9."),
        (int | Short, "2d6+3", "That is out of range for axe: the longest is 3."),
        (Short, "", "That is out of range for axe: the shortest is 1."),
        (int, "sharp", "That is not a value that axe can have."),
    ],
)
def test_a_refusal_is_in_our_own_words(kind, value, said):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(kind).validate_python(value)
    assert str(out_of_range("axe", caught.value)) == said
