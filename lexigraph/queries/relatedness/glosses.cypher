// The gloss of each node, or else its name, and those of its first hyponyms in some imports.
UNWIND $handles AS handle
MATCH (node) WHERE elementId(node) = handle
RETURN handle, node.lang AS lang, coalesce(node.gloss, node.name, '') AS gloss,
       COLLECT {
         CALL (node) {
           MATCH (node)<-[link:IS_A|INSTANCE_OF]-(child) WHERE $most > 0 RETURN link, child
           UNION ALL
           MATCH (node)-[link:HAS_KIND|HAS_INSTANCE]->(child) WHERE $most > 0 RETURN link, child
         }
         WITH child, coalesce(link.import_id, 0) AS import_id, coalesce(link.weight, 50) AS weight
         WHERE import_id IN $imports
         WITH child, min(weight) AS least, collect(import_id) AS stating
         WHERE least > 0 AND any(id IN stating WHERE id IN $own)
         RETURN coalesce(child.gloss, child.name, '') ORDER BY least DESC, child.name, child.id LIMIT $most
       } AS below
