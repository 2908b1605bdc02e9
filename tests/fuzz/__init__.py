"""Damaged and random logs, through every command. `python -m tests.fuzz --help` runs it for longer."""
