"""`python -m tests.benchmarks [load] [interactions] [shell] [dice] [systems]`. Linux only."""

import sys
from importlib import import_module

for part in sys.argv[1:] or ["load", "interactions", "shell", "dice", "systems"]:
    import_module(f"tests.benchmarks.{part}").main()
