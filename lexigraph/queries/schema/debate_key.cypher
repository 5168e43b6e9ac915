// A participants' link opens one debate.
CREATE CONSTRAINT lexigraph_debate_key IF NOT EXISTS FOR (debate:Debate) REQUIRE debate.key IS UNIQUE
