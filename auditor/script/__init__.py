"""A transcript's messages, told apart into rolls and speech."""

from auditor.script.build import script_of
from auditor.script.events import Origin, Roll, Script, Speech

__all__ = ["Origin", "Roll", "Script", "Speech", "script_of"]
