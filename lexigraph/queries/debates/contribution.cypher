// The contributions that have these ids.
UNWIND $ids AS id
MATCH (contribution:Contribution {key: $uid + id})
RETURN contribution {.id, .text, .author, .created_at, .parent, .stance, .votes_for, .votes_against,
                     .hidden, .metadata, .selection, .reformulation, .drifts, .edited_from} AS contribution
