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
