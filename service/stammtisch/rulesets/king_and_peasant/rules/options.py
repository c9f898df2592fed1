"""The house rules of King and Peasant, and the sets of them that have a name."""

from stammtisch.rules.options import Option, OptionValues, Preset

OPTIONS = (
    Option("decks", "integer", "Decks of 52 cards. By default 1 up to five players and 2 from six.", None, 1, 2),
    Option("exchange", "integer", "The cards that King and Peasant each hand over after the deal.", 2, 0, 3),
    Option(
        "opening",
        "string",
        "Whether the 2 of clubs opens with every other 2 in that hand (`all_twos`) or any of them (`any_twos`). "
        "With `twos_high`, read 3 for 2.",
        "all_twos",
        choices=("all_twos", "any_twos"),
    ),
    Option("duels", "boolean", "Whether the Peasant may challenge the King between rounds.", True),
    Option("duel_wins", "integer", "The hands needed to win a duel.", 1, 1, 5),
    Option("duel_fold_limit", "integer", "The folds allowed in a duel until a hand is won.", 5, 0, 25),
    Option(
        "rounds", "integer", "The rounds in a game. With 0, play goes on until the last round is called.", 5, 0, 200
    ),
    Option("drop_in", "boolean", "Whether people may join and leave between rounds.", False),
    Option(
        "count",
        "string",
        "Whether a play needs at least as many cards as the last (`at_least`) or exactly as many (`same`).",
        "at_least",
        choices=("at_least", "same"),
    ),
    Option("twos_high", "boolean", "Whether 2s rank above aces. The 3 of clubs then opens.", False),
    Option("equal_rank", "boolean", "Whether a play may also be of the last play's rank.", False),
    Option("final_pass", "boolean", "Whether a player who passes is skipped until the table is cleared.", False),
    Option(
        "revolution",
        "boolean",
        "Whether a play of four or more cards reverses the ranks, until the next such play or the round's end.",
        False,
    ),
    Option(
        "vice_titles",
        "boolean",
        "Whether, with four or more players, the second out and the last but one swap a card after the deal.",
        False,
    ),
    Option("king_chooses", "boolean", "Whether the King chooses which cards to give the Peasant.", False),
    Option(
        "leader",
        "string",
        "Who opens a round that has titles: the holder of the lowest club (`lowest_club`), or with any play the "
        "`peasant` or the `king`.",
        "lowest_club",
        choices=("lowest_club", "peasant", "king"),
    ),
)

_PRESIDENT: OptionValues = {
    "count": "same",
    "twos_high": True,
    "vice_titles": True,
    "king_chooses": True,
    "leader": "peasant",
    "duels": False,
}
PRESETS = (
    Preset("stammtisch", "Stammtisch", "The defaults: aces are high, and the Peasant may duel for the crown.", {}),
    Preset(
        "president",
        "President",
        "Near its namesake, without jokers: 2s are high, plays match in number, the King chooses what to give, "
        "and there are vice titles and no duels.",
        _PRESIDENT,
    ),
    Preset(
        "daifugo",
        "Daifugō",
        "Near its namesake, without jokers: as President, but a pass is final and four of a kind reverse the ranks.",
        _PRESIDENT | {"final_pass": True, "revolution": True},
    ),
)
