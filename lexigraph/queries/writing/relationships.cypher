// Create relationships between nodes given by Neo4j's own ids, from parallel lists.
UNWIND range(0, size($starts) - 1) AS i
MATCH (start) WHERE id(start) = $starts[i]
MATCH (end) WHERE id(end) = $ends[i]
CREATE (start)-[:$($types[i]) {
  weight: $weights[i], source: $source, import_id: $import_id, annotations: $annotations[i]
}]->(end)
RETURN count(*) AS created
