"""The games that the invented hobby plays."""

from dataclasses import dataclass, replace

from dipstats.registry.powers import STANDARD


@dataclass(frozen=True)
class Variant:
    """Each tuple follows the order of `powers`."""

    name: str | None
    designator: str | None
    share: float  # of the games started
    powers: tuple[str, ...]
    homes: tuple[int, ...]
    first_gains: tuple[int, ...]  # the neutral centres within reach in the first year
    attack: tuple[float, ...]
    defence: tuple[float, ...]
    anonymous: bool = False

    @property
    def centres(self) -> int:
        return sum(self.homes) + sum(self.first_gains)

    @property
    def victory(self) -> int:
        return self.centres // 2 + 1


# Attack and defence are set so that results resemble the power table of Diplomacy World 39.
REGULAR = Variant(
    name=None,
    designator=None,
    share=0.84,
    powers=STANDARD,
    homes=(3, 3, 3, 3, 3, 4, 3),
    first_gains=(2, 1, 2, 2, 1, 2, 2),
    attack=(0.07, -0.03, -0.04, 0.05, -0.07, 0.05, -0.02),
    defence=(-0.29, 0.34, 0.18, -0.13, 0.15, -0.24, 0.0),
)
GUNBOAT = replace(REGULAR, name="Gunboat", designator="rb32", share=0.1, anonymous=True)
FIVE_ISLES = Variant(
    name="Five Isles",
    designator="zz05",
    share=0.035,
    powers=("Brambly", "Cinderay", "Fennelsey", "Limpet", "Quince"),
    homes=(3,) * 5,
    first_gains=(2,) * 5,
    attack=(0.2, 0.0, 0.0, -0.2, 0.0),
    defence=(0.0,) * 5,
)
NINE_CANTONS = Variant(
    name="Nine Cantons",
    designator="zz09",
    share=0.025,
    powers=("Alp", "Brook", "Crag", "Dell", "Fen", "Glen", "Heath", "Mere", "Tarn"),
    homes=(2,) * 9,
    first_gains=(2, 2, 1, 2, 2, 2, 1, 2, 2),
    attack=(0.0,) * 9,
    defence=(0.3, 0.0, 0.3, 0.0, -0.2, 0.0, 0.0, 0.0, 0.0),
)
WITH_OWN_POWERS = (FIVE_ISLES, NINE_CANTONS)
VARIANTS = (REGULAR, GUNBOAT, *WITH_OWN_POWERS)
