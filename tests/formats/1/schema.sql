-- Format 1, as it was released. Never edit this file.

-- Tables with a change_id are logged: each has a twin in the schema `log` for its removed rows.

CREATE TABLE dipstats (format INTEGER NOT NULL);

CREATE TABLE changes (
    entry INTEGER NOT NULL, made TIMESTAMP NOT NULL, summary TEXT NOT NULL,
    undoes INTEGER, undone BOOLEAN NOT NULL
);

-- Every number that `register` has given out. Undo never touches it.
CREATE TABLE issued (number TEXT NOT NULL, kind TEXT NOT NULL, year INTEGER NOT NULL, serial INTEGER NOT NULL);

-- Salted digests of forgotten names, so that a re-import cannot bring them back.
CREATE TABLE forgotten (salt TEXT NOT NULL, digest TEXT NOT NULL, pseudonym TEXT NOT NULL);

CREATE TABLE games (
    game_id INTEGER NOT NULL, name TEXT NOT NULL, label TEXT, variant TEXT, status TEXT,
    started TEXT, finished TEXT, last_season TEXT, conceded BOOLEAN, irregular TEXT,
    anonymous BOOLEAN, issue INTEGER, start_issue INTEGER, rules TEXT, note TEXT,
    change_id INTEGER NOT NULL
);

-- Every name that a game answers to; kind is boardman, miller or label.
CREATE TABLE numbers (
    game_id INTEGER NOT NULL, name TEXT NOT NULL, key TEXT NOT NULL, kind TEXT NOT NULL,
    year INTEGER, serial INTEGER, designator TEXT, change_id INTEGER NOT NULL
);

CREATE TABLE seats (
    game_id INTEGER NOT NULL, power TEXT NOT NULL, result TEXT, centres INTEGER, out INTEGER,
    change_id INTEGER NOT NULL
);

-- Who held each power. A null name is civil disorder; a null reason means held to the end.
CREATE TABLE tenures (
    game_id INTEGER NOT NULL, power TEXT NOT NULL, seq INTEGER NOT NULL, name TEXT,
    since TEXT, until TEXT, reason TEXT, standby BOOLEAN NOT NULL, shared BOOLEAN NOT NULL,
    change_id INTEGER NOT NULL
);

-- The zines (role zine) and gamesmasters (role gm) that a game has had.
CREATE TABLE hosts (
    game_id INTEGER NOT NULL, role TEXT NOT NULL, seq INTEGER NOT NULL, name TEXT,
    since TEXT, until TEXT, reason TEXT, standby BOOLEAN NOT NULL, shared BOOLEAN NOT NULL,
    change_id INTEGER NOT NULL
);

CREATE TABLE centres (
    game_id INTEGER NOT NULL, power TEXT NOT NULL, year INTEGER NOT NULL, centres INTEGER NOT NULL,
    change_id INTEGER NOT NULL
);

CREATE TABLE moves (
    game_id INTEGER NOT NULL, digest TEXT NOT NULL, notation TEXT NOT NULL, change_id INTEGER NOT NULL
);

CREATE TABLE citations (
    game_id INTEGER NOT NULL, seq INTEGER NOT NULL, source TEXT NOT NULL, dated TEXT, fact TEXT,
    change_id INTEGER NOT NULL
);

-- What a source says that the archive does not hold. The state is open, overruled (by a person)
-- or superseded (by fuller or later news). The values are JSON.
CREATE TABLE claims (
    claim_id INTEGER NOT NULL, game_id INTEGER NOT NULL, fact TEXT NOT NULL, value TEXT NOT NULL,
    source TEXT NOT NULL, dated TEXT, state TEXT NOT NULL, change_id INTEGER NOT NULL
);

-- People (kind person) and zines (kind zine). An id is permanent, even after a merge.
CREATE TABLE names (
    name_id INTEGER NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL, merged_into INTEGER,
    change_id INTEGER NOT NULL
);

-- Other tables hold a name as it was printed; this one says whose it is, and whose it first was.
CREATE TABLE spellings (
    kind TEXT NOT NULL, spelling TEXT NOT NULL, key TEXT NOT NULL,
    name_id INTEGER NOT NULL, first_id INTEGER NOT NULL, source TEXT, change_id INTEGER NOT NULL
);

-- Pairs that a person has declared to be two.
CREATE TABLE distinctions (
    first_id INTEGER NOT NULL, second_id INTEGER NOT NULL, change_id INTEGER NOT NULL
);

