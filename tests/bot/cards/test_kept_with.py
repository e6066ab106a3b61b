from weakref import ref

from bot.cards.blocks import Kept, Marked, Meter, Row, markdown
from bot.cards.kept_with import REMEMBERED, kept_with
from bot.locales import ENGLISH
from bot.locales.languages import language
from rules.message import _
from rules.state.scene import Seat


def drawer():
    return kept_with(lambda *given: Seat(character="drawn"))


def test_a_part_is_drawn_again_only_for_another_document_or_other_arguments():
    draw, seat = drawer(), Seat(character="1")
    first = draw(seat, ["here"])
    assert draw(seat, ["here"]) is first
    assert draw(seat.evolve(), ["here"]) is not first
    assert draw(seat, ["there"]) is not first


def test_a_part_is_let_go_with_its_document():
    draw, seat = drawer(), Seat(character="1")
    part = ref(draw(seat))
    assert part() is not None
    del seat
    assert part() is None


def test_only_so_many_parts_are_kept():
    draw, seats = drawer(), [Seat(character="1") for _seat in range(REMEMBERED + 1)]
    first, *_others = map(draw, seats)
    assert draw(seats[0]) is not first


def test_a_kept_block_follows_its_readers_language():
    row = Kept(Row(_("Foes"), [Meter(1, 2)], _("away")))
    for each in (ENGLISH, language("de"), ENGLISH):
        for kept in (row, Marked("▶", row)):
            assert markdown(kept, each) == markdown(kept.block, each)
