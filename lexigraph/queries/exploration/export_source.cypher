// Each node that a source lists, with the source's relationships that start at it.
MATCH (source:Source {name: $source})
MATCH (near:Neighbourhood {import_id: source.import_id})
WITH near.of AS id, source.import_id AS import_id
CALL (id) {
  WITH split(id, ':')[0] AS lang
  MATCH (node:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN node
  UNION ALL
  MATCH (node:Concept {id: id}) RETURN node
}
RETURN [id, node.name, [label IN labels(node) WHERE label <> 'Concept'][0], node.lang, node.pos, node.gloss] AS node,
       [(node)-[link {import_id: import_id}]->(other) | [
         type(link), coalesce(other.id, other.lang + ':' + other.name),
         coalesce(toFloatOrNull(link.weight), $default_weight), $source
       ]] AS links
