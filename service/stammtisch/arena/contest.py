"""Who plays whom, and at which tables."""

from collections.abc import Mapping

from msgspec import Struct, field
from msgspec.structs import force_setattr

from stammtisch import InvalidTable, Table
from stammtisch.rules import RULESETS
from stammtisch.rules.options import OptionValues
from stammtisch.table.arguments import rules_of
from stammtisch.table.values import plain, shown

_TYPES = {"ruleset": str, "bot": str, "opponent": str, "players": int, "options": dict, "seed": str}


class BadContest(ValueError):
    """A contest that cannot be held as asked."""


class Contest(Struct, frozen=True):
    """`bot` and `opponent` are each a built-in level or `module:function`.

    Its games are numbered from 0. Each run of `sides` games has the same cards, with the bot on another side.
    """

    ruleset: str
    bot: str
    opponent: str = "steady"
    players: int = 4
    options: OptionValues = field(default_factory=dict)
    seed: str = "1"

    def __post_init__(self) -> None:
        """It travels to the bots' processes as JSON."""
        for name in self.__struct_fields__:
            force_setattr(self, name, plain(getattr(self, name)))
        if isinstance(self.options, Mapping):
            chosen = {plain(name): plain(value) for name, value in self.options.items() if value is not None}
            force_setattr(self, "options", chosen)

    @property
    def sides(self) -> int:
        """A bot plays all the seats of a team."""
        return RULESETS[self.ruleset].teams or self.players

    def bots_seats(self, game: int) -> range:
        return range(game % self.sides, self.players, self.sides)

    def seed_of(self, game: int) -> str:
        return f"{self.seed}/{game // self.sides}"

    def table(self, game: int) -> Table:
        rules = rules_of(self.ruleset)
        one_round: OptionValues = {o.name: o.minimum or 1 for o in rules.options if o.name == rules.length}
        table = Table(self.ruleset, self.players, one_round | self.options, self.seed_of(game))
        if not one_round:
            table.end(after_round=True)
        return table

    def check(self) -> None:
        for name, kind in _TYPES.items():
            if type(value := getattr(self, name)) is not kind:
                raise BadContest(f"{name}: Must be of type {kind.__name__}, not {shown(value)}.")
        try:
            self.table(0)
        except InvalidTable as fault:
            raise BadContest(str(fault)) from None
        if self.options.get(name := RULESETS[self.ruleset].length) == 0:
            raise BadContest(f"options.{name}: Must be 1 or more, as nobody in the arena calls the last round.")
