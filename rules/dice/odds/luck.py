"""A player's dice beside what fair dice would give."""

from collections.abc import Mapping
from statistics import NormalDist

ENOUGH_DICE = 10  # below this, a sum is too far from a bell curve to judge by one
_SIZES_SHOWN = 10
_VERDICTS = (
    (0.025, "very low"),
    (0.16, "a little low"),
    (0.84, "about average"),
    (0.975, "a little high"),
    (1.0, "very high"),
)


def luck(tallies: Mapping[int, tuple[int, int]]) -> str:
    """Lines of plain text from {sides: (dice rolled, sum of their faces)}, most rolled first."""
    sizes = sorted(
        (sides for sides, (count, _) in tallies.items() if count and sides > 1),
        key=lambda sides: (-tallies[sides][0], sides),
    )
    if not sizes:
        return "No dice rolled yet."
    lines: list[str] = []
    all_dice, all_deviations = 0, 0.0
    for sides in sizes:
        count, total = tallies[sides]
        expected = (sides + 1) / 2
        deviations = (total - count * expected) / ((sides**2 - 1) / 12) ** 0.5
        all_dice, all_deviations = all_dice + count, all_deviations + deviations
        if len(lines) < _SIZES_SHOWN:
            lines.append(
                f"d{sides}: {count:,} rolled, averaging {total / count:.2f} "
                f"against an expected {expected:.1f}: {_verdict(deviations, count)}."
            )
    overall = f"Overall, {all_dice:,} {'die' if all_dice == 1 else 'dice'}: "
    overall += f"{_verdict(all_deviations, all_dice)}."
    if all_dice >= ENOUGH_DICE:
        beaten = min(max(round(_standing(all_deviations, all_dice) * 100), 1), 99)
        overall += f" Higher than about {beaten} in 100 players with the same dice."
    return "\n".join([overall, *lines])


def _standing(deviations: float, count: int) -> float:
    """The share of fair runs of this many dice that come out lower."""
    return NormalDist(0, count**0.5).cdf(deviations)


def _verdict(deviations: float, count: int) -> str:
    if count < ENOUGH_DICE:
        return "too few to tell"
    return next(words for limit, words in _VERDICTS if _standing(deviations, count) <= limit)
