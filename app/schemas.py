"""Building blocks of request and reply schemas."""

from typing import Annotated, Any, Generic, TypeVar

from pydantic import AwareDatetime, BaseModel, BeforeValidator, ConfigDict, Field

from app.clock import rfc3339

Item = TypeVar("Item")
Json = dict[str, Any]

UNION_TAGS = ("a number", "a list", "a password", "a code")
"""Name the members of a union, so that only the one that was meant is checked. They are no part of a field's name."""

Time = Annotated[
    str,
    BeforeValidator(lambda time: rfc3339(time) if isinstance(time, int) else time),
    Field(json_schema_extra={"format": "date-time"}, examples=["2027-01-01T00:00:00Z"]),
]
"""A time in a reply. It takes an instant too, so a stored row can be validated as it is."""
Instant = Annotated[AwareDatetime, Field(strict=False, examples=["2027-01-04T09:00:00+01:00"])]
"""A time in a request."""


class Body(BaseModel):
    """A request's body. A misspelt field or a value of the wrong type is refused, not guessed at."""

    model_config = ConfigDict(extra="forbid", strict=True)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next_cursor: str | None = Field(description="Pass as `cursor` for the next page. Null on the last.")
