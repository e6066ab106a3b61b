"""`python -m tests.benchmarks [load] [interactions] [shell] [dice]`, or all four. Linux only."""

import sys
from importlib import import_module

for part in sys.argv[1:] or ["load", "interactions", "shell", "dice"]:
    import_module(f"tests.benchmarks.{part}").main()
