"""The real `undercup run` process against a small Discord on 127.0.0.1."""
