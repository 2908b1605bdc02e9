"""Many logs at once: finding them, auditing them on every core, and what they show together."""
