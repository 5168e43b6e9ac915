// Which weights a parser uses, and its domain.
MATCH (grammar:Grammar {parser_name: $parser})
RETURN grammar.stamp AS stamp, grammar.domain AS domain
