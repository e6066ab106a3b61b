"""A player's dice beside what fair dice would give."""

from collections.abc import Mapping
from statistics import NormalDist

from rules.message import Text, _, decimal, fixed, ngettext, spaced

ENOUGH_DICE = 10  # below this, a sum is too far from a bell curve to judge by one
_SIZES_SHOWN = 10
_VERDICTS = (
    (0.025, _("very low")),
    (0.16, _("a little low")),
    (0.84, _("about average")),
    (0.975, _("a little high")),
    (1.0, _("very high")),
)


def luck(tallies: Mapping[int, tuple[int, int]]) -> list[Text]:
    """A verdict on {sides: (dice rolled, sum of their faces)}, then a line for each size."""
    sizes = sorted(
        (sides for sides, (count, _total) in tallies.items() if count and sides > 1),
        key=lambda sides: (-tallies[sides][0], sides),
    )
    if not sizes:
        return [_("No dice rolled yet.")]
    lines: list[Text] = []
    all_dice, all_deviations = 0, 0.0
    for sides in sizes:
        count, total = tallies[sides]
        expected = (sides + 1) / 2
        deviations = (total - count * expected) / ((sides**2 - 1) / 12) ** 0.5
        all_dice, all_deviations = all_dice + count, all_deviations + deviations
        lines.append(
            _(
                "d{sides}: {dice} rolled, averaging {mean} against an expected {fair}: {verdict}.",
                sides=sides,
                dice=decimal(count),
                mean=fixed(total / count, 2),
                fair=fixed(expected, 1),
                verdict=_verdict(deviations, count),
            )
        )
    return [_overall(all_deviations, all_dice), *lines[:_SIZES_SHOWN]]


def _overall(deviations: float, count: int) -> Text:
    overall = ngettext(
        "Overall, {dice} die: {verdict}.",
        "Overall, {dice} dice: {verdict}.",
        count,
        dice=decimal(count),
        verdict=_verdict(deviations, count),
    )
    if count < ENOUGH_DICE:
        return overall
    beaten = min(max(round(_standing(deviations, count) * 100), 1), 99)
    return spaced(overall, _("Higher than about {n} in 100 players with the same dice.", n=beaten))


def _standing(deviations: float, count: int) -> float:
    """The share of fair runs of this many dice that come out lower."""
    return NormalDist(0, count**0.5).cdf(deviations)


def _verdict(deviations: float, count: int) -> Text:
    if count < ENOUGH_DICE:
        return _("too few to tell")
    return next(words for limit, words in _VERDICTS if _standing(deviations, count) <= limit)
