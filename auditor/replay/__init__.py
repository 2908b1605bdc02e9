"""What every game's replay shares: facts and their sources, names, who runs the fight, and the hit point ledger."""
