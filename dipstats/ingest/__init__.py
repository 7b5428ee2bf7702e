"""Files to records, one reader a format."""
