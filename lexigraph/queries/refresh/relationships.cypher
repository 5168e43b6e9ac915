// An import's relationships that start at the nodes or, if $incoming, end there, as parallel lists.
UNWIND $nodes AS number
MATCH (node) WHERE id(node) = number
CALL (node) {
  MATCH (node)-[link]->(end) RETURN node AS start, link, end
  UNION ALL
  WITH node WHERE $incoming
  MATCH (node)<-[link]-(start) RETURN start, link, node AS end
}
WITH start, link, end
WHERE link.import_id = $import_id
   OR ($import_id = 0 AND link.import_id IS NULL AND start:Term|Concept AND end:Term|Concept)
RETURN collect(id(start)) AS starts, collect(type(link)) AS types, collect(id(end)) AS ends,
       collect(coalesce(toFloatOrNull(link.weight), $default_weight)) AS weights
