"""What a view shows of the round so far."""

from stammtisch.rules.state import Play, View

from ..rules import KingAndPeasantSection
from ..rules.ranking import ranking_in_view

Table = tuple[Play, ...]


def tables_in(view: View[KingAndPeasantSection]) -> list[Table]:
    """The last table and the one now on it, but none with a revolution or from before one."""
    ranking, shown = ranking_in_view(view.options, view.section.rank_order), [view.section.last_table, view.table]
    turned = [any(ranking.reverses(play.cards) for play in table) for table in shown]
    return [()] if turned[1] else shown[turned[0] :]


def titled_leader(view: View[KingAndPeasantSection]) -> int | None:
    """The seat that opened by its title, or None if the lowest club opened."""
    return {"king": view.section.king, "peasant": view.section.peasant}.get(str(view.options.get("leader")))
