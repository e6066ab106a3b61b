"""How each language writes lists and numbers.

These few facts of Unicode's CLDR are held to Babel by a test. Asking Babel for them while the bot
runs would load 5 MB of calendars and currencies for English, and more for each other language.
"""

from decimal import Decimal
from typing import NamedTuple


class Conventions(NamedTuple):
    last_and: str
    last_or: str
    point: str
    thousands: str
    percent: str

    def figure(self, value: Decimal, places: int, padded: bool = True) -> str:
        whole, _, fraction = f"{value:,.{places}f}".partition(".")
        fraction = fraction if padded else fraction.rstrip("0")
        return whole.replace(",", self.thousands) + (fraction and self.point + fraction)


CONVENTIONS = {
    # International English lists things without a serial comma.
    "en_001": Conventions(" and ", " or ", ".", ",", "%"),
    "de": Conventions(" und ", " oder ", ",", ".", "\N{NO-BREAK SPACE}%"),
    "fr": Conventions(" et ", " ou ", ",", "\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}%"),
    "es": Conventions(" y ", " o ", ",", ".", "\N{NO-BREAK SPACE}%"),
    "pt_BR": Conventions(" e ", " ou ", ",", ".", "%"),
}
