// Finds what changed in a debate since a revision, without reading the rest.
CREATE INDEX lexigraph_contribution_change IF NOT EXISTS FOR (contribution:Contribution) ON (contribution.debate, contribution.change)
