"""The registers that stand beside the games: aliases, publishers, variants, maps and blocks."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from dipstats.errors import BadInput, DipstatsError
from dipstats.registry import identity
from dipstats.registry.archive import Change
from dipstats.registry.desk import CUSTODIAN
from dipstats.registry.intake import Intake
from dipstats.registry.issuing import Block, lend
from dipstats.registry.names import PERSON, ZINE, enter_names, exact_name, name_ids, spellings_of
from dipstats.registry.variants import Variant, Variants


@dataclass(frozen=True)
class Alias:
    kind: str
    name: str
    other: str
    same: bool  # or else distinct
    source: str | None


@dataclass(frozen=True)
class Aliases:
    rows: list[Alias]

    def enter(self, intake: Intake) -> None:
        """Two that a person has merged stay merged, and two that were split stay split."""
        change, archive = intake.change, intake.change.archive
        for row in self.rows:
            stored = enter_names(change, row.kind, [row.other, row.name], row.source)
            pair = [stored[row.name], stored[row.other]]
            first, second = (exact_name(archive, row.kind, name)[0] for name in pair)
            if first == second or identity.are_distinct(archive, first, second):
                continue
            if row.same:
                identity.merge(change, first, second)
            else:
                identity.declare_distinct(change, first, second)
            intake.report("added", "alias" if row.same else "distinction", " and ".join(pair))


@dataclass(frozen=True)
class Publisher:
    zine: str
    publisher: str | None
    part_of: str | None
    source: str | None


@dataclass(frozen=True)
class Publishers:
    rows: list[Publisher]

    def enter(self, intake: Intake) -> None:
        """A zine can have had several publishers, so each one that is new is added."""
        change, archive = intake.change, intake.change.archive
        titles = enter_names(change, ZINE, [z for r in self.rows for z in (r.zine, r.part_of) if z])
        stored = enter_names(change, PERSON, [r.publisher for r in self.rows if r.publisher])
        zines, people = name_ids(archive, ZINE), name_ids(archive, PERSON)

        def identified(zine: str, publisher: Any, part_of: Any) -> tuple[int | None, ...]:
            return zines[zine], people.get(publisher), zines.get(part_of)

        # One whom the custodian took off the list stays off, unless the custodian relents.
        denied = any(row.source != CUSTODIAN for row in self.rows)
        held = archive.rows(
            "SELECT zine, publisher, part_of FROM publishers UNION SELECT zine, publisher, part_of"
            " FROM log.publishers JOIN changes ON entry = removed_by WHERE ? AND undoes IS NULL",
            denied,
        )
        known = {identified(*row) for row in held}
        new = []
        for row in self.rows:
            row = replace(row, zine=titles[row.zine], publisher=stored.get(row.publisher or ""))
            if (key := identified(row.zine, row.publisher, row.part_of)) not in known:
                known.add(key)
                new.append(asdict(row))
                intake.report("added", "zine", row.zine)
        change.add("publishers", new)


def deny_publisher(change: Change, zine: str, name: str) -> None:
    archive = change.archive
    titles = spellings_of(archive, exact_name(archive, ZINE, zine)[0])
    names = spellings_of(archive, exact_name(archive, PERSON, name)[0])
    where = "zine IN (SELECT unnest(?)) AND publisher IN (SELECT unnest(?))"
    change.remove("publishers", where, titles, names)
    if not change.wrote:
        raise DipstatsError(f"{name} is not recorded as a publisher of {zine}.")


@dataclass(frozen=True)
class Blocks:
    rows: list[Block]

    def enter(self, intake: Intake) -> None:
        for block in self.rows:
            if lend(intake.change, block):
                intake.report("added", "block", f"{block.year}{block.letters}")


@dataclass(frozen=True)
class VariantList:
    rows: list[Variant]

    def enter(self, intake: Intake) -> None:
        for new in self.rows:
            held = held_variant(Variants(intake.change.archive), new)
            facts = {key: value for key, value in asdict(new).items() if value and key != "source"}
            clashes = [
                key for key in facts if held and getattr(held, key) not in (facts[key], None, False)
            ]
            if held and clashes and not intake.accept:
                for key in clashes:
                    kept = getattr(held, key)
                    detail = f"{key}: the archive has {kept}; {new.source} has {facts[key]}"
                    intake.report("differs", held.name, detail)
            elif (merged := replace(held, **facts) if held else new) != held:
                save_variant(intake.change, merged, held)
                intake.report("changed" if held else "added", "variant", merged.name)


def held_variant(variants: Variants, new: Variant) -> Variant | None:
    by_designator, by_name = variants.get(new.designator), variants.get(new.name)
    if by_designator and by_name and by_designator != by_name:
        raise BadInput(
            f"{new.designator} is {by_designator.name}, so it cannot be {by_name.name} too"
        )
    return by_designator or by_name


def save_variant(change: Change, variant: Variant, held: Variant | None) -> None:
    """Games follow a variant that is renamed."""
    if held:
        change.remove("variants", "name = ?", held.name)
        old = [
            key.lower()
            for key in {held.name, held.designator} - {variant.name, variant.designator}
            if key
        ]
        change.update(
            "games", {"variant": variant.name}, "lower(variant) IN (SELECT unnest(?::TEXT[]))", old
        )
    change.add("variants", [asdict(variant)])


@dataclass(frozen=True)
class Map:
    """A map brings a variant of its own name, unless the archive has one."""

    name: str
    definition: str
    powers: list[str]
    source: str

    def enter(self, intake: Intake) -> None:
        change = intake.change
        held = change.archive.value("SELECT definition FROM maps WHERE name = ?", self.name)
        if held is not None and held != self.definition and not intake.accept:
            intake.report("differs", self.name, f"{self.source} has another map of this name")
        elif held != self.definition:
            change.remove("maps", "name = ?", self.name)
            change.add("maps", [{"name": self.name, "definition": self.definition}])
            intake.report("changed" if held else "added", "map", self.name)
            variant = Variant(None, self.name, self.powers, map=self.name, source=self.source)
            VariantList([variant]).enter(intake)
