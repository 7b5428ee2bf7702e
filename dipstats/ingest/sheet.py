"""CSV, TSV and xlsx as people save them, brought to one shape: a header and rows of text."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import polars as pl
from anyascii import anyascii

from dipstats.errors import BadInput
from dipstats.ingest.files import LARGEST_UNPACKED, File

ROW = "#row"  # The column that holds each row's number, as a spreadsheet would show it.
SPILL = "spilled over"  # Whatever stands to the right of the last heading.
MOST_COLUMNS = 2000

Fits = Callable[[list[str]], bool]

_DELIMITERS = ",;\t|"
_FULL_WIDTH = {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}
UNSEEN = r"[\u200b\ufeff]|\x1b\[[0-9;]*m"
_STRAY = r"^[\s']|\s$|\s\s|[^\S ]|[\p{Cc}\u0300-\u036f\u200b\ufeff\uff01-\uff5e]"
_TWO_NAMES = r"\p{Lu}\S* +\p{Lu}[\p{L}'*-]+ *[\r\n]\s*\p{Lu}\S* +\p{Lu}"
_ERROR_CELL = b' t="e">'
_TITLE_ROWS = 50
_ROWS_AT_ONCE = 50_000


@dataclass
class Sheet:
    """Cells are trimmed text, null where blank. Blank rows and repeats of the header are gone."""

    file: str
    above: list[list[str]]  # the rows over the header
    coded: pl.DataFrame  # as `frame` but Categorical, which takes a quarter of the memory
    stacked: set[str]  # the cells that had a full name on each of two lines, which are now joined

    @cached_property
    def frame(self) -> pl.DataFrame:
        """Text columns named by the headings as typed, with ROW."""
        return self.coded.cast({pl.Categorical: pl.String})

    @property
    def spilled(self) -> list[int]:
        """The rows with more cells than the header."""
        return self.coded.drop_nulls(SPILL)[ROW].to_list() if SPILL in self.coded else []

    @property
    def headings(self) -> list[str]:
        return [heading for heading in self.coded.columns if heading not in (ROW, SPILL)]

    def columns(self, synonyms: Mapping[str, Sequence[str]]) -> dict[str, str]:
        """Our name for each column that the sheet has, with its heading.

        Of two headings that could stand for one column, the one nearer our own name wins.
        """
        keys = {heading: heading_key(heading.split(" #")[0]) for heading in self.headings}
        found: dict[str, str] = {}
        for name, others in synonyms.items():
            for wanted in map(heading_key, (name, *others)):
                fitting = [
                    h for h, key in keys.items() if key == wanted and h not in found.values()
                ]
                if len(fitting) > 1:
                    raise BadInput(f"two columns are headed '{fitting[0]}'", len(self.above) + 1)
                if fitting:
                    found[name] = fitting[0]
                    break
        return found

    def ignored(self, used: Sequence[str]) -> list[str]:
        """Notes that name the columns which hold something and were not used."""
        unused = [h for h in self.headings if h not in used and self.coded[h].is_not_null().any()]
        return [f"{self.file}: the column '{heading}' was ignored." for heading in unused]


def heading_key(text: str) -> str:
    return re.sub(r"[\W_]+", "", anyascii(text).lower()).replace("center", "centre")


def text_sheet(text: str, file: str, fits: Fits) -> Sheet | None:
    """The delimiter is the one under which a row near the top is the widest header that fits."""
    found = []
    start = text[:200_000]
    for delimiter in [each for each in _DELIMITERS if each in start] or [","]:
        try:
            top = list(islice(_rows(start, delimiter), _TITLE_ROWS))
        except csv.Error:
            continue
        if (place := _header_place(top, fits)) is not None:
            found.append((len(top[place]), -place, delimiter == ",", delimiter, top[: place + 1]))
    if not found:
        return None
    width, _, _, delimiter, top = max(found)
    _refuse_too_wide(width, len(top))
    parts, row, stacked = [], len(top) + 1, set[str]()
    body = islice(_rows(text, delimiter), len(top), None)
    del text  # One wide character makes it twice the size of the file.
    try:
        for cells in _frames(body, width):
            _refuse_open_quote(cells, delimiter, row)
            parts.append(_tidied(cells, stacked))
            row += len(cells)
    except csv.Error as error:
        raise BadInput("a quotation mark is never closed, or a cell is far too long") from error
    return _sheet(file, top, pl.concat(parts, rechunk=True), stacked)


def workbook_sheets(file: File, fits: Fits) -> Iterator[Sheet | str]:
    """Each tab whose header fits, and the name of each other tab that holds something."""
    import fastexcel

    try:
        book = fastexcel.read_excel(_checked(file.data) if file.data[:2] == b"PK" else file.data)
        tabs = {
            tab: pl.DataFrame(book.load_sheet(tab, header_row=None, skip_rows=0, dtypes="string"))
            for tab in book.sheet_names
        }
    except (fastexcel.FastExcelError, zipfile.BadZipFile, zlib.error, RuntimeError) as error:
        raise BadInput("the workbook is damaged or has a password") from error
    others = []
    for tab, cells in tabs.items():
        top = [[cell or "" for cell in row] for row in cells.head(_TITLE_ROWS).rows()]
        if (place := _header_place(top, fits)) is not None:
            _refuse_too_wide(cells.width, place + 1)
            name = file.path if len(tabs) == 1 else f"{file.path} [{tab}]"
            body = cells.slice(place + 1).with_columns(pl.lit(None, pl.String).alias(SPILL))
            stacked = set[str]()
            yield _sheet(name, top[: place + 1], _tidied(body, stacked), stacked)
        elif not cells.is_empty():
            others.append(tab)
    yield from others


def _checked(workbook: bytes) -> bytes:
    """An xlsx file in which an error such as #REF! is text, as in CSV, and not read as a blank."""
    source, mended = zipfile.ZipFile(io.BytesIO(workbook)), io.BytesIO()
    parts = source.infolist()
    if sum(part.file_size for part in parts) > LARGEST_UNPACKED // 4:
        raise BadInput("the workbook is too large once unpacked: save it as CSV")
    if not any(_ERROR_CELL in source.read(part) for part in parts):
        return workbook
    with zipfile.ZipFile(mended, "w") as copy:
        for part in parts:
            copy.writestr(part.filename, source.read(part).replace(_ERROR_CELL, b' t="str">'))
    return mended.getvalue()


