"""A digest that changes whenever the engine does, so that no cached verdict goes stale."""

import hashlib
from functools import cache
from pathlib import Path


@cache
def fingerprint() -> str:
    folder = Path(__file__).parent
    digest = hashlib.sha256()
    for path in sorted([*folder.glob("*.py"), *folder.glob("maps/*.toml")]):
        digest.update(path.name.encode() + b"\0" + path.read_bytes())
    return digest.hexdigest()[:16]
