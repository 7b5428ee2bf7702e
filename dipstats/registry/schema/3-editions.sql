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
