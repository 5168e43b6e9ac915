// A debate is known by its name.
CREATE CONSTRAINT lexigraph_debate IF NOT EXISTS FOR (debate:Debate) REQUIRE debate.name IS UNIQUE
