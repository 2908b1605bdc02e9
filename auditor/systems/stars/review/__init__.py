"""What can be told only once the whole log is read."""
