// Note how many nodes an import lists.
MATCH (source:Source {import_id: $import_id})
SET source.nodes = COUNT { (:Neighbourhood {import_id: $import_id}) }
