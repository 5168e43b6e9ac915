// Create or reweigh a source's relations, given as rows of language, name, type, language, name, weight.
UNWIND $rows AS row
MATCH (start:Term {lang: row[0], name: row[1]}), (end:Term {lang: row[3], name: row[4]})
CALL (start, end, row) {
  MATCH (start)-[link {import_id: $import_id}]->(end) WHERE type(link) = row[2]
  SET link.weight = row[5]
  RETURN count(link) AS found
}
WITH start, end, row WHERE found = 0
CREATE (start)-[:$(row[2]) {weight: row[5], source: $source, import_id: $import_id}]->(end)
WITH count(*) AS created
MATCH (source:Source {name: $source})
SET source.relations = source.relations + created
RETURN created
