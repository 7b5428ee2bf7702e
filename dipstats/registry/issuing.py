"""Issuing Boardman and Miller numbers, and the blocks that are lent to other custodians."""

import re
from dataclasses import asdict, dataclass, replace

from dipstats.errors import BadInput, DipstatsError
from dipstats.registry.archive import Archive, Change
from dipstats.registry.names import without_forgotten
from dipstats.registry.numbers import BOARDMAN, LAST_SERIAL, MILLER, Number, letters_of, serial_of
from dipstats.registry.variants import Variants, new_variant

_TAKEN = """
    SELECT serial FROM numbers WHERE kind = $1 AND year = $2
    UNION SELECT serial FROM issued WHERE kind = $1 AND year = $2
"""


@dataclass(frozen=True)
class Block:
    kind: str
    year: int
    first: int
    last: int
    custodian: str

    def __contains__(self, serial: int) -> bool:
        return self.first <= serial <= self.last

    @property
    def letters(self) -> str:
        return f"{letters_of(self.first)}-{letters_of(self.last)}"


def parse_block(kind: str, year: int, letters: str, custodian: str) -> Block:
    match = re.fullmatch(r"([A-Z]{1,3}) ?[-\u2013] ?([A-Z]{1,3})", letters.strip().upper())
    if not match or serial_of(match[1]) > serial_of(match[2]):
        raise BadInput(f"'{letters}' is not a block: write its first and last letters, like KA-LZ")
    if not (custodian := " ".join(custodian.split())):
        raise BadInput("a block needs the name of the custodian who borrows it")
    return Block(kind, year, serial_of(match[1]), serial_of(match[2]), custodian)


def blocks(archive: Archive, kind: str | None = None, year: int | None = None) -> list[Block]:
    rows = archive.rows("SELECT * EXCLUDE (change_id) FROM blocks ORDER BY year, kind, first")
    found = [Block(*row) for row in rows]
    return [block for block in found if kind in (None, block.kind) and year in (None, block.year)]


def lend(change: Change, block: Block) -> bool:
    """Whether the block is new."""
    block = replace(block, custodian=without_forgotten(change.archive, block.custodian))
    for held in blocks(change.archive, block.kind, block.year):
        if held == block:
            return False
        if block.first in held or held.first in block:
            raise BadInput(f"{block.letters} overlaps {held.letters}, lent to {held.custodian}")
    change.add("blocks", [asdict(block)])
    return True


def take_back(change: Change, block: Block) -> None:
    where = "kind = ? AND year = ? AND first = ? AND last = ?"
    change.remove("blocks", where, block.kind, block.year, block.first, block.last)
    if not change.wrote:
        raise DipstatsError(f"No block {block.letters} is lent in {block.year}.")


def designator_of(variants: Variants, text: str) -> str:
    """A designator that the archive does not know may be used as it stands."""
    known = variants.get(text)
    if known and known.designator:
        return known.designator
    if not known and re.fullmatch(r"[a-z]{1,2}|[A-Za-z]{2}\d[\d/]*", text):
        return str(new_variant(text, text).designator)
    raise DipstatsError(
        f"The archive has no designator for '{text}'. See `dipstats variant list`, or add one:"
        f' dipstats variant add "{text}" --designator xx01'
    )


def next_number(archive: Archive, year: int, designator: str | None, block: str | None) -> Number:
    """The one after the highest issued: outside the lent blocks, or in the one named."""
    kind = MILLER if designator else BOARDMAN
    lent = blocks(archive, kind, year)
    taken = archive.column(_TAKEN, kind, year)
    # A number from an import that was undone may still be in use somewhere.
    once_held = set(
        archive.column("SELECT serial FROM log.numbers WHERE kind = ? AND year = ?", kind, year)
    )
    chosen = [
        b for b in lent if block and block.lower() in (b.letters.lower(), b.custodian.lower())
    ]
    if block and not chosen:
        raise DipstatsError(f"No block '{block}' is lent in {year}. See `dipstats block list`.")

    def is_ours(serial: int) -> bool:
        return any(serial in b for b in chosen) if block else not any(serial in b for b in lent)

    for serial in range(max(filter(is_ours, taken), default=0) + 1, LAST_SERIAL + 1):
        if is_ours(serial) and serial not in once_held:
            return Number(year, letters_of(serial), designator)
    raise DipstatsError(f"No number is left in {f'the block {block} of ' * bool(block)}{year}.")


def issue(archive: Archive, number: Number) -> None:
    """Write the number in the ledger, which no undo touches."""
    if number.serial in archive.column(_TAKEN, number.kind, number.year):
        raise DipstatsError(
            f"{number.year}{number.letters} has been issued already as a {number.kind.title()}"
            " number, and a number is never issued twice."
        )
    archive.rows(
        "INSERT INTO issued VALUES (?, ?, ?, ?)",
        str(number),
        number.kind,
        number.year,
        number.serial,
    )
