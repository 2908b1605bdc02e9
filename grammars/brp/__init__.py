"""The phrases of Basic Roleplaying posts."""
