// The senses of each term, heaviest first, less those that any source denies.
UNWIND $names AS name
MATCH (:Term {name: name, lang: $lang})-[has:HAS_SENSE]->(sense:Sense|Synset)
WHERE coalesce(has.import_id, 0) IN $imports AND sense.name IS NOT NULL
WITH name, sense, coalesce(has.weight, $default_weight) AS weight
WITH name, sense, min(weight) AS least, max(weight) AS weight
WHERE least >= 0 AND weight > 0
WITH name, sense, weight ORDER BY weight DESC, sense.name
RETURN name, collect([sense.id, sense.name, weight, sense.gloss, sense.pos]) AS senses
