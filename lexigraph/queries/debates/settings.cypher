// What a debate's moderator has set.
CYPHER replan=skip
MATCH (debate:Debate {name: $name}) WHERE debate.lang_detected IS NOT NULL
RETURN debate {.name, .lang, .method, .question, .source, .closed, .stop_words, .expected} AS settings
