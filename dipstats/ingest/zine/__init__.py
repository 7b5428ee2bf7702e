"""Moves and positions as a zine prints them. `reader` is the way in."""
