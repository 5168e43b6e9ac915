// The contributions written after a revision, with what an index needs.
MATCH (contribution:Contribution WHERE contribution.debate = $uid AND contribution.change > $revision)
RETURN contribution {.id, .text, .hidden, .position, .encoding, .basis, .graph_version} AS contribution
ORDER BY contribution.position, contribution.id
