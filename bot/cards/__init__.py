"""Events and state, as the messages that a table sees. Nothing here talks to Discord."""
