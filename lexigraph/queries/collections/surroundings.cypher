// A document's topics, its distances to all topics, and its nearest documents.
MATCH (document:Document {lexigraph_key: $key})
RETURN document.topic_distances AS distances,
       COLLECT { MATCH (document)-[edge:HAS_TOPIC]->(topic)
                 RETURN [topic.number, topic.label, edge.weight] ORDER BY edge.weight DESC } AS topics,
       COLLECT { MATCH (document)-[edge:NEAR]->(other)-[:IN_COLLECTION]->(:Collection)
                 RETURN [other.number, edge.score] ORDER BY edge.score DESC, other.number } AS nearest
