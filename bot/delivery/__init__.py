"""Getting messages to Discord: replies, DMs, board edits and what is still owed."""
