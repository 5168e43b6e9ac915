// The contributions written after a revision, the latest first.
MATCH (contribution:Contribution WHERE contribution.debate = $uid AND contribution.change > $revision)
WITH contribution ORDER BY contribution.change DESC LIMIT $limit
RETURN contribution {.id, .text, .author, .created_at, .parent, .stance, .hidden, .selection,
                     .reformulation, .drifts, .position} AS contribution
