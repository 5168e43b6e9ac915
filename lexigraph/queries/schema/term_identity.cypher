// A term is known by its name and its language.
CREATE CONSTRAINT lexigraph_term IF NOT EXISTS FOR (term:Term) REQUIRE (term.name, term.lang) IS UNIQUE
