"""Reads logs of text role-playing combat and says, with evidence, where the rules were broken."""

__version__ = "0.1.0"
