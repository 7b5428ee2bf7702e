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
