"""Every rule of the audit, applied to every printed table."""

from collections.abc import Mapping, Sequence

from dipstats.ratings.printed import ranks, scores, totals
from dipstats.ratings.printed.findings import Evidence, Finding
from dipstats.registry.printed import PrintedTable

RULES = (
    ranks.names_listed_twice,
    ranks.ranks_out_of_sequence,
    ranks.ranks_against_scores,
    ranks.ranks_against_marks,
    ranks.ranks_against_the_minimum,
    ranks.last_years_ranks,
    scores.parts_above_their_whole,
    scores.calhamer_scores,
    scores.poll_points,
    scores.poll_means,
    totals.rows_against_their_games,
    totals.rows_against_their_total,
    totals.powers_share_a_total,
    totals.draws_come_whole,
    totals.results_against_the_games_stated,
    totals.wins_against_other_tables,
    totals.points_against_the_games_stated,
    totals.totals_against_the_games_listed,
)


def evidence_for(
    table: PrintedTable,
    tables: Sequence[PrintedTable],
    victors: Mapping[str, Sequence[Sequence[str]]],
) -> Evidence:
    """Tables of one source that state the same number of games rest on the same games."""
    siblings = [
        other
        for other in (tables if table.games else ())
        if other is not table and (other.source, other.games) == (table.source, table.games)
    ]
    return Evidence(siblings, victors.get(table.source, ()))


def audit(table: PrintedTable, evidence: Evidence) -> list[Finding]:
    return [finding for rule in RULES for finding in rule(table, evidence)]
