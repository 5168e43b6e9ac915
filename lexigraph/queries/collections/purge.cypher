// Delete a batch of what hangs from a collection's drafts, and give the terms that it pointed to.
MATCH (:CollectionDraft {name: $name})<-[:IN_COLLECTION|TOPIC_OF]-(part)
WHERE part.lexigraph_key IS NOT NULL OR part:Topic  // a user may have hung their own nodes there
WITH part LIMIT $batch
WITH part, [(part)-[:HAS_TERM]->(term) | elementId(term)] AS terms
DETACH DELETE part
RETURN terms
