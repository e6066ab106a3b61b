"""The cards of 5e and Pathfinder 2e. Their commands are the tracker's."""
