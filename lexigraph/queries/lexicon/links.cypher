// The stored neighbourhoods of terms and concepts, one for each source in use.
CYPHER replan=skip
UNWIND $ids AS id
MATCH (near:Neighbourhood {of: id}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports AND near.ids IS NOT NULL
RETURN id, near.ids AS ids, near.types AS types, near.weights AS weights, near.strengths AS strengths
