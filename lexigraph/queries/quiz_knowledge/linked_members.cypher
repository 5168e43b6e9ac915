// Among each node's strongest links, those that have one of its parents: the siblings that come to mind.
UNWIND $rows AS row
MATCH (near:Neighbourhood {of: row.id}) USING INDEX near:Neighbourhood(of) WHERE near.import_id IN $imports
UNWIND [i IN range(0, size(near.ids) - 1)
        WHERE near.weights[i] > 0 AND near.types[i] IN ['LINKS_TO', '<LINKS_TO', 'ASSOCIATED', '<ASSOCIATED', 'ANTONYM']] AS i
OPTIONAL MATCH (entity:Concept {id: near.ids[i]})
OPTIONAL MATCH (term:Term {lang: $lang, name: substring(near.ids[i], size($lang) + 1)})
WITH row, coalesce(entity, term) AS other, count(*) AS links WHERE other IS NOT NULL
MATCH (other)-[link:IS_A|INSTANCE_OF]->(parent)
WHERE elementId(parent) IN row.parents AND coalesce(link.import_id, 0) IN $imports AND coalesce(link.weight, 50) > 0
WITH row, other, parent, links, 1.0 * coalesce(link.weight, 50) AS weight
RETURN row.id AS id, other.name AS name, elementId(parent) AS handle, COUNT { (other)--() } AS degree,
       25 * links * (weight / reduce(most = weight, rival IN [(other)-[link:IS_A]->() | coalesce(link.weight, 50)] |
                                     CASE WHEN rival > most THEN rival ELSE most END)) ^ 3 AS weight
ORDER BY weight DESC, degree DESC, name, parent.name
