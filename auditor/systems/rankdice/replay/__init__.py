"""Replaying a rank-dice log as the table played it."""
