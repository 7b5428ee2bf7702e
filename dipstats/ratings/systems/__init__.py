"""One scoring system a file. Each defines `SYSTEM`, and has a recipe of its own name."""
