// Point documents to near ones that they do not point to yet, then keep only each one's nearest.
UNWIND $rows AS row
MATCH (document:Document {lexigraph_key: row[0]})
CALL (document, row) {
  WITH [(document)-[:NEAR]->(old) | old.lexigraph_key] AS known
  UNWIND [entry IN row[1] WHERE NOT entry[0] IN known] AS entry
  MATCH (other:Document {lexigraph_key: entry[0]})
  CREATE (document)-[:NEAR {score: entry[1]}]->(other)
}
CALL (document) {
  MATCH (document)-[edge:NEAR]->()
  WITH edge ORDER BY edge.score DESC SKIP $most
  DELETE edge
}
