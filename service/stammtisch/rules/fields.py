"""Marks on the fields of what goes out. Replies, events and the OpenAPI document all follow from them."""

from typing import Generic, TypeVar

from msgspec import Meta

T = TypeVar("T")


def about(description: str) -> Meta:
    """Describes a field to the API's users: `Annotated[int, about("The round.")]`."""
    return Meta(description=description)


class Secret(Generic[T]):
    """A field of an event that only these seats learn, each its own value. To all others it is blank.

    It is kept until its round ends, and that round's frames then show it.

    It is no Struct, so that anywhere else, where it would be public, it cannot be encoded.
    """

    def __init__(self, by_seat: dict[int, T]) -> None:
        self.by_seat = by_seat