CREATE TABLE publishers (
    zine TEXT NOT NULL, publisher TEXT, part_of TEXT, source TEXT, change_id INTEGER NOT NULL
);

CREATE TABLE variants (
    designator TEXT, name TEXT NOT NULL, powers TEXT[], anonymous BOOLEAN NOT NULL, map TEXT,
    source TEXT, change_id INTEGER NOT NULL
);

INSERT INTO variants
SELECT designator, name, ['Austria', 'England', 'France', 'Germany', 'Italy', 'Russia', 'Turkey'],
    true, 'standard', NULL, 0
FROM (VALUES ('rb32', 'Gunboat'), ('rb59', 'Gunboat II')) AS known (designator, name);

CREATE TABLE maps (name TEXT NOT NULL, definition TEXT NOT NULL, change_id INTEGER NOT NULL);

-- Runs of a year's numbers that are lent to another custodian.
CREATE TABLE blocks (
    kind TEXT NOT NULL, year INTEGER NOT NULL, first INTEGER NOT NULL, last INTEGER NOT NULL,
    custodian TEXT NOT NULL, change_id INTEGER NOT NULL
);

CREATE TABLE bulletins (issue INTEGER NOT NULL, dated TEXT NOT NULL, change_id INTEGER NOT NULL);

-- The schema `cache` holds what the engine derived. `inputs` digests all that a replay rests on.
CREATE SCHEMA cache;

CREATE TABLE cache.replays (
    game_id INTEGER NOT NULL, inputs TEXT NOT NULL, engine TEXT NOT NULL, rules TEXT,
    winner TEXT, last_season TEXT, summary TEXT NOT NULL
);

CREATE TABLE cache.seats (
    game_id INTEGER NOT NULL, power TEXT NOT NULL, result TEXT, centres INTEGER, out INTEGER,
    opening TEXT
);

CREATE TABLE cache.centres (
    game_id INTEGER NOT NULL, power TEXT NOT NULL, year INTEGER NOT NULL, centres INTEGER NOT NULL
);

-- Has a row if the archive holds an invented hobby, which is never mixed with the real record.
CREATE TABLE invented (notice TEXT NOT NULL, change_id INTEGER NOT NULL);

-- A table as a zine printed it. `games` is the number that it says it rests on; `listed` is wins
-- or all, if its source also lists those games one by one.
CREATE TABLE printed_tables (
    table_id INTEGER NOT NULL, title TEXT NOT NULL, source TEXT NOT NULL, dated TEXT, method TEXT,
    games INTEGER, listed TEXT, note TEXT, change_id INTEGER NOT NULL
);

-- The kind is person, zine, power, result or other.
CREATE TABLE printed_rows (
    table_id INTEGER NOT NULL, seq INTEGER NOT NULL, category TEXT, rank INTEGER,
    name TEXT NOT NULL, kind TEXT NOT NULL, symbol TEXT, note TEXT, change_id INTEGER NOT NULL
);

-- Figures are text, to keep the decimals that were printed.
CREATE TABLE printed_cells (
    table_id INTEGER NOT NULL, seq INTEGER NOT NULL, position INTEGER NOT NULL,
    heading TEXT NOT NULL, value TEXT NOT NULL, change_id INTEGER NOT NULL
);

-- One category of one year's poll. Its entries' kind is person, zine or other; its method is a recipe.
CREATE TABLE polls (
    poll_id INTEGER NOT NULL, name TEXT NOT NULL, year INTEGER NOT NULL, category TEXT,
    kind TEXT NOT NULL, method TEXT NOT NULL, change_id INTEGER NOT NULL
);

-- Secret. A vote is a place or a mark; `own` says that the entry is the voter or the voter's zine.
CREATE TABLE votes (
    poll_id INTEGER NOT NULL, ballot INTEGER NOT NULL, voter TEXT NOT NULL, entry TEXT NOT NULL,
    vote DOUBLE NOT NULL, own BOOLEAN NOT NULL, change_id INTEGER NOT NULL
);

-- Every name in a printed table or stored poll, for the view `mentions`. Voters are never here.
CREATE VIEW poll_mentions AS
SELECT kind, name AS spelling FROM printed_rows WHERE kind IN ('person', 'zine')
UNION ALL
SELECT DISTINCT kind, entry FROM votes JOIN polls USING (poll_id) WHERE kind <> 'other';

