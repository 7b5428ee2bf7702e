"""Rules about a printed table's totals."""

from collections import Counter

from dipstats.ratings.printed.findings import (
    SLACK,
    Evidence,
    Finding,
    Findings,
    categories,
    counted,
)
from dipstats.ratings.printed.recompute import games_played, listed_count, result_size
from dipstats.registry.powers import STANDARD
from dipstats.registry.printed import COUNTS, DRAW_COLUMNS, PrintedTable

_WORST_CUT = 1 - 6 * 0.16  # What one game loses if its shares are cut to two decimals.


def rows_against_their_games(table: PrintedTable, _: Evidence) -> Findings:
    for row in table.rows:
        total, games = games_played(table, row), row.count("games")
        if total is not None and games is not None and total != games:
            yield Finding(f"has results that add up to {total}, in {games} games", row.subject)


def rows_against_their_total(table: PrintedTable, _: Evidence) -> Findings:
    for rows in categories(table):
        if sum(row.is_total for row in rows) != 1:
            continue
        total = next(row for row in rows if row.is_total)
        for heading in filter(COUNTS.__contains__, total.cells):
            column = sum(row.count(heading) or 0 for row in rows if row is not total)
            if column != (stated := total.count(heading)):
                yield Finding(f"the column '{heading}' adds up to {column}, not {stated}")


def powers_share_a_total(table: PrintedTable, _: Evidence) -> Findings:
    """Every power plays in every game."""
    powers = [row for row in table.rows if row.kind == "power"]
    totals = {row.subject: total for row in powers if (total := games_played(table, row))}
    if len(totals) < 2 or len(categories(table)) > 1:
        return
    usual, rows = Counter(totals.values()).most_common(1)[0]
    if rows * 2 <= len(totals):
        each = ", ".join(f"{power} {total}" for power, total in totals.items())
        yield Finding(f"the powers played the same games, but their rows add up to {each}")
        return
    for power, total in totals.items():
        if total != usual:
            yield Finding(f"adds up to {total} games, where {rows} other rows have {usual}", power)
    if table.games and usual != table.games:
        yield Finding(f"{rows} rows add up to {usual} games, where {table.games} are stated")


def draws_come_whole(table: PrintedTable, _: Evidence) -> Findings:
    """A k-way draw is counted by k powers."""
    if _has_every_power(table):
        for heading, size in DRAW_COLUMNS.items():
            if (shares := _sum(table, heading)) % size:
                yield Finding(f"the {heading} draws add up to {shares}, no multiple of {size}")


def results_against_the_games_stated(table: PrintedTable, _: Evidence) -> Findings:
    sizes = _games_by_size(table)
    complete = _is_of_results(table) or "2-way" in table.headings
    if table.games and sizes and complete and sizes.total() != table.games:
        yield Finding(
            f"the wins and draws make {sizes.total()} games, where {table.games} are stated"
        )


def wins_against_other_tables(table: PrintedTable, evidence: Evidence) -> Findings:
    if not (_has_every_power(table) and "wins" in table.headings):
        return
    wins = _sum(table, "wins")
    for other in filter(_is_of_results, evidence.siblings):
        if (stated := _games_by_size(other)[1]) != wins:
            yield Finding(f"the wins add up to {wins}, where '{other.title}' has {stated}")


def points_against_the_games_stated(table: PrintedTable, evidence: Evidence) -> Findings:
    """Each game gives out one Calhamer point."""
    scores = [float(r.cells["score"]) for r in table.rows if "score" in r.cells and not r.is_total]
    if not (table.method == "calhamer" and table.games and _has_every_power(table) and scores):
        return
    decimals = table.decimals("score")
    sizes = next(filter(None, map(_games_by_size, filter(_is_of_results, evidence.siblings))), None)
    cut_shares = (
        sum(games * (100 % size) / 100 for size, games in sizes.items() if size)
        if sizes
        else table.games * _WORST_CUT
    )
    rounding = len(scores) * 10.0**-decimals
    # Shares cut to two decimals add up to totals that need no more rounding at two decimals.
    allowed = max(cut_shares, rounding) if decimals >= 2 else cut_shares + rounding
    if abs(sum(scores) - table.games) > allowed + SLACK:
        yield Finding(
            f"the points add up to {sum(scores):.{decimals}f}, where {table.games} games give"
            f" {table.games}; rounding explains no more than {allowed:.2f}"
        )


def totals_against_the_games_listed(table: PrintedTable, evidence: Evidence) -> Findings:
    for row in table.rows:
        listed = listed_count(table, row, evidence)
        claimed = row.count("games" if row.kind == "result" else "wins")
        if listed is None or claimed is None or listed == claimed:
            continue
        size = result_size(row) or 1
        stated = counted(claimed, "win" if size == 1 else f"{size}-way draw")
        if row.kind == "power":
            yield Finding(f"is given {stated}, where {listed} {_are(listed)} listed", row.subject)
        else:
            yield Finding(f"{stated} {_are(claimed)} claimed, where {listed} {_are(listed)} listed")


def _are(count: int) -> str:
    return "is" if count == 1 else "are"


def _games_by_size(table: PrintedTable) -> Counter[int]:
    """Games by the number of powers in the result. Size 0 is any other end, such as abandonment."""
    sizes: Counter[int] = Counter()
    if _is_of_results(table):
        for row in table.rows:
            if row.kind == "result":
                sizes[result_size(row) or 0] += row.count("games") or 0
    elif _has_every_power(table) and "wins" in table.headings:
        sizes[1] = _sum(table, "wins")
        for heading, size in DRAW_COLUMNS.items():
            sizes[size] = round(_sum(table, heading) / size)
    return sizes


def _is_of_results(table: PrintedTable) -> bool:
    return "games" in table.headings and any(row.kind == "result" for row in table.rows)


def _has_every_power(table: PrintedTable) -> bool:
    return sorted(row.subject for row in table.rows if row.kind == "power") == sorted(STANDARD)


def _sum(table: PrintedTable, heading: str) -> int:
    return sum(row.count(heading) or 0 for row in table.rows if row.kind == "power")
