"""The messages of the hub's HTTP API. Items stay unchecked here, so that each can fail alone."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

MAX_BATCH = 500
MAX_PAGE = 1000
# Both have room for a full batch or page of the longest items, with every character escaped.
MAX_REQUEST_BYTES = 4_000_000
MAX_REPLY_BYTES = 8_000_000

NAME = r"^\w[\w.-]{0,63}$"
TOKEN = r"[A-Za-z0-9_-]{32,128}"

Count = Annotated[int, Field(ge=0, lt=2**62)]
Member = Annotated[str, Field(pattern=r"^([0-9a-f]{32})?$")]
Refusal = Literal["invalid", "quota"]


class Position(BaseModel):
    """How far a ledger has come. The hub keeps its own account; a restored copy of either differs.

    `sent` and `confirmed` number the batches, and `cursor` is a place in the site's sequence.
    """

    member: Member = ""
    sent: Count = 0
    confirmed: Count = 0
    cursor: Count = 0


class Welcome(BaseModel):
    """A new `member` says that the hub withdrew all that the robot had shared: both start over."""

    member: Member
    robot: Annotated[str, Field(pattern=NAME)]
    site: Annotated[str, Field(pattern=NAME)]


class Batch(BaseModel):
    position: Position
    items: Annotated[list[Any], Field(max_length=MAX_BATCH)]


class Receipt(BaseModel):
    """The whole batch is on disk, but for the items with these indexes."""

    refused: dict[int, Refusal]


class PageRequest(BaseModel):
    position: Position
    limit: Annotated[int, Field(ge=1, le=MAX_PAGE)] = MAX_PAGE


class Page(BaseModel):
    items: Annotated[list[Any], Field(max_length=MAX_PAGE)]
    cursor: Count
    more: bool