-- A rating list as it stood when it was frozen. The layout (JSON) says how it was printed.
CREATE TABLE editions (
    list TEXT NOT NULL, edition INTEGER NOT NULL, title TEXT NOT NULL, as_of TEXT,
    frozen TEXT NOT NULL, notes TEXT NOT NULL, layout TEXT NOT NULL, change_id INTEGER NOT NULL
);

-- The player is named as on that day. The rest of the row is JSON.
CREATE TABLE edition_rows (
    list TEXT NOT NULL, edition INTEGER NOT NULL, seq INTEGER NOT NULL, player TEXT NOT NULL,
    figures TEXT NOT NULL, change_id INTEGER NOT NULL
);

-- The views put recorded and derived facts together, and keep secret players secret.

CREATE MACRO final_day(dated) AS CASE length(dated)
    WHEN 4 THEN (dated || '-12-31')::DATE
    WHEN 7 THEN last_day((dated || '-01')::DATE)
    ELSE dated::DATE END;

CREATE VIEW registry AS
WITH known AS (
    SELECT g.* EXCLUDE (change_id) REPLACE (
            coalesce(v.name, g.variant) AS variant,
            CASE WHEN r.winner IS NOT NULL AND coalesce(g.status, 'running') IN ('running', 'unknown')
                    THEN 'finished'
                WHEN g.status IS NOT NULL THEN g.status
                WHEN r.game_id IS NOT NULL AND g.started IS NULL AND NOT regexp_matches(g.name, '^\d{4}[A-Z]')
                    THEN 'unknown'
                ELSE 'running' END AS status,
            coalesce(g.last_season, r.last_season) AS last_season,
            coalesce(g.anonymous, v.anonymous, regexp_matches(g.variant, '(?i)gun.?boat|anonym'), false)
                AS anonymous
        ),
        CASE WHEN g.variant IS NULL OR (v.name IS NULL AND g.variant ILIKE 'gunboat%') THEN 'standard'
            ELSE v.map END AS map
    FROM games g
    LEFT JOIN (SELECT unnest(list_distinct([lower(name), designator])) AS key, * FROM variants) v
        ON v.key = lower(g.variant)
    LEFT JOIN cache.replays r USING (game_id)
)
SELECT * EXCLUDE (note, irregular),
    anonymous AND status NOT IN ('finished', 'abandoned', 'cancelled') AS secret,
    CASE WHEN NOT secret THEN known.note END AS note,  -- Free text might name a player.
    if(secret AND known.irregular IS NOT NULL, 'no reason given', known.irregular) AS irregular,
    game_id IN (
        SELECT game_id FROM claims WHERE state = 'open'
        AND (fact IN ('result', 'status', 'irregular', 'variant') OR fact LIKE '% players')
    ) AS disputed
FROM known;

-- A loss is a survival or an elimination wherever the centres show which.
CREATE VIEW results AS
WITH known AS (
    SELECT game_id, power, coalesce(s.result, d.result) AS result,
        coalesce(s.centres, d.centres) AS centres, coalesce(s.out, d.out) AS out
    FROM seats s FULL JOIN cache.seats d USING (game_id, power)
)
SELECT game_id, power,
    CASE WHEN result <> 'lost' OR result IS NULL THEN result
        WHEN centres = 0 OR out IS NOT NULL THEN 'eliminated'
        WHEN centres > 0 THEN 'survived'
        ELSE result END AS result,
    coalesce(centres, CASE WHEN result = 'eliminated' OR out IS NOT NULL THEN 0 END) AS centres,
    out
FROM known;

-- The date of the earliest source for each game's result.
CREATE VIEW result_dates AS
SELECT game_id, least(
    min(final_day(dated)) FILTER (fact = 'seen result'),
    CASE WHEN bool_or(fact = 'result') THEN min(final_day(dated)) FILTER (fact = 'result')
        ELSE min(final_day(dated)) FILTER (seq = 0) END
) AS cited
FROM citations GROUP BY game_id;

CREATE VIEW charts AS
SELECT game_id, power, year, coalesce(c.centres, d.centres) AS centres
FROM centres c FULL JOIN cache.centres d USING (game_id, power, year);

CREATE VIEW rosters AS
SELECT t.* EXCLUDE (change_id), s.name_id AS person_id
FROM tenures t LEFT JOIN (FROM spellings WHERE kind = 'person') s ON s.spelling = t.name
WHERE t.game_id NOT IN (SELECT game_id FROM registry WHERE secret);

