// Make every process drop what it has cached.
MATCH (store:LexigraphStore)
SET store.version = randomUUID()
