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
WITH node, link ORDER BY coalesce(toFloatOrNull(link.weight), $default_weight) DESC, id(link)
WITH node, collect(link) AS links
RETURN size(links) AS total, COLLECT {
  UNWIND links[$offset..$offset + $limit] AS link
  WITH link, CASE startNode(link) WHEN node THEN endNode(link) ELSE startNode(link) END AS other
  RETURN [
    type(link), coalesce(toStringOrNull(other.name), other.id, ''),
    coalesce(toFloatOrNull(link.weight), $default_weight), toStringOrNull(link.source),
    startNode(link) = node, coalesce(other.id, other.lang + ':' + other.name, '')
  ]
} AS page
