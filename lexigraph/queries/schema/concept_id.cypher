// A concept is known by its id.
CREATE CONSTRAINT lexigraph_concept IF NOT EXISTS FOR (concept:Concept) REQUIRE concept.id IS UNIQUE
