-- Every name in a printed table or stored poll, for the view `mentions`.
CREATE VIEW poll_mentions AS SELECT NULL::TEXT AS kind, NULL::TEXT AS spelling WHERE false;
