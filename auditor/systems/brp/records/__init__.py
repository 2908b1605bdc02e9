"""What the replay gives the rules to judge, each with its arithmetic."""
