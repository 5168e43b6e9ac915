// In one step, a draft becomes the collection, and the earlier collection becomes a draft.
MATCH (draft:CollectionDraft {stamp: $stamp})
WHERE COUNT { (draft)<-[:IN_COLLECTION]-() } = $documents
CALL (draft) {
  MATCH (earlier:Collection {lexigraph_name: draft.name})
  REMOVE earlier:Collection, earlier.lexigraph_name
  SET earlier:CollectionDraft
}
REMOVE draft:CollectionDraft
SET draft:Collection, draft += $properties, draft.lexigraph_name = draft.name, draft.built_at = datetime()
RETURN draft.stamp AS stamp
