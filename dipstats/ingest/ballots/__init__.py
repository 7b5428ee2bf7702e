"""Sheets of ballots: a row a vote, or a web form's row a voter."""
