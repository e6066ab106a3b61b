"""The tracker's commands and cards."""
