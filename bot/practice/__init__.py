"""The real bot in a simulated Discord, with no token: for trying it out and for tests."""
