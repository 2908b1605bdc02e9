"""What dice rollers write."""
