"""The roster keys that serve every game. Each system extends them with its own."""

from datetime import date
from typing import Annotated, Any, Generic, Self, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from auditor.names import name_key

Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Strict(BaseModel):
    """A misspelt key or a wrong type is an error, since either would otherwise pass for a fact left out."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Character(Strict):
    name: str = Field(min_length=1)
    screen_names: Names = []
    npc: bool | None = None
    hp: int | None = Field(None, ge=0)
    since: date | None = Field(None, alias="from")
    until: date | None = None
    draft: bool = False

    @model_validator(mode="after")
    def _dates_in_order(self) -> Self:
        if self.since and self.until and self.since > self.until:
            raise ValueError("`from` is later than `until`")
        return self

    @property
    def dated(self) -> bool:
        return bool(self.since or self.until)

    def serves(self, day: date) -> bool:
        return (self.since or day) <= day <= (self.until or day)


class House(Strict):
    ignore: Names = []


CharacterT = TypeVar("CharacterT", bound=Character)


class Roster(Strict, Generic[CharacterT]):
    rules: str | None = None
    dm: Names = []
    character: list[CharacterT] = []
    house: House = Field(default_factory=House)

    def sheets_on(self, day: date | None) -> list[CharacterT]:
        """One sheet for each character, such that a sheet of other days convicts nobody."""
        entries: dict[str, list[CharacterT]] = {}
        for entry in self.character:
            entries.setdefault(name_key(entry.name), []).append(entry)
        return [_sheet_on(day, own) for own in entries.values()]


def _sheet_on(day: date | None, entries: list[CharacterT]) -> CharacterT:
    first = entries[0]
    screen_names = list(dict.fromkeys(name for entry in entries for name in entry.screen_names))
    identity: dict[str, Any] = {"name": first.name, "npc": first.npc, "screen_names": screen_names}
    serving = entries
    if day:
        serving = [entry for entry in entries if entry.dated and entry.serves(day)]
        serving = serving or [entry for entry in entries if not entry.dated]
    if len(serving) == 1 and (day or not first.dated):
        return serving[0].model_copy(update=identity)
    # It cannot be told which entry holds: keep what they agree on, as a draft.
    agreed = {
        key: value for key, value in (serving[0] if serving else ()) if all(getattr(e, key) == value for e in serving)
    }
    return first.model_validate({"name": first.name}).model_copy(update=agreed | identity | {"draft": True})
