// The contributions that have these ids.
CYPHER replan=skip
UNWIND $ids AS id
MATCH (contribution:Contribution {key: $uid + id}) USING INDEX contribution:Contribution(key)
RETURN contribution {.id, .text, .author, .created_at, .parent, .stance, .votes_for, .votes_against,
                     .hidden, .metadata, .selection, .reformulation, .drifts, .edited_from} AS contribution
