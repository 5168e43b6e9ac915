// The negative weights and exclusions among some nodes, as each end's stored neighbourhood has them.
// What is denied of a word is denied of its synsets too: a path may pass those, and not the word.
WITH COLLECT {
  UNWIND $synsets AS synset
  MATCH (near:Neighbourhood {of: synset}) USING INDEX near:Neighbourhood(of)
  WHERE near.import_id IN $imports AND near.ids IS NOT NULL
  WITH synset, near.ids AS ids, near.types AS types
  UNWIND [i IN range(0, size(ids) - 1) WHERE types[i] = '<HAS_SENSE'] AS i
  RETURN [ids[i], synset]
} AS senses
UNWIND $ids AS id
MATCH (near:Neighbourhood {of: id}) USING INDEX near:Neighbourhood(of)
WHERE near.import_id IN $imports AND near.ids IS NOT NULL
WITH senses, id, near.ids AS ids, near.types AS types, near.weights AS weights
UNWIND [i IN range(0, size(ids) - 1) WHERE weights[i] < 0] AS i
UNWIND [ids[i]] + [sense IN senses WHERE sense[0] = ids[i] AND NOT types[i] IN $exclusions | sense[1]] AS other
WITH id, types[i] AS type, other
WHERE other IN $ids
RETURN id, type, other
