// Neo4j's ids of the nodes at which an import's relationships start.
MATCH (node:Term|Concept)
WHERE EXISTS { (node)-[link]->(end) WHERE coalesce(link.import_id, 0) = $import_id AND end:Term|Concept }
RETURN collect(id(node)) AS nodes
