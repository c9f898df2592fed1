"""A language other than English: its words are in `.po` files, and its plurals, lists and units come from Babel."""

import functools
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.messages.pofile import read_po
from babel.units import format_unit

from stammtisch.rules.sentences import Language
from stammtisch.words.bidi import isolated

Catalog = dict[str, dict[str, str]]  # by context, which is mostly empty, and English template


@functools.cache
def read(path: Path) -> Catalog:
    catalog: Catalog = {}
    for entry in read_po(path.read_bytes().splitlines(), abort_invalid=True):
        if entry.id and entry.string and not entry.fuzzy:
            catalog.setdefault(entry.context or "", {})[str(entry.id)] = str(entry.string)
    return catalog


class Translation(Language):
    def __init__(self, tag: str, catalogs: list[Catalog]) -> None:
        super().__init__(isolated)
        self.locale = Locale.parse(tag, sep="-")
        self._catalogs = catalogs

    def words(self, template: str, params: Mapping[str, Any], case: str = "") -> str:
        for catalog in self._catalogs:
            if found := catalog.get(case, {}).get(template) or catalog.get("", {}).get(template):
                return super().words(found, params)
        return Language(isolated).words(template, params)

    def category(self, count: int, is_ordinal: bool) -> str:
        return (self.locale.ordinal_form if is_ordinal else self.locale.plural_form)(count)

    def listed(self, items: list[str], word: str) -> str:
        return format_list(items, "or" if word == "or" else "standard", self.locale)

    def amount(self, count: float, unit: str) -> str:
        return format_unit(int(count) if count == int(count) else count, f"duration-{unit}", locale=self.locale)
