// Hang documents from a draft, and point each to its main topics in that build.
MATCH (draft:CollectionDraft {stamp: $stamp})
OPTIONAL MATCH (collection:Collection {lexigraph_name: draft.name, build: $build})
WITH draft, coalesce(collection, draft) AS owner
WITH draft, COLLECT { MATCH (owner)<-[:TOPIC_OF]-(topic) RETURN topic ORDER BY topic.number } AS topics
UNWIND $rows AS row
CREATE (document:Document)-[:IN_COLLECTION]->(draft)
SET document = row.properties
WITH document, row, topics
UNWIND row.topics AS entry
WITH document, topics[entry[0]] AS topic, entry[1] AS weight
CREATE (document)-[:HAS_TOPIC {weight: weight}]->(topic)
