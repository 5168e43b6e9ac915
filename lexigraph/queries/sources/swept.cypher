// Forget a retired import, once its nodes are swept.
MATCH (store:LexigraphStore)
SET store.retired = [id IN store.retired WHERE id <> $import_id]
WITH store
MATCH (compounds:Compounds {import_id: $import_id})
DELETE compounds
