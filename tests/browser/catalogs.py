"""The page's German."""

from stammtisch.words import languages


def in_german(english):
    """The shared catalog's word goes before a game's."""
    catalogs = languages.catalogs("de").values()
    return next(each[at][english] for each in catalogs for at in ("page", "") if english in each.get(at, ()))
