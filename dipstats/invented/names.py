"""Names that belong to nobody: storybook people, and the zines that they publish."""

from numpy.random import Generator

_GIVEN = """
    Ada Alaric Ambrose Anaïs Araminta Arlo Barnaby Basil Beatrix Björn Blythe Bronwen Caspian
    Cecily Chloë Clement Cordelia Cosmo Crispin Dagny Delphine Dorcas Eamon Edwina Élodie Erasmus
    Esmé Evander Fenella Fergus Florian François Gideon Gwendolyn Hester Horatio Ignatius Imogen
    Ingrid Isolde Ivo Jasper Jemima Joaquín Juniper Kester Lavinia Leopold Linus Lucian Łucja
    Marigold Mirabel Mungo Nerys Núria Octavia Orson Oswin Ottilie Peregrine Phineas Prudence
    Quentin Renée Rosalind Rufus Seraphina Silas Søren Tabitha Thaddeus Tobias Ulric Ursula
    Valentin Vesper Wilhelmina Xavier Zoë
""".split()  # noqa: SIM905
_STEMS = """
    Acorn Amber Badger Barley Bramble Bumble Button Candle Cinder Clover Cobble Copper Crumpet
    Damson Dapple Drizzle Ember Fennel Fiddle Flannel Gable Ginger Gosling Hazel Heron Inkle Juggle
    Kettle Lantern Limpet Mallow Marble Mitten Muffin Nettle Nutmeg Otter Parsnip Pebble Pewter
    Pickle Puddle Quill Quince Radish Rumble Saffron Sorrel Sprocket Tallow Teasel Thimble Thistle
    Toffee Trundle Turnip Velvet Waffle Walnut Whistle
""".split()  # noqa: SIM905
_ENDINGS = """
    bank barrow bottom bridge brook burrow bury combe cott croft dale ditch feather field foot
    forth gate grove hatch haven hill holt hurst knoll loft marsh mead mere moor nook pool ridge
    shaw spire stoke thorpe thwaite vale wick worth
""".split()  # noqa: SIM905
_MASTHEADS = """
    Almanac Bugle Clarion Courier Despatch Envoy Gazette Intelligencer Mercury Observer Packet
    Telegraph Tribune Trumpet Whisperer
""".split()  # noqa: SIM905

MOST_PEOPLE = len(_GIVEN) * len(_STEMS) * len(_ENDINGS)
MOST_ZINES = len(_STEMS) * len(_ENDINGS)


def people_names(count: int, similar: float, rng: Generator) -> list[str]:
    """Distinct names, of which the share `similar` (up to half) are near matches of another."""
    names = []
    for code in rng.choice(MOST_PEOPLE, count, replace=False).tolist():
        surname, given = divmod(code, len(_GIVEN))
        names.append(f"{_GIVEN[given]} {_place(surname)}")
    for n in range(min(round(count * similar), count // 2)):
        names[-1 - n] = _likenesses(names[n])[n % 3]
    return names


def zine_names(count: int, rng: Generator) -> list[str]:
    places = rng.choice(MOST_ZINES, count, replace=False).tolist()
    return [f"{_place(code)} {rng.choice(_MASTHEADS)}" for code in places]


def _place(code: int) -> str:
    stem, ending = divmod(code, len(_ENDINGS))
    return _STEMS[stem] + _ENDINGS[ending]


def _likenesses(name: str) -> tuple[str, str, str]:
    return f"{name}, Jr.", f"{name}s", name.replace(" ", " Q. ")
