// The graph's version, and each import in use with its format and its languages.
MATCH (store:LexigraphStore)
RETURN store.version AS version, coalesce(store.hand_made_languages, []) AS hand_made,
       COLLECT {
         MATCH (source:Source WHERE source.import_id IS NOT NULL)
         RETURN [source.import_id, source.format, coalesce(source.languages, [])]
       } AS imports
