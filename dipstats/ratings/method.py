"""A recipe in plain words."""

from dipstats.ratings.recipe import EVERY_VARIANT, REGULAR, Credit, Games, Recipe, load_recipe
from dipstats.ratings.system import PointSystem, system_named
from dipstats.registry.powers import power_named

_CREDIT = {
    "finisher": "A power's result goes to the player who finished.",
    "original": "Only original players are rated.",
    "pro-rata": "A power's players share its result by the seasons that each played.",
}
_LEAVERS = {
    "lose": "A player who left scores an elimination.",
    "keep": "A player who left keeps the power's result.",
    "skip": "A player who left is not rated for that game.",
}


def describe(recipe: Recipe) -> str:
    sentences = [recipe.about or f"Scored as '{recipe.scoring}'."]
    usual = load_recipe(recipe.scoring).constants
    if own := [
        f"{key} = {value}" for key, value in recipe.constants.items() if value != usual[key]
    ]:
        sentences.append(f"Its own constants: {', '.join(own)}.")
    if isinstance(system_named(recipe.scoring), PointSystem):
        sentences.append(f"Points are {'totalled' if recipe.combine == 'total' else 'averaged'}.")
    sentences += [f"It counts {describe_games(recipe.games)}.", *_describe_credit(recipe.credit)]
    if recipe.minimum_games > 1:
        sentences.append(f"A player needs {recipe.minimum_games} games to be listed.")
    return " ".join(sentences)


def describe_games(games: Games) -> str:
    if games.variants == (REGULAR,):
        parts = ["regular games"]
    elif EVERY_VARIANT in games.variants:
        parts = ["regular and variant games"]
    else:
        parts = [f"{' and '.join(games.variants)} games"]
    if games.irregular:
        parts.append("(even if ruled irregular)")
    if games.zines:
        parts.append(f"in {' or '.join(games.zines)}")
    if games.powers:
        powers = (power_named(text) or text for text in games.powers)
        parts.append(f"played as {' or '.join(powers)}")
    if games.issues:
        parts.append("reported in bulletin issues {} to {}".format(*games.issues))
    elif games.years:
        parts.append(f"of {the_last(games.years, 'year')}")
    if games.finished_from or games.finished_to:
        parts.append("finished")
    if games.finished_from:
        parts.append(f"from {games.finished_from}")
    if games.finished_to:
        parts.append(f"up to {games.finished_to}")
    return " ".join(parts)


def describe_count(count: int, left_out: dict[str, int]) -> str:
    """How many games a table rests on, and how many it left out, and why."""
    reasons = "; ".join(f"{reason}: {games:,}" for reason, games in left_out.items())
    omitted = f"{sum(left_out.values()):,} left out ({reasons})" if left_out else "none left out"
    return f"{counted(count, 'game')} counted, {omitted}."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def the_last(count: int, noun: str) -> str:
    return f"the last {noun if count == 1 else counted(count, noun)}"


def _describe_credit(credit: Credit) -> list[str]:
    sentences = [_CREDIT[credit.to]]
    if (credit.to, credit.leavers_fate) != ("pro-rata", "keep"):
        sentences.append(_LEAVERS[credit.leavers_fate])
    if credit.minimum_seasons and credit.to != "original":
        sentences.append(f"A standby must have played {counted(credit.minimum_seasons, 'season')}.")
    return sentences
