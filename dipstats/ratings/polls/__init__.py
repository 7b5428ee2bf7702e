"""Polls: the count, and how far it can be trusted."""
