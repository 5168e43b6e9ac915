// What a debate's moderator has set.
MATCH (debate:Debate {name: $name})
RETURN debate {.name, .lang, .method, .question, .source, .closed, .stop_words, .expected} AS settings
