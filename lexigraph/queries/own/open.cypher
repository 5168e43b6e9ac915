// Find or create a source of the user's own, and lock the store. Gives no id for any other source.
MATCH (store:LexigraphStore)
SET store.version = randomUUID()
MERGE (source:Source {name: $source})
ON CREATE SET source.format = $format, source.state = 'ready'
FOREACH (_ IN CASE WHEN source.import_id IS NULL THEN [1] ELSE [] END |
  SET store.last_import = store.last_import + 1
  SET source.import_id = store.last_import, source.relations = 0, source.languages = []
)
SET source.languages = source.languages + [lang IN $languages WHERE NOT lang IN source.languages],
    source.imported_at = datetime.truncate('second')
RETURN CASE source.format WHEN $format THEN source.import_id END AS import_id
