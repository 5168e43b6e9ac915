// The contributions written after a revision, the latest first.
CYPHER replan=skip
MATCH (contribution:Contribution WHERE contribution.debate = $uid AND contribution.change > $revision)
USING INDEX contribution:Contribution(debate, change)
WITH contribution ORDER BY contribution.change DESC LIMIT $limit
RETURN contribution {.id, .text, .author, .created_at, .parent, .stance, .hidden, .selection,
                     .reformulation, .drifts, .position} AS contribution
