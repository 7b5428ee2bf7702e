"""Altair charts. Each kind is built once, and given the data of each page or file."""
