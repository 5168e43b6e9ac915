// An import's relationships that start at the nodes, as parallel lists.
UNWIND $nodes AS number
MATCH (start)-[link]->(end) WHERE id(start) = number
  AND coalesce(link.import_id, 0) = $import_id AND ($import_id <> 0 OR end:Term|Concept)
RETURN collect(number) AS starts, collect(type(link)) AS types, collect(id(end)) AS ends,
       collect(coalesce(toFloatOrNull(link.weight), $default_weight)) AS weights
