"""Plays rank-dice quests and spars."""
