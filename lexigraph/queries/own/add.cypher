// Create or reweigh a source's relations, given as rows of start node, type, end node, weight.
UNWIND $rows AS row
MATCH (start) WHERE id(start) = row[0]
MATCH (end) WHERE id(end) = row[2]
CALL (start, end, row) {
  MATCH (start)-[link {import_id: $import_id}]->(end) WHERE type(link) = row[1]
  SET link.weight = row[3]
  RETURN count(link) AS found
}
WITH start, end, row WHERE found = 0
CREATE (start)-[:$(row[1]) {weight: row[3], source: $source, import_id: $import_id}]->(end)
WITH count(*) AS created
MATCH (source:Source {name: $source})
SET source.relations = source.relations + created
RETURN created
