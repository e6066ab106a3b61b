"""`python -m tests.benchmarks [PART...]`, or all of them. Linux only."""

import sys
from importlib import import_module

for part in sys.argv[1:] or [
    "load",
    "memory",
    "interactions",
    "holds",
    "largest",
    "between",
    "shell",
    "dice",
    "systems",
]:
    import_module(f"tests.benchmarks.{part}").main()
