// Delete a batch of what removed debates hold, and give the terms that it pointed to.
MATCH (:RemovedDebate)<-[:IN_DEBATE|THEME_OF|CORRECTS|TAKES_PART_IN]-(part)
WITH part LIMIT $batch
WITH part, [(part)-[:HAS_TERM]->(term) | elementId(term)] AS terms
DETACH DELETE part
RETURN terms
