"""Drafts a roster from character sheets and logs."""

from auditor.drafting.gathering import gather
from auditor.drafting.sightings import Sighting, Sightings
from auditor.drafting.writing import loadable, roster_text

__all__ = ["Sighting", "Sightings", "gather", "loadable", "roster_text"]
