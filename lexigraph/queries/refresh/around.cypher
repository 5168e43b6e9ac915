// An import's relationships between the nodes and their stored neighbours, as parallel lists.
UNWIND $nodes AS number
MATCH (node) WHERE id(node) = number
MATCH (near:Neighbourhood {of: coalesce(node.id, node.lang + ':' + node.name)})
USING INDEX near:Neighbourhood(of) WHERE near.import_id = $import_id
CALL (node, near) {
  // A neighbourhood that is not full lists every neighbour, so a hub need not be walked.
  WITH near.ids AS ids WHERE size(ids) < $full
  UNWIND ids AS id
  WITH DISTINCT id
  CALL (id) {
    WITH split(id, ':')[0] AS lang
    MATCH (other:Term {lang: lang, name: substring(id, size(lang) + 1)}) RETURN other
    UNION ALL
    MATCH (other:Concept {id: id}) RETURN other
  }
  MATCH (node)-[link]-(other) RETURN link
  UNION ALL
  WITH near.ids AS ids WHERE size(ids) >= $full
  MATCH (node)-[link]-() RETURN link
}
WITH DISTINCT link WHERE link.import_id = $import_id
RETURN collect(id(startNode(link))) AS starts, collect(type(link)) AS types,
       collect(id(endNode(link))) AS ends,
       collect(coalesce(toFloatOrNull(link.weight), $default_weight)) AS weights
