// The negative weights and exclusions among some nodes, as each end's stored neighbourhood has them.
UNWIND $ids AS id
MATCH (near:Neighbourhood {of: id}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports AND near.ids IS NOT NULL
WITH id, near.ids AS ids, near.types AS types, near.weights AS weights
UNWIND [i IN range(0, size(ids) - 1) WHERE weights[i] < 0] AS i
WITH id, types[i] AS type, ids[i] AS other
WHERE other IN $ids
RETURN id, type, other
