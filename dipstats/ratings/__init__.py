"""Frames to rating lists, power tables, poll tallies and audits. No I/O."""
