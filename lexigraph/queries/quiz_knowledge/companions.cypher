// For each synset, the words of those that are parts of the same whole, or values of the same attribute.
UNWIND $handles AS handle
MATCH (synset:Synset) WHERE elementId(synset) = handle
CALL (synset) {
  MATCH path = (synset)-[:PART_OF|MEMBER_OF|SUBSTANCE_OF]->(via)<-[:PART_OF|MEMBER_OF|SUBSTANCE_OF]-(other:Synset)
  RETURN 'part' AS tie, via, other, path ORDER BY COUNT { (other)--() } DESC, other.id LIMIT $most
  UNION ALL
  MATCH path = (synset)-[:SIMILAR]-{0,1}(:Synset {pos: 'a'})-[:ATTRIBUTE]-(via)-[:ATTRIBUTE]-(other:Synset)
  RETURN 'value' AS tie, via, other, path ORDER BY other.id LIMIT $most
  UNION ALL
  MATCH path = (synset)-[:SIMILAR]-(via)-[:SIMILAR]-(other:Synset)
  RETURN 'value' AS tie, via, other, path ORDER BY COUNT { (other)--() } DESC, other.id LIMIT $most
}
WITH handle, tie, via, other, path
WHERE all(link IN relationships(path) WHERE coalesce(link.import_id, 0) IN $imports AND coalesce(link.weight, 50) > 0)
RETURN handle, tie, elementId(via) AS via, COUNT { (other)--() } AS degree,
       COLLECT {
         MATCH (word:Term)-[link:HAS_SENSE]->(other) WHERE word.lang = $lang AND link.weight > 0 AND link.import_id IN $imports
         RETURN [word.name, link.weight] ORDER BY link.weight DESC, word.name LIMIT 4
       } AS words
