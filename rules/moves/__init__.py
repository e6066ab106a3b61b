"""The moves of every game. Each takes a `Play` first, and refuses with a `RuleError`."""
