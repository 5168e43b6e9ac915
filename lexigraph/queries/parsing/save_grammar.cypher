// Put a parser's new grammar and weights in use. Predicates that it no longer has are deleted.
MERGE (grammar:Grammar {parser_name: $parser})
SET grammar += $facts, grammar.trained_at = datetime.truncate('second')
WITH grammar
CALL (grammar) {
  MATCH (grammar)-[:HAS_PREDICATE]->(old:Predicate)
  WHERE NOT old.signature IN [predicate IN $predicates | predicate.signature]
  DETACH DELETE old
}
UNWIND $predicates AS properties
MERGE (grammar)-[:HAS_PREDICATE]->(predicate:Predicate {signature: properties.signature})
SET predicate = properties
