"""Ballots as a row for each vote, whichever way their sheet is laid out."""

import re
from dataclasses import dataclass

import polars as pl

from dipstats.errors import BadInput
from dipstats.ingest.ballots.cells import SUMMARIES, abstains
from dipstats.ingest.ballots.forms import questions, unnumbered, votes_in
from dipstats.ingest.sheet import ROW, Sheet, heading_key

POLL_COLUMNS = {
    "poll": ("poll name",),
    "year": ("poll year",),
    "method": ("poll method",),
    "kind": (),
    "category": ("section", "award"),
    "own": ("own zine", "your zine", "your own zine", "publisher of"),
}
COLUMNS = (ROW, "voter", "email", "entry", "place", "mark", *POLL_COLUMNS)

_VOTE_COLUMNS = {
    "entry": ("candidate", "nominee", "choice", "voted for", "vote for", "entrant", "entry name"),
    "place": ("rank", "ranking", "position", "placing", "preference"),
    "mark": ("marks", "score", "rating", "grade", "points"),
}
_KINDS = ("zine", "subzine", "player", "gm", "gamesmaster", "writer")
_ENTRY_BY_KIND = (*_KINDS, "name", "vote")
_ENTRY_ROWS = (*_KINDS, "entry", "candidate", "nominee")

# These match a heading's key.
_VOTER = re.compile(r"voter(s|s?name|id)?|votedby")
_NAME = re.compile(r"(whatis|whats|enter)?(your)?(full)?name|respondent(name)?|whoareyou|ballot")
_EMAIL = re.compile(r"(your)?email(address)?|username")
_OWN = re.compile(r"(your)?(own|your)zines?|(which|what)zines?doyou(publish|edit|run)")
_CLOCK = re.compile(r"timestamp|(start|completion|end|lastmodified|submission)(time|date)")
_NO_VOTE = re.compile(
    r"#|column\d+|(response|respondent|submission|collector)?id|date|time|(total)?score|ipaddress"
    r"|submitted.*|(any)?(other|further|additional|your)?(comments?|remarks|notes?|feedback)(on.*|about.*)?"
    r"|(whatis|whats)?(your)?(postal|mailing|home|street|contact)?"
    r"(address|(tele)?phone(number)?|city|town|(zip|post)code|location|age|signature|details)"
    r"|yourcountry|anythingelse.*|why|reasons?"
)


@dataclass
class Layout:
    votes: pl.DataFrame  # COLUMNS, all text but the row
    wide: bool
    notes: list[str]


def has_voters(headings: list[str]) -> bool:
    """Whether these are surely the headings of ballots."""
    return len(headings) > 1 and bool(_matching(headings, _VOTER, _CLOCK))


def may_have_voters(headings: list[str]) -> bool:
    return len(headings) > 1 and bool(_matching(headings, _NAME, _EMAIL))


def has_entry_rows(headings: list[str]) -> bool:
    """Whether a row is an entry and a column a voter, as in a pollster's own spreadsheet."""
    keys = [_key(heading) for heading in headings]
    of_long_sheets = {key for name, others in _VOTE_COLUMNS.items() for key in (name, *others)}
    of_long_sheets |= {*POLL_COLUMNS, "votes"}
    return len(keys) > 2 and keys[0] in _ENTRY_ROWS and of_long_sheets.isdisjoint(keys[1:])


def _key(heading: str) -> str:
    return heading_key(re.sub(r"(?<=.)\([^(]*\)$", "", heading)) or heading


def _matching(headings: list[str], *patterns: re.Pattern[str]) -> list[str]:
    return [h for pattern in patterns for h in headings if pattern.fullmatch(_key(h))]


