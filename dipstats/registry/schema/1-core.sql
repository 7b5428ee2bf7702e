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
