// Every source, with the state of its last import and the counts of the one in use.
MATCH (source:Source WHERE source.format IS NOT NULL)
RETURN source.name AS name, source.format AS format, source.state AS state,
       source.import_id IS NOT NULL AS in_use,
       source.version AS version, source.licence AS licence, source.credit AS credit,
       coalesce(source.languages, []) AS languages,
       coalesce(source.nodes, 0) AS nodes, coalesce(source.relations, 0) AS relations,
       coalesce(source.rejected, 0) AS rejected, toString(source.imported_at) AS imported_at
ORDER BY name
