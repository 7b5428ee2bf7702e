import weakref

import polars as pl
import pytest

from dipstats.registry import archive as module
from dipstats.registry.storage import in_memory


@pytest.fixture
def lent(monkeypatch):
    """Weak references to the frames that DuckDB is given."""
    frames, start = [], module._ArrowStream.__init__

    def watched(stream, frame):
        start(stream, frame)
        frames.append(weakref.ref(stream.frame))

    monkeypatch.setattr(module._ArrowStream, "__init__", watched)
    return frames


def test_a_long_transaction_does_not_hold_the_rows_that_it_has_written(lent):
    with in_memory() as archive, archive.transaction():
        archive.rows("CREATE TABLE years (year INTEGER)")
        for year in (1963, 1964):
            archive.insert("years", pl.DataFrame({"year": [year]}))
        assert [frame() for frame in lent] == [None, None]
        assert archive.column("FROM years ORDER BY 1") == [1963, 1964]
