"""Fighters, attacks and the other records that the rules judge."""
