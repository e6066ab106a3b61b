"""Every kind of part reaches the move as the type that it asks for."""

from typing import Annotated

import pydantic
import pytest
from discord import ComponentType, Interaction, app_commands

from bot.app import Undercup
from bot.cards.actions import Calls
from bot.cards.card import Card
from bot.cards.forms import Checkbox, Choice, Form, Pick, Upload, number_field
from bot.dispatch.interactions import Uploaded
from rules.state.character import Side

ORDER = Calls("test.order")


def order_form(play, names):
    sides = [Choice(side, side.value) for side in Side]
    parts = [
        number_field("count", "How many"),
        Pick("side", "Side", sides, [Side.FOE]),
        Pick("who", "Who", [Choice(f"id{n}", f"Imp {n}") for n in range(names)], (), False, True),
        Checkbox("loud", "Loud"),
        Upload("file", "File", required=False),
    ]
    return Form("Order", ORDER.begun(), parts)


class Ordering(Undercup):
    async def setup_hook(self):
        self.orders = []

        @app_commands.command()
        async def order(interaction: Interaction, names: int = 3):
            await self.dispatcher.view(interaction, order_form, names)

        async def take(
            interaction: Interaction,
            side: Side,
            loud: bool,
            count: Annotated[int, pydantic.Field(le=9)] = 1,
            who: list[str] | None = None,
            file: Uploaded | None = None,
        ):
            self.orders.append((count, side, who, loud, file and await file.read()))
            await self.dispatcher.show(interaction, Card("Taken", private=True))

        self.tree.add_command(order)
        self.dispatcher.handle(ORDER, take)
        await super().setup_hook()


@pytest.fixture
def bot_type():
    return Ordering


async def test_answers_arrive_typed_and_empty_ones_leave_the_default(table, tmp_path):
    (tmp_path / "imp.txt").write_text("horns")
    await table.play("""
        ana: /order
        expect: {Side: foe} [party] [ally] [foe]
        ana: {count: ＋3, side: ally, who: Imp 0, Imp 2, loud: yes, file: imp.txt}
        ana: /order
        ana: {}
    """)
    full, empty = table.bot.orders
    assert full == (3, Side.ALLY, ["id0", "id2"], True, b"horns")
    assert full[1] is Side.ALLY
    assert empty == (1, Side.FOE, None, False, None)


@pytest.mark.parametrize(
    ("count", "cause"), [("three", "not a whole number"), ("10", "count: the most is 9")]
)
async def test_a_slip_is_refused_by_its_cause(table, count, cause):
    assert cause in await table.play(f"ana: /order\nana: {{count: {count}}}")
    assert not table.bot.orders


@pytest.mark.parametrize(
    ("names", "kind", "answer"),
    [
        (2, ComponentType.checkbox_group, ["id1"]),
        (25, ComponentType.string_select, ["id1"]),
        (26, ComponentType.text_input, ["Imp 1"]),
    ],
)
async def test_no_list_is_too_long_for_a_form(table, names, kind, answer):
    await table.play(f"ana: /order names:{names}")
    (form,) = (one.modal for one in table.env.backend.interactions.values())
    assert form["components"][2]["component"]["type"] == kind.value
    await table.play("ana: {who: Imp 1}")
    assert table.bot.orders[0][2] == answer
