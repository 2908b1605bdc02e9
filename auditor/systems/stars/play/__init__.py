"""The state of play, and a handler for each kind of phrase that changes it."""
