// Delete a domain, unless parsers use it: they are returned.
WITH COLLECT { MATCH (grammar:Grammar {domain: $name}) WHERE grammar.parser_name IS NOT NULL
               RETURN grammar.parser_name } AS parsers
CALL (parsers) { MATCH (domain:Domain {domain_name: $name}) WHERE parsers = [] DETACH DELETE domain }
RETURN parsers
