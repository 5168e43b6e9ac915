// Neo4j's ids of the nodes that an import lists.
MATCH (near:Neighbourhood {import_id: $import_id})
WITH near.of AS id
CALL (id) {
  WITH split(id, ':')[0] AS lang
  MATCH (node:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN node
  UNION ALL
  MATCH (node:Concept {id: id}) RETURN node
}
RETURN collect(id(node)) AS nodes
