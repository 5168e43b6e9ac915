// A debate's settings, and all that tells whether a copy in memory is up to date.
CYPHER replan=skip
MATCH (debate:Debate {name: $name}) WHERE debate.lang_detected IS NOT NULL
RETURN debate {.name, .uid, .lang, .lang_detected, .method, .file, .revision, .layout, .themes_stamp,
               edition: coalesce(debate.edition, 0), closed: coalesce(debate.closed, false),
               stop_words: coalesce(debate.stop_words, []),
               size: COUNT { (debate)<-[:IN_DEBATE]-() },
               graph_version: COLLECT { MATCH (store:LexigraphStore) RETURN store.version }[0]} AS state
