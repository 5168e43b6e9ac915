// The graph's version, the imports in use and the languages that they cover.
MATCH (store:LexigraphStore)
OPTIONAL MATCH (source:Source WHERE source.import_id IS NOT NULL)
WITH store, collect(source) AS sources
RETURN store.version AS version,
       [0] + [source IN sources | source.import_id] AS imports,
       COLLECT { UNWIND sources AS source UNWIND source.languages AS lang RETURN DISTINCT lang } AS languages
