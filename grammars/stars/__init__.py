"""What people type in the star dice game: item tags, star rolls, and the phrases around them."""
