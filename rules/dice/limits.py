"""What one request may ask for. Each limit sits above real play."""

MAX_LENGTH = 500
MAX_DICE = 10_000
MAX_THROWS = 30_000  # the dice asked for, plus their rerolls and explosions
MAX_RESULTS = 100
MAX_SIDES = 1_000_000
MAX_DIGITS = 12
MAX_DEPTH = 20
MAX_VALUE = 10**15
MAX_NAME = 32
