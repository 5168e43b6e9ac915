// A contribution's key is its debate's uid followed by its own id.
CREATE CONSTRAINT lexigraph_contribution IF NOT EXISTS FOR (contribution:Contribution) REQUIRE contribution.key IS UNIQUE
