// Delete a retired import's relationships at these nodes, in batches since a hub has millions.
UNWIND $ids AS id
CALL (id) {
  WITH split(id, ':')[0] AS lang
  MATCH (node:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN node
  UNION ALL
  MATCH (node:Concept {id: id}) RETURN node
}
MATCH (node)-[link {import_id: $import_id}]-()
WITH DISTINCT link
CALL (link) { DELETE link } IN TRANSACTIONS OF 20000 ROWS
