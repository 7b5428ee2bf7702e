"""Ballots as a row for each vote, whichever way their sheet is laid out."""

import re
from dataclasses import dataclass, field

import polars as pl

from dipstats.ingest.sheet import ROW, Sheet, heading_key

VOTER = ("voter", "voters", "voter name", "voter id", "voted by", "ballot")
POLL_COLUMNS = {
    "poll": ("poll name",),
    "year": ("poll year",),
    "method": ("poll method",),
    "kind": (),
    "category": ("section", "award"),
    "own": ("own zine", "your zine", "your own zine", "publisher of"),
}
# The column `heading` says where in its row a vote from a wide sheet stood.
COLUMNS = (ROW, "heading", "voter", "entry", "place", "mark", *POLL_COLUMNS)

_VOTE_COLUMNS = {
    "entry": ("candidate", "nominee", "choice", "voted for", "vote for", "entrant", "entry name"),
    "place": ("rank", "ranking", "position", "placing", "preference"),
    "mark": ("marks", "score", "rating", "grade"),
}
_ENTRY_BY_KIND = ("zine", "subzine", "player", "gm", "gamesmaster", "writer", "name", "vote")
_NAME = re.compile(r"(whatis|whats|enter)?(your)?(full)?name|respondent(name)?|whoareyou")
_EMAIL = re.compile(r"(your)?email(address)?|username")
_CLOCK = re.compile(
    r"timestamp|(start|completion|end|lastmodified|submission)(time|date)|submitted.*"
)
_NO_VOTE = re.compile(
    r"#|column\d+|(response|respondent|submission|collector)?id|date|time|(total)?score|ipaddress"
    r"|(any)?(other|further|additional|your)?(comments?|remarks|notes?|feedback)"
)
_ORDINALS = (
    "first",
    "second",
    "third",
    "fourth",
    "fifth",
    "sixth",
    "seventh",
    "eighth",
    "ninth",
    "tenth",
)
_CHOICE = r"(?:choice|place|preference|pick|rank|vote)"
_PLACE = re.compile(
    rf"(?:{_CHOICE} ?)?#? ?(?:([0-9]{{1,3}})(?:st|nd|rd|th|[.,]0*)?|({'|'.join(_ORDINALS)}))"
    rf"(?: {_CHOICE})?",
    re.IGNORECASE,
)
_NUMBER = re.compile(
    r"([+-]?(?:[0-9]{1,9}(?:[.,][0-9]*)?|\.[0-9]+))(?: ?/ ?([0-9]{1,9})| ?\(.*\))?"
)
_ABSTENTION = re.compile(
    r"[-\u2013\u2014]+|n/?a|none|abstain(ed)?|no (vote|opinion)|not (seen|read|rated)|don.?t know",
    re.IGNORECASE,
)
_TICKS = {"x", "1", "yes", "y", "true", "\u2713", "\u2714"}
_GRID_HEADING = re.compile(r"(.*?) ?\[(.+)\]", re.DOTALL)


@dataclass
class Layout:
    votes: pl.DataFrame  # COLUMNS, all text but the row
    wide: bool
    notes: list[str] = field(default_factory=list)


def place_in(text: str) -> int | None:
    """`2`, `2nd` or `Second choice` as 2."""
    if not (found := _PLACE.fullmatch(text)):
        return None
    return int(found[1]) if found[1] else _ORDINALS.index(found[2].casefold().replace("ı", "i")) + 1


def mark_in(text: str, highest: float) -> float | None:
    """`7.5`, `7,5`, `7.5/10` or `10 (best)` as a number."""
    found = _NUMBER.fullmatch(text)
    if not found or (found[2] and int(found[2]) != highest):
        return None
    return float(found[1].replace(",", "."))


def abstains(text: str) -> bool:
    return bool(_ABSTENTION.fullmatch(text))


def has_voters(headings: list[str]) -> bool:
    """Whether these are surely the headings of ballots."""
    keys = set(map(_key, headings))
    return len(keys) > 1 and bool(keys & {"timestamp", "completiontime", *map(_key, VOTER)})


def may_have_voters(headings: list[str]) -> bool:
    keys = set(map(_key, headings))
    named = any(kind.fullmatch(key) for key in keys for kind in (_NAME, _EMAIL, _CLOCK))
    return has_voters(headings) or (len(keys) > 1 and named)


def _key(heading: str) -> str:
    return heading_key(re.sub(r"(?<=.)\([^(]*\)$", "", heading)) or heading


