import re

from stammtisch.api.pages import TABLE

# The card ranks "king" and "kings" are no titles.
ONE_GAMES_WORDS = re.compile(r"\bKing\b|(?i:peasant|karn(oe|ö)ffel|duel|trump|crown|\bsips?\b)")


def test_outside_the_games_folders_only_the_registry_names_a_game(api):
    folders = [TABLE / "games" / ruleset["id"] for ruleset in api.get("/v1/rulesets").json()["rulesets"]]
    folders.append(TABLE / "vendor")
    shared = [path for path in TABLE.rglob("*") if path.is_file() and not any(map(path.is_relative_to, folders))]
    assert [path for path in shared if ONE_GAMES_WORDS.search(path.read_text())] == [TABLE / "games" / "index.js"]
