"""Plays Basic Roleplaying threads."""
