"""What people do at a Flagstone table."""
