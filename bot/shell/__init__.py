"""The shell commands of the `undercup` program."""