def lay_out(sheet: Sheet, single_vote: bool) -> Layout:
    """`single_vote` says that a ballot is one vote a category, so a question is a category."""
    naming = _matching(sheet.headings, _VOTER, _NAME, _EMAIL)  # the best evidence first
    if not naming and has_entry_rows(sheet.headings):
        return _by_entry(sheet)
    shared = sheet.columns(POLL_COLUMNS)
    if own := _matching(sheet.headings, _OWN):
        shared.setdefault("own", own[0])
    cast = _vote_columns(sheet, taken=[*shared.values(), *naming[:1]])
    naming = [heading for heading in naming if heading != cast.get("entry")]
    voters = _voters(sheet, naming)
    rows = voters.hstack([sheet.frame[heading].alias(name) for name, heading in shared.items()])
    free = [heading for heading in sheet.headings if heading not in (*shared.values(), *naming)]
    notes, wide = [], "entry" not in cast
    if not voters["voter"].count() and len(voters):
        if not (wide or single_vote):
            raise BadInput("no row names its voter, so the votes cannot be sorted into ballots")
        rows = rows.with_columns(voter=pl.format("Row {}", ROW))
        notes.append("No voter is named, so a second ballot cannot be noticed.")
    if wide:
        no_votes = _matching(free, _CLOCK, _NO_VOTE)
        asked = questions(sheet.frame, [h for h in free if h not in no_votes], single_vote)
        cells, used = votes_in(sheet.frame, asked), list(asked)
        facts = rows.select(ROW, pl.exclude(cells.columns))
        votes = _completed(cells.join(facts, on=ROW, maintain_order="left"))
    else:
        cells = pl.DataFrame([sheet.frame[heading].alias(name) for name, heading in cast.items()])
        votes, used = _carried_down(_completed(rows.hstack(cells))), list(cast.values())
    used += _matching(free, _CLOCK)
    return Layout(votes, wide, notes + _not_taken(sheet, [h for h in free if h not in used]))


def _by_entry(sheet: Sheet) -> Layout:
    entries, *others = sheet.headings
    voters = [h for h in others if _key(h) not in SUMMARIES and not _matching([h], _NO_VOTE)]
    ballots = [
        sheet.frame.select(ROW)
        # Without the number that a sheet gives a repeated heading, a second ballot shows.
        .with_columns(voter=pl.lit(unnumbered(voter, voters)), entry=sheet.frame[entries])
        .with_columns(place=sheet.frame[voter], mark=sheet.frame[voter])
        .drop_nulls("mark")
        for voter in voters
    ]
    if not ballots:
        raise BadInput("no column is headed by a voter's name")
    notes = _not_taken(sheet, [heading for heading in others if heading not in voters])
    return Layout(_completed(pl.concat(ballots)), False, notes)


def _not_taken(sheet: Sheet, headings: list[str]) -> list[str]:
    said = [h for h in headings if not all(map(abstains, sheet.frame[h].drop_nulls().unique()))]
    return [f"These columns were not taken for votes: {'; '.join(said)}."] if said else []


def _vote_columns(sheet: Sheet, taken: list[str]) -> dict[str, str]:
    """The headings of a long sheet's entry, place and mark. A form has no entry column."""
    cast = {name: h for name, h in sheet.columns(_VOTE_COLUMNS).items() if h not in taken}
    if "entry" in cast or not (cast or "category" in sheet.columns(POLL_COLUMNS)):
        return cast
    others = [h for h in sheet.headings if h not in (*taken, *cast.values())]
    named = [heading for heading in others if _key(heading) in _ENTRY_BY_KIND]
    candidates = named or (others if cast else [])
    return cast | {"entry": candidates[0]} if len(candidates) == 1 else cast


def _voters(sheet: Sheet, naming: list[str]) -> pl.DataFrame:
    """ROW, voter, email."""

    def first_filled(headings: list[str]) -> pl.Expr:
        cells = [pl.lit(sheet.frame[heading]) for heading in headings]
        # One form writes this for everybody who has not signed in.
        known = [pl.when(cell != "anonymous").then(cell) for cell in cells]
        return pl.coalesce(*known, pl.lit(None, pl.String))

    email = first_filled(_matching(naming, _EMAIL)).str.to_lowercase()
    return sheet.frame.select(ROW).with_columns(voter=first_filled(naming), email=email)


def _completed(votes: pl.DataFrame) -> pl.DataFrame:
    missing = {name: pl.lit(None, pl.String) for name in COLUMNS if name not in votes.columns}
    return votes.with_columns(**missing).select(COLUMNS)


def _carried_down(votes: pl.DataFrame) -> pl.DataFrame:
    """A typist may name the voter on each ballot's first row only."""
    named = votes.filter(pl.col("voter").is_not_null())
    if named.select("voter", "category").is_duplicated().any():
        return votes
    return votes.with_columns(pl.col("voter", "category").forward_fill())
