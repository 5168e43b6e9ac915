// The imports that wait to be swept, with the number of nodes that each still names.
MATCH (store:LexigraphStore)
UNWIND store.retired AS import_id
RETURN import_id, COUNT { (:Neighbourhood {import_id: import_id}) } AS nodes
