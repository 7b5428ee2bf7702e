"""The invented polls import, use every method, and follow the order of merit."""

from dipstats.invented.polls import write_polls

PEOPLE = [f"Player {n}" for n in range(60)]
ZINES = [f"Zine {n}" for n in range(30)]


def written(folder, seed, people=PEOPLE, zines=ZINES):
    write_polls(folder, people, zines, [1983, 1984], seed)
    return {file.name: file.read_bytes() for file in (folder / "polls").iterdir()}


def test_a_seed_gives_the_same_files(tmp_path):
    first = written(tmp_path / "a", 1)
    assert first == written(tmp_path / "b", 1) != written(tmp_path / "c", 2)


def test_they_import_with_every_method_and_last_years_ranks(dip):
    written(dip.folder, 1)
    dip("import", "polls")
    polls = dip.rows("poll", "list")
    assert len({poll["method"] for poll in polls}) == 5
    assert {poll["year"] for poll in polls} == {1983, 1984}
    leaders = dip.rows("poll", "show", "pen and sword", "--category", "players")[:5]
    assert any(row["last_year"] for row in leaders)
    assert sum(PEOPLE.index(row["entry"]) for row in leaders) / 5 < 15


def test_a_tiny_hobby_has_polls_too(dip):
    written(dip.folder, 1, PEOPLE[:10], ZINES[:1])
    dip("import", "polls")
    assert dip.rows("poll", "list")
