"""Page templates, styles and scripts."""