CREATE VIEW hostings AS
SELECT h.* EXCLUDE (change_id), s.name_id
FROM hosts h JOIN spellings s
    ON s.spelling = h.name AND s.kind = CASE h.role WHEN 'zine' THEN 'zine' ELSE 'person' END;

-- Every public use of a spelling.
CREATE VIEW mentions AS
SELECT 'person' AS kind, name AS spelling FROM tenures
    WHERE game_id NOT IN (SELECT game_id FROM registry WHERE secret)
UNION ALL SELECT CASE role WHEN 'zine' THEN 'zine' ELSE 'person' END, name FROM hosts
UNION ALL SELECT 'person', publisher FROM publishers
UNION ALL SELECT 'zine', zine FROM publishers
UNION ALL SELECT 'zine', part_of FROM publishers
UNION ALL SELECT kind, spelling FROM poll_mentions;

-- Someone known only from secret games is not here.
CREATE VIEW public_names AS
SELECT name_id, kind, name FROM names WHERE name_id IN (
    SELECT name_id FROM spellings SEMI JOIN (SELECT DISTINCT * FROM mentions) USING (kind, spelling)
);

CREATE VIEW people AS SELECT name_id AS person_id, name FROM public_names WHERE kind = 'person';

CREATE VIEW zines AS SELECT name_id AS zine_id, name FROM public_names WHERE kind = 'zine';

INSERT INTO dipstats VALUES (1);

CREATE SCHEMA log;
CREATE TABLE log.blocks AS SELECT *, 0 AS removed_by FROM blocks LIMIT 0;
CREATE TABLE log.bulletins AS SELECT *, 0 AS removed_by FROM bulletins LIMIT 0;
CREATE TABLE log.centres AS SELECT *, 0 AS removed_by FROM centres LIMIT 0;
CREATE TABLE log.citations AS SELECT *, 0 AS removed_by FROM citations LIMIT 0;
CREATE TABLE log.claims AS SELECT *, 0 AS removed_by FROM claims LIMIT 0;
CREATE TABLE log.distinctions AS SELECT *, 0 AS removed_by FROM distinctions LIMIT 0;
CREATE TABLE log.edition_rows AS SELECT *, 0 AS removed_by FROM edition_rows LIMIT 0;
CREATE TABLE log.editions AS SELECT *, 0 AS removed_by FROM editions LIMIT 0;
CREATE TABLE log.games AS SELECT *, 0 AS removed_by FROM games LIMIT 0;
CREATE TABLE log.hosts AS SELECT *, 0 AS removed_by FROM hosts LIMIT 0;
CREATE TABLE log.invented AS SELECT *, 0 AS removed_by FROM invented LIMIT 0;
CREATE TABLE log.maps AS SELECT *, 0 AS removed_by FROM maps LIMIT 0;
CREATE TABLE log.moves AS SELECT *, 0 AS removed_by FROM moves LIMIT 0;
CREATE TABLE log.names AS SELECT *, 0 AS removed_by FROM names LIMIT 0;
CREATE TABLE log.numbers AS SELECT *, 0 AS removed_by FROM numbers LIMIT 0;
CREATE TABLE log.polls AS SELECT *, 0 AS removed_by FROM polls LIMIT 0;
CREATE TABLE log.printed_cells AS SELECT *, 0 AS removed_by FROM printed_cells LIMIT 0;
CREATE TABLE log.printed_rows AS SELECT *, 0 AS removed_by FROM printed_rows LIMIT 0;
CREATE TABLE log.printed_tables AS SELECT *, 0 AS removed_by FROM printed_tables LIMIT 0;
CREATE TABLE log.publishers AS SELECT *, 0 AS removed_by FROM publishers LIMIT 0;
CREATE TABLE log.seats AS SELECT *, 0 AS removed_by FROM seats LIMIT 0;
CREATE TABLE log.spellings AS SELECT *, 0 AS removed_by FROM spellings LIMIT 0;
CREATE TABLE log.tenures AS SELECT *, 0 AS removed_by FROM tenures LIMIT 0;
CREATE TABLE log.variants AS SELECT *, 0 AS removed_by FROM variants LIMIT 0;
CREATE TABLE log.votes AS SELECT *, 0 AS removed_by FROM votes LIMIT 0;
