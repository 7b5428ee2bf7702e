"""Reads zine text that a test has typed."""

import textwrap

from dipstats.engine.board import standard
from dipstats.engine.notation import load
from dipstats.engine.replay import replay
from dipstats.engine.rules import rules_named
from dipstats.ingest.zine import reader


def reading(text):
    text = textwrap.dedent(text).lstrip("\n")
    assert reader.fits(text)
    return reader.read(text, "pasted.txt")


def game(text):
    found = reading(text)
    assert not found.problems
    (only,) = found.games
    return only


def turns(text):
    return {turn.phase: turn for turn in load(game(text).moves).turns}


def orders(text):
    """By phase, every power's orders in one string."""
    return {
        phase: "; ".join(f"{power[:1]}: {', '.join(texts)}" for power, texts in turn.orders.items())
        for phase, turn in turns(text).items()
    }


def marks(turn):
    return {" ".join((mark.subject, mark.kind, *mark.values)) for mark in turn.marks}


def replayed(text):
    return replay(load(game(text).moves), rules_named("1982"), standard())


def problem(text):
    found = reading(text)
    assert not found.games
    (only,) = found.problems
    return only
