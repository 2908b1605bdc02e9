"""The game's arithmetic: what a strike, a total, a DC and a wound may be, and which known slip explains one that is not."""
