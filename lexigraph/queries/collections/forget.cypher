// Delete a collection's drafts, once they are purged.
MATCH (draft:CollectionDraft {name: $name})
DETACH DELETE draft
