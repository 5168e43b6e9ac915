// The contributions written after a revision, with what an index needs.
CYPHER replan=skip
MATCH (contribution:Contribution WHERE contribution.debate = $uid AND contribution.change > $revision)
USING INDEX contribution:Contribution(debate, change)
RETURN contribution {.id, .text, .hidden, .position, .encoding, .basis, .graph_version} AS contribution
ORDER BY contribution.position, contribution.id
