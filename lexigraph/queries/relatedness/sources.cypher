// The sources in use, the last imported first.
MATCH (source:Source WHERE source.import_id IN $imports)
RETURN source.name AS name, source.format AS format, source.import_id AS import_id,
       coalesce(source.languages, []) AS languages, coalesce(source.relations, 0) AS relations,
       source.format = 'wordnet' AND EXISTS {
         MATCH (near:Neighbourhood {of: 'wn30/entity.n.01'}) USING INDEX near:Neighbourhood(of)
         WHERE near.import_id = source.import_id
       } AS is_princeton
ORDER BY import_id DESC
