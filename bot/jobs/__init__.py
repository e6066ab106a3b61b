"""Work that no single move does: reminders, erasure and keeping Discord's commands current."""
