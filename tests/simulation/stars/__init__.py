"""Plays star-dice scenes."""
