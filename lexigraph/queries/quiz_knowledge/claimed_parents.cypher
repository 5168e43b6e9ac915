// The parents that players claim most for each term, the heaviest first.
UNWIND $handles AS handle
MATCH (term:Term)-[link:IS_A]->(parent {lang: $lang})
WHERE elementId(term) = handle AND parent <> term AND coalesce(link.import_id, 0) IN $imports
WITH handle, parent, min(coalesce(link.weight, 50)) AS weight WHERE weight > 0
ORDER BY weight DESC, parent.name
RETURN handle, collect([elementId(parent), parent.name, weight])[..$most] AS parents