def lay_out(sheet: Sheet, single_vote: bool) -> Layout:
    """`single_vote` says that a ballot is one vote a category, so a question is a category."""
    shared = sheet.columns(POLL_COLUMNS)
    voters = _voter_headings(sheet)
    free = [h for h in sheet.headings if h not in (*shared.values(), *voters[:1])]
    cast = {
        name: heading for name, heading in sheet.columns(_VOTE_COLUMNS).items() if heading in free
    }
    if "entry" not in cast and (cast or "category" in shared):
        named = [heading for heading in free if _key(heading) in _ENTRY_BY_KIND]
        cast |= {"entry": named[0]} if len(named) == 1 else {}
    voters = [heading for heading in voters if heading != cast.get("entry")]
    frame = sheet.frame.with_columns(_voter(voters).alias("\0voter"))
    common = [
        pl.col(ROW),
        pl.col("\0voter").alias("voter"),
        *(pl.col(h).alias(n) for n, h in shared.items()),
    ]
    if "entry" in cast:
        votes = frame.select(*common, *(pl.col(h).alias(n) for n, h in cast.items()))
        layout, used = Layout(_carried_down(_completed(votes)), wide=False), list(cast.values())
    else:
        questions = [h for h in free if h not in voters and not _holds_no_vote(h)]
        layout, used = _unpivot(frame, common, questions, single_vote)
    if ignored := [h for h in free if h not in (*used, *voters) and frame[h].count()]:
        layout.notes.append(f"These columns hold no votes, and were ignored: {'; '.join(ignored)}.")
    if not voters:
        layout.notes.append("No column names the voter, so a second ballot cannot be noticed.")
    return layout


def _voter_headings(sheet: Sheet) -> list[str]:
    """The best evidence of who voted comes first."""
    headings = sheet.headings
    named = [h for word in VOTER for h in headings if _key(h) == _key(word)]
    return named + [h for kind in (_NAME, _EMAIL) for h in headings if kind.fullmatch(_key(h))]


def _voter(headings: list[str]) -> pl.Expr:
    if not headings:
        return pl.format("Row {}", ROW)
    # One form writes this for everybody who has not signed in.
    return pl.coalesce(pl.when(pl.col(h) != "anonymous").then(pl.col(h)) for h in headings)


def _holds_no_vote(heading: str) -> bool:
    return any(kind.fullmatch(_key(heading)) for kind in (_CLOCK, _NO_VOTE))


def _completed(votes: pl.DataFrame) -> pl.DataFrame:
    missing = {name: pl.lit(None, pl.String) for name in COLUMNS if name not in votes.columns}
    return votes.with_columns(**missing).select(COLUMNS)


def _carried_down(votes: pl.DataFrame) -> pl.DataFrame:
    """A typist may name the voter on each ballot's first row only."""
    named = votes.filter(pl.col("voter").is_not_null())
    if named.select("voter", "category").is_duplicated().any():
        return votes
    return votes.with_columns(pl.col("voter", "category").forward_fill())


def _unpivot(
    frame: pl.DataFrame, common: list[pl.Expr], headings: list[str], single_vote: bool
) -> tuple[Layout, list[str]]:
    columns = {}
    for heading in headings:
        first = heading.rpartition(" #")[0]  # A sheet numbers a heading that it has twice.
        cells = frame[heading].drop_nulls().unique().to_list()
        if asked := _question(first if first in headings else heading, cells, single_vote):
            columns[heading] = asked
    several = len({question.category for question in columns.values()}) > 1
    pieces = []
    for heading, question in columns.items():
        cell = pl.col(heading)
        vote = cell if question.place is None else pl.lit(str(question.place))
        piece = frame.filter(cell.is_not_null()).select(
            *common,
            heading=pl.lit(heading),
            entry=cell if question.entry is None else pl.lit(question.entry),
            place=vote,
            mark=cell if question.place is None else pl.lit(None, pl.String),
        )
        if several:
            piece = piece.with_columns(category=pl.lit(question.category, pl.String))
        pieces.append(_completed(piece))
    votes = pl.concat(pieces) if pieces else _completed(frame.select(common).clear())
    return Layout(votes.sort(ROW, maintain_order=True), wide=True), list(columns)


@dataclass(frozen=True)
class _Question:
    """A column of a form. Its cells give whichever of the entry and the place it does not."""

    category: str | None
    entry: str | None = None
    place: int | None = None


def _question(heading: str, cells: list[str], single_vote: bool) -> _Question | None:
    grid = _GRID_HEADING.fullmatch(heading)
    category, item = (grid[1] or None, grid[2].strip()) if grid else (None, heading)
    cells = [cell for cell in cells if not abstains(cell)]
    numbers = sum(bool(_NUMBER.fullmatch(cell) or place_in(cell)) for cell in cells)
    if not cells:
        return None
    if single_vote and {cell.lower() for cell in cells} <= _TICKS and not numbers:
        return _Question(category, entry=item, place=1)
    if numbers * 2 <= len(cells):
        if choice := _choice(item):
            return _Question(category or choice.category, place=choice.place)
        if single_vote:
            return _Question(heading, place=1)
    return _Question(category, entry=item) if numbers or grid else None


def _choice(heading: str) -> _Question | None:
    """`2nd choice`, `Best zine: 2nd` or `Second choice (zine)`."""
    words = re.findall(r"[^\s:()\u2013\u2014-]+", heading)[:30]
    for length in (2, 1):
        for start in reversed(range(len(words) - length + 1)):
            if place := place_in(" ".join(words[start : start + length])):
                rest = " ".join(words[:start] + words[start + length :])
                return _Question(rest or None, place=place)
    return None
