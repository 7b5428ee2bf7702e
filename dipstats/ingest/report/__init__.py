"""The parts of a game report: its running text, its chart, and the game that they describe."""
