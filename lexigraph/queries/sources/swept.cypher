// Forget a retired import, once its nodes are swept.
MATCH (store:LexigraphStore)
SET store.retired = [id IN store.retired WHERE id <> $import_id]
