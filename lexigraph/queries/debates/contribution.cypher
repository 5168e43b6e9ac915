// One contribution.
MATCH (contribution:Contribution {key: $uid + $id})
RETURN contribution {.id, .text, .author, .created_at, .parent, .stance, .votes_for,
                     .votes_against, .hidden, .metadata} AS contribution
