// The import that a source has in use.
MATCH (source:Source {name: $source}) WHERE source.import_id IS NOT NULL
RETURN source.import_id AS import_id
