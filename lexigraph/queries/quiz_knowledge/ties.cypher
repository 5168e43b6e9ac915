// The stored links of some types around terms and concepts, denials included.
UNWIND $ids AS id
MATCH (near:Neighbourhood {of: id}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports AND near.ids IS NOT NULL
WITH id, near.ids AS ids, near.types AS types, near.weights AS weights
WITH id, [i IN range(0, size(ids) - 1) WHERE types[i] IN $types | [ids[i], types[i], weights[i]]] AS links
WHERE size(links) > 0
RETURN id, links
