"""Pyparsing grammars for dice rollers and for the phrases of play. Nothing here knows of the auditor."""
