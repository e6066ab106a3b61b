from typing import Annotated

import pytest
from pydantic import AfterValidator, Field, TypeAdapter, ValidationError

from rules.message import _
from rules.state.game_state import out_of_range
from tests.rules.refusals import says

Short = Annotated[str, Field(min_length=1, max_length=3)]


def too_heavy(weight):
    raise ValueError(_("it weighs {weight}", weight=weight))


@pytest.mark.parametrize(
    ("kind", "value", "said", "args"),
    [
        (Annotated[int, Field(le=9)], 10, "the most is", {"limit": 9}),
        (int | Short, "2d6+3", "the longest is", {"limit": 3}),
        (Short, "", "the shortest is", {"limit": 1}),
        (Annotated[int, AfterValidator(too_heavy)], 7, "it weighs", {"weight": 7}),
        (Annotated[str, AfterValidator(int)], "x", "not a value", {"what": "axe"}),
        (int, "sharp", "not a value", {"what": "axe"}),
    ],
)
def test_a_refusal_is_in_our_own_words(kind, value, said, args):
    with pytest.raises(ValidationError) as caught:
        TypeAdapter(kind).validate_python(value)
    assert says(out_of_range("axe", caught.value).message, said, **args)
