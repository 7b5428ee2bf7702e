"""The DuckDB archive: schema, numbers, people, games, change log, conflicts and queries."""
