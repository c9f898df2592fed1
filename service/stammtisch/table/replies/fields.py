"""Reads the fields that a type declares, and puts those of several types side by side."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, ClassVar, NotRequired, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, UnsetType

from stammtisch.rules.fields import Secret


class Field(Struct, frozen=True):
    type: Any  # with no None in it but among a list's items, and a tuple as a list
    nullable: bool
    description: str

    @property
    def blank(self) -> object:
        """What a reply holds where the field does not apply."""
        return None if self.nullable else False if self.type is bool else {} if self.type == dict[str, Any] else ()


Fields = dict[str, Field]


def fields_of(declared: type) -> Fields:
    hints = get_type_hints(declared, include_extras=True)
    return {name: field_of(hint) for name, hint in hints.items() if get_origin(hint) is not ClassVar}


def field_of(hint: Any) -> Field:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated and (description := parts[-1].description):
        inner = field_of(Annotated[parts[:-1]] if len(parts) > 2 else parts[0])
        return Field(inner.type, inner.nullable, description)
    if origin in (Union, UnionType) and parts[-1] is NoneType:
        return Field(field_of(reduce(or_, parts[:-1])).type, True, "")
    if origin is NotRequired or (origin in (Union, UnionType) and parts[-1] is UnsetType):
        return field_of(parts[0])
    if origin is Secret:
        return _may_be_blank(field_of(parts[0]))
    if origin in (tuple, list):
        item = field_of(parts[0])
        kind = item.type | None if item.nullable else item.type
        return Field(list[kind], False, "")  # type: ignore[valid-type]
    return Field(hint, False, "")


def merged(types: Iterable[type], but: str = "") -> Fields:
    """The fields of one object that stands for any of these types. A field that one of them lacks may be blank."""
    declared = {each: fields_of(each) for each in types}
    found: Fields = {}
    for name in dict.fromkeys(name for fields in declared.values() for name in fields if name != but):
        owners = {each.__name__: fields[name] for each, fields in declared.items() if name in fields}
        versions = list(owners.values())
        if any(field.type != versions[0].type for field in versions):
            raise TypeError(f"The field `{name}` needs one type in all of {', '.join(owners)}. Rename it.")
        description = " ".join(dict.fromkeys(field.description for field in versions if field.description))
        field = Field(versions[0].type, any(field.nullable for field in versions), description)
        found[name] = field if all(name in fields for fields in declared.values()) else _may_be_blank(field)
    return found


def blanks(fields: Fields) -> dict[str, object]:
    return {name: field.blank for name, field in fields.items()}


def _may_be_blank(field: Field) -> Field:
    has_own_blank = field.type is bool or get_origin(field.type) is list
    return field if has_own_blank else Field(field.type, True, field.description)
