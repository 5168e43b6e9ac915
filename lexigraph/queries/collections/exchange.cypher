// In one step, a draft's documents enter the collection, and those that leave it hang from the draft.
MATCH (collection:Collection {lexigraph_name: $name, stamp: $earlier}), (draft:CollectionDraft {stamp: $stamp})
CALL (collection, draft) {
  MATCH (document)-[edge:IN_COLLECTION]->(draft)
  DELETE edge
  CREATE (document)-[:IN_COLLECTION]->(collection)
}
CALL (collection, draft) {
  UNWIND $leaving AS key
  MATCH (document:Document {lexigraph_key: key})-[edge:IN_COLLECTION]->(collection)
  DELETE edge
  CREATE (document)-[:IN_COLLECTION]->(draft)
}
SET collection += $properties, collection.stamp = $stamp
RETURN collection.stamp AS stamp
