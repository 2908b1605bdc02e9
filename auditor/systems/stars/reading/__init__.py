"""From speeches to lines whose names, gear and abilities are known."""
