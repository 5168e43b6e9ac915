// The graph's version, the imports in use and the languages that they cover.
CYPHER replan=skip
MATCH (store:LexigraphStore)
OPTIONAL MATCH (source:Source WHERE source.import_id IS NOT NULL)
WITH store, collect(source) AS sources
RETURN store.version AS version,
       [0] + [source IN sources | source.import_id] AS imports,
       reduce(all = coalesce(store.hand_made_languages, []), source IN sources |
              all + [lang IN source.languages WHERE NOT lang IN all]) AS languages
