"""Plays a thread through as the table played it."""
