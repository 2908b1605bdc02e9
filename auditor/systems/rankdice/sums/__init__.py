"""The game's arithmetic: what a strike, total, DC or wound may be, and which known slip explains one that is not."""
