"""The rules: pure functions, with no Discord, database, clock or global randomness."""
