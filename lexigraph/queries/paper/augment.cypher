// The $k[kind] strongest synonyms, hypernyms, associations and senses of each term, denials excluded.
UNWIND $names AS name
MATCH (term:Term {name: name, lang: $lang})
CALL (term) {
  MATCH (term)-[link:SYNONYM|IS_A|ASSOCIATED|HAS_SENSE]->(added)
  WHERE coalesce(link.import_id, 0) IN $imports
  RETURN type(link) AS kind, added, coalesce(link.weight, $default_weight) AS weight, null AS via
  UNION ALL
  MATCH (term)<-[link:SYNONYM]-(added)
  WHERE coalesce(link.import_id, 0) IN $imports
  RETURN 'SYNONYM' AS kind, added, coalesce(link.weight, $default_weight) AS weight, null AS via
  UNION ALL
  // In a wordnet, words meet through their synsets.
  MATCH (term)-[has:HAS_SENSE]->(synset:Synset)
  WHERE coalesce(has.import_id, 0) IN $imports
  CALL (synset) {
    RETURN 'SYNONYM' AS kind, synset AS reached
    UNION ALL
    MATCH (synset)-[link:IS_A|INSTANCE_OF|PART_OF|DOMAIN|SIMILAR|ENTAILS|CAUSES]->(reached:Synset)
    WHERE coalesce(link.import_id, 0) IN $imports AND link.weight > 0
    RETURN CASE WHEN link:IS_A|INSTANCE_OF THEN 'IS_A' ELSE 'ASSOCIATED' END AS kind, reached
  }
  MATCH (reached)<-[names:HAS_SENSE]-(added:Term {lang: $lang})
  WHERE coalesce(names.import_id, 0) IN $imports
  RETURN kind, added, coalesce(names.weight, $default_weight) AS weight, synset.id AS via
}
WITH term, name, kind, added, collect(DISTINCT coalesce(via, '')) AS vias,
     min(weight) AS least, max(weight) AS weight
WHERE least >= 0 AND weight > 0 AND added <> term AND $k[kind] > 0
  AND (added:Concept OR added.lang = $lang)
UNWIND vias AS via
WITH name, kind, via, weight, added.name AS added, coalesce(added.id, $lang + ':' + added.name) AS id
ORDER BY weight DESC, added
WITH name, kind, via, collect([id, added, weight]) AS found
RETURN name, kind, via, found[..$k[kind]] AS found
