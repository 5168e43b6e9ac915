// Every parser.
MATCH (grammar:Grammar) WHERE grammar.parser_name IS NOT NULL
RETURN grammar.parser_name AS name, grammar.domain AS domain, grammar.method AS method,
       grammar.examples AS examples, grammar.dev_exact AS dev_exact,
       toString(grammar.trained_at) AS trained_at, grammar.samples AS samples
ORDER BY name
