// One page of the relationships at a node, heaviest first, and their number.
CALL () {
  MATCH (node:Term {lang: $lang, name: $name}) RETURN node
  UNION ALL
  MATCH (node:Concept {id: $id}) RETURN node
}
CALL (node) {
  WITH node WHERE $outgoing
  MATCH (node)-[link]->() RETURN link
  UNION ALL
  WITH node WHERE $incoming
  MATCH (node)<-[link]-(other:Term|Concept) WHERE other <> node OR NOT $outgoing RETURN link
}
WITH node, link WHERE ($types = [] OR type(link) IN $types) AND coalesce(link.import_id, 0) IN $imports
WITH node, collect(link) AS links
CALL (node, links) {
  UNWIND links AS link
  WITH link, coalesce(toFloatOrNull(link.weight), $default_weight) AS weight
  ORDER BY weight DESC, id(link) SKIP $offset LIMIT $limit
  WITH link, weight, CASE startNode(link) WHEN node THEN endNode(link) ELSE startNode(link) END AS other
  RETURN collect([
    type(link), coalesce(toStringOrNull(other.name), other.id, ''), weight, toStringOrNull(link.source),
    startNode(link) = node, coalesce(other.id, other.lang + ':' + other.name, '')
  ]) AS page
}
RETURN page, size(links) AS total
