// The $k[kind] strongest synonyms, hypernyms, associations and senses of each term, denials excluded.
UNWIND $names AS name
WITH name, $lang + ':' AS prefix
CALL (name, prefix) {
  // $kinds says which stored types count, such as {IS_A: 'IS_A', `<HAS_KIND`: 'IS_A'}.
  MATCH (near:Neighbourhood {of: prefix + name}) USING INDEX near:Neighbourhood(of)
  WHERE near.import_id IN $imports AND near.ids IS NOT NULL
  WITH near.ids AS ids, near.types AS types, near.weights AS weights
  UNWIND [n IN range(0, size(ids) - 1) WHERE $kinds[types[n]] IS NOT NULL AND ids[n] STARTS WITH prefix
          | [$kinds[types[n]], ids[n], weights[n]]] AS link
  RETURN link[0] AS kind, link[1] AS id, substring(link[1], size(prefix)) AS added, link[2] AS weight, '' AS via
  UNION ALL
  MATCH (:Term {name: name, lang: $lang})-[has:HAS_SENSE]->(sense:Sense|Synset)
  WHERE coalesce(has.import_id, 0) IN $imports
  RETURN 'HAS_SENSE' AS kind, sense.id AS id, sense.name AS added,
         coalesce(has.weight, $default_weight) AS weight, '' AS via
  UNION ALL
  // In a wordnet, words meet through their synsets.
  MATCH (term:Term {name: name, lang: $lang})-[has:HAS_SENSE]->(synset:Synset)
  WHERE coalesce(has.import_id, 0) IN $imports
  CALL (synset) {
    RETURN 'SYNONYM' AS kind, synset AS reached
    UNION ALL
    MATCH (synset)-[link:IS_A|INSTANCE_OF|PART_OF|DOMAIN|SIMILAR|ENTAILS|CAUSES]->(reached:Synset)
    WHERE coalesce(link.import_id, 0) IN $imports AND link.weight > 0
    RETURN CASE WHEN link:IS_A|INSTANCE_OF THEN 'IS_A' ELSE 'ASSOCIATED' END AS kind, reached
  }
  MATCH (reached)<-[names:HAS_SENSE]-(other:Term {lang: $lang})
  WHERE coalesce(names.import_id, 0) IN $imports AND other <> term
  RETURN kind, prefix + other.name AS id, other.name AS added,
         coalesce(names.weight, $default_weight) AS weight, synset.id AS via
}
WITH name, kind, id, added, collect(DISTINCT via) AS vias, min(weight) AS least, max(weight) AS weight
WHERE least >= 0 AND weight > 0 AND added IS NOT NULL
UNWIND vias AS via
WITH name, kind, via, id, added, weight ORDER BY weight DESC, added
WITH name, kind, via, collect([id, added, weight]) AS found
RETURN name, kind, via, found[..$k[kind]] AS found
