"""Public texts that would give away who plays in a secret game."""

from dipstats.registry.archive import Archive
from dipstats.registry.likeness import names_person

_PUBLIC_TEXTS = """
    SELECT DISTINCT game_id, game, kind, text, tenures.name FROM (
        SELECT game_id, 'source' AS kind, source AS text FROM citations
        UNION ALL SELECT game_id, 'source', source FROM claims
        UNION ALL SELECT game_id, 'label', label FROM games
    ) JOIN tenures USING (game_id)
    JOIN (SELECT game_id, name AS game FROM registry WHERE secret) USING (game_id)
    WHERE text IS NOT NULL AND tenures.name IS NOT NULL ORDER BY ALL
"""


def telltales(archive: Archive) -> list[tuple[int, str, str, str]]:
    """The game's id and name, whether the text is a source or a label, and the text."""
    return [row[:4] for row in archive.rows(_PUBLIC_TEXTS) if names_person(row[3], row[4])]
