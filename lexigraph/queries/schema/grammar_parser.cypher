// A parser has one grammar.
CREATE CONSTRAINT lexigraph_grammar_parser IF NOT EXISTS FOR (grammar:Grammar) REQUIRE grammar.parser_name IS UNIQUE
