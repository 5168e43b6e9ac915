// A page of a debate's contributions: those of its file, then those posted, in their order.
MATCH (debate:Debate {name: $name}) WHERE debate.lang_detected IS NOT NULL
CALL (debate) {
  MATCH (debate)<-[:IN_DEBATE]-(contribution WHERE $hidden OR NOT contribution.hidden)
  WITH contribution ORDER BY contribution.position, contribution.id SKIP $offset LIMIT $limit
  RETURN collect(contribution {.id, .text, .author, .created_at, .parent, .stance, .votes_for,
                               .votes_against, .hidden, .metadata, .selection, .reformulation,
                               .drifts, .from_file}) AS contributions
}
RETURN contributions,
       COUNT { (debate)<-[:IN_DEBATE]-(contribution WHERE $hidden OR NOT contribution.hidden) } AS total
