// The best-known kinds and instances of each parent, which are one another's siblings, with their words.
UNWIND $handles AS handle
MATCH (family) WHERE elementId(family) = handle
WITH handle, family, COUNT { (family)<-[:IS_A|INSTANCE_OF]-() } + COUNT { (family)-[:HAS_KIND|HAS_INSTANCE]->() } AS size
CALL (family, size) {
  CALL (family, size) {
    MATCH (family)<-[link:IS_A|INSTANCE_OF]-(member) WHERE size <= $hub AND coalesce(link.import_id, 0) IN $imports
    RETURN member, coalesce(link.weight, 50) AS weight
    UNION ALL
    MATCH (family)-[link:HAS_KIND|HAS_INSTANCE]->(member) WHERE size <= $hub AND coalesce(link.import_id, 0) IN $imports
    RETURN member, coalesce(link.weight, 50) AS weight
    UNION ALL
    // A hub is read, not walked.
    MATCH (near:Neighbourhood {of: coalesce(family.id, family.lang + ':' + family.name)})
    USING INDEX near:Neighbourhood(of) WHERE size > $hub AND near.import_id IN $imports
    UNWIND [i IN range(0, size(near.ids) - 1) WHERE near.types[i] IN ['<IS_A', '<INSTANCE_OF', 'HAS_KIND', 'HAS_INSTANCE']] AS i
    OPTIONAL MATCH (concept:Concept {id: near.ids[i]})
    OPTIONAL MATCH (term:Term {lang: $lang, name: substring(near.ids[i], size($lang) + 1)})
    RETURN coalesce(concept, term) AS member, near.weights[i] AS weight
  }
  WITH member, min(weight) AS least, max(weight) AS weight WHERE member IS NOT NULL AND least > 0
  WITH member, weight, COUNT { (member)--() } AS degree ORDER BY degree * sqrt(weight) DESC, member.name LIMIT $most
  RETURN collect([elementId(member), degree, CASE
    WHEN member:Synset OR member:Class THEN COLLECT {
      MATCH (word:Term)-[link:HAS_SENSE]->(member) WHERE word.lang = $lang AND link.weight > 0 AND link.import_id IN $imports
      RETURN [word.name, link.weight] ORDER BY link.weight DESC, word.name LIMIT 4 }
    WHEN member:Entity THEN [[member.name, weight]]
    // How typical a member it is: players also list `chat` among the organs.
    WHEN member.lang = $lang THEN [[member.name, 100 * (1.0 * weight / reduce(most = weight,
      other IN [(member)-[link:IS_A]->() | coalesce(link.weight, 50)] | CASE WHEN other > most THEN other ELSE most END)) ^ 3]]
    ELSE [] END]) AS members
}
RETURN handle, size, members, coalesce(head(COLLECT {
  MATCH (word:Term)-[link:HAS_SENSE]->(family:Synset|Class) WHERE word.lang = $lang AND link.import_id IN $imports
  RETURN word.name
  ORDER BY family.name STARTS WITH replace(toLower(word.name), ' ', '_') + '.' DESC, link.weight DESC, word.name
}), family.name) AS name
