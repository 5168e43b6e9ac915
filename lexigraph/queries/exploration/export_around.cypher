// Some nodes, each with the relationships in use that start or end at it.
UNWIND $ids AS id
CALL (id) {
  WITH split(id, ':')[0] AS lang
  MATCH (node:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN node
  UNION ALL
  MATCH (node:Concept {id: id}) RETURN node
}
RETURN [id, node.name, [label IN labels(node) WHERE label <> 'Concept'][0], node.lang, node.pos, node.gloss] AS node,
       COLLECT {
         WITH node WHERE $with_links
         MATCH (node)-[link]-(other:Term|Concept)
         WHERE coalesce(link.import_id, 0) IN $imports AND ($types = [] OR type(link) IN $types)
         WITH link, coalesce(other.id, other.lang + ':' + other.name) AS other_id WHERE other_id IS NOT NULL
         RETURN [
           type(link), other_id, coalesce(toFloatOrNull(link.weight), $default_weight),
           toStringOrNull(link.source), startNode(link) = node
         ]
       } AS links
