// A source is known by its name.
CREATE CONSTRAINT lexigraph_source IF NOT EXISTS FOR (source:Source) REQUIRE source.name IS UNIQUE