def _refuse_too_wide(width: int, row: int) -> None:
    if width > MOST_COLUMNS:
        raise BadInput(f"it has more than {MOST_COLUMNS:,} columns", row)


def _rows(text: str, delimiter: str) -> Iterator[list[str]]:
    # Lines come from bytes, because a StringIO would hold four bytes for each character.
    lines = io.TextIOWrapper(io.BytesIO(text.encode(errors="replace")), "utf-8", newline="")
    return csv.reader(lines, delimiter=delimiter, skipinitialspace=True)


def _header_place(top: Sequence[list[str]], fits: Fits) -> int | None:
    """A title can be a word such as `Game`, so a wider row that fits is preferred."""
    rows = [(place, [" ".join(cell.split()) for cell in row]) for place, row in enumerate(top)]
    rows.sort(key=lambda row: sum(map(bool, row[1])) < 2)
    return next((place for place, row in rows if any(row) and fits(row)), None)


def _frames(rows: Iterator[list[str]], width: int) -> Iterator[pl.DataFrame]:
    """Polars's own reader refuses quotes as people type them, but it splits a row fastest."""
    joined = map("\0".join, rows)  # No text that we decode holds a NUL.
    cells = pl.first().str.splitn("\0", width + 1).struct.unnest()
    spill = pl.last().str.replace_all("\0", " ", literal=True)
    while True:
        chunk = pl.Series(list(islice(joined, _ROWS_AT_ONCE)), dtype=pl.String)
        yield chunk.to_frame().select(cells).with_columns(spill)
        if len(chunk) < _ROWS_AT_ONCE:
            return


def _refuse_open_quote(cells: pl.DataFrame, delimiter: str, first_row: int) -> None:
    """An open quote swallows the rows that follow, which would otherwise be lost unseen."""
    mark, marks = f"[{re.escape(delimiter)}]", max(min(cells.width - 2, 3), 1)
    for column in cells:
        if (broken := column.str.contains_any(["\n", "\r"])).any():
            # Prose has a space after each comma, and a row does not.
            row_like = column.str.count_matches(rf"{mark}(?:[^ ]|$)") >= marks
            goes_on = column.str.contains(rf"[\r\n](?:(?:.*{mark}){{{marks}}}|\z)")
            if len(rows := (broken & row_like & goes_on).arg_true()):
                raise BadInput("a quotation mark is never closed", first_row + rows[0])


def _sheet(file: str, top: list[list[str]], body: pl.DataFrame, stacked: set[str]) -> Sheet:
    headings: list[str] = []
    for place, cell in enumerate(top[-1], 1):
        heading = " ".join(cell.split()).lstrip("#'") or (
            "#" if cell.strip() else f"column {place}"
        )
        if heading == "*" or heading.startswith("^"):  # Polars would take it for a pattern.
            heading += " "
        headings.append(f"{heading} #{place}" if heading in headings else heading)
    *columns, spill = body
    frame = pl.DataFrame([column.alias(h) for column, h in zip(columns, headings, strict=True)])
    if spill.is_not_null().any():
        frame = frame.with_columns(spill.alias(SPILL))
    repeats_header = pl.all_horizontal(
        pl.nth(place).eq_missing(pl.lit(" ".join(cell.split()) or None, pl.Categorical))
        for place, cell in enumerate(top[-1])
    )
    wanted = frame.select(pl.any_horizontal(pl.all().is_not_null()) & ~repeats_header).to_series()
    frame = frame.with_columns(pl.int_range(pl.len()).add(len(top) + 1).alias(ROW))
    return Sheet(file, top[:-1], frame if wanted.all() else frame.filter(wanted), stacked)


def _tidied(cells: pl.DataFrame, stacked: set[str]) -> pl.DataFrame:
    """Without stray spaces, or the apostrophe that keeps a spreadsheet from running a cell."""
    cells = cells.cast(pl.String).select(pl.when(pl.all() != "").then(pl.all()))
    stray = pl.all().str.contains(_STRAY).any()
    untidy = [column.name for column in cells.select(stray) if column.item()]
    cell = pl.col(untidy).str.replace_many(_FULL_WIDTH).str.replace_all(UNSEEN, "")
    cell = cell.str.replace_all(r"[\s\p{Cc}]+", " ").str.normalize("NFC")
    cell = cell.str.strip_chars().str.replace(r"^'('*[=+\-@])", "$1")
    for name in untidy:
        lines = cells.filter(pl.col(name).str.contains(_TWO_NAMES))
        stacked.update(lines.select(cell)[name])
    return cells.with_columns(pl.when(cell != "").then(cell)).cast(pl.Categorical)
