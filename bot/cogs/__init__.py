"""The commands that every game shares. A cog turns options into a move for the dispatcher."""

import rules.games  # noqa: F401  Commands list the games as their choices.
