// Each node's place in a taxonomy: whether the source has it, and what is claimed to be above it.
UNWIND $handles AS handle
MATCH (node) WHERE elementId(node) = handle
RETURN handle, coalesce(node.id, node.lang + ':' + node.name) AS id, node.name AS name, node.pos AS pos,
       EXISTS { (node)-[link:IS_A|INSTANCE_OF|HAS_KIND|HAS_INSTANCE]-() WHERE coalesce(link.import_id, 0) IN $own }
         OR EXISTS { (node:Synset|Class)<-[link:HAS_SENSE]-() WHERE link.import_id IN $own } AS is_member,
       COUNT { (node)<-[:IS_A]-() } + COUNT { (node)-[:HAS_KIND]->() } AS kinds,
       COLLECT {
         CALL (node) {
           MATCH (node)-[link:IS_A|INSTANCE_OF]->(parent) RETURN link, parent
           UNION ALL
           MATCH (node)<-[link:HAS_KIND|HAS_INSTANCE]-(parent) RETURN link, parent
         }
         WITH node, parent, coalesce(link.import_id, 0) AS import_id, coalesce(link.weight, 50) AS weight
         WHERE parent <> node AND import_id IN $imports
         WITH node, parent, min(weight) AS least, collect(import_id) AS stating, max(weight) AS weight
         WITH node, parent, least, weight, stating, any(id IN stating WHERE id IN $amending) AS is_amended
         WHERE least > 0 AND (is_amended OR any(id IN stating WHERE id IN $own))
           // A user denies a link between two concepts by denying it between two of their words.
           AND NOT EXISTS {
             MATCH (node:Concept)<-[:HAS_SENSE]-(:Term)-[denial:IS_A|INSTANCE_OF]->(word:Term)
             WHERE denial.weight < 0 AND coalesce(denial.import_id, 0) IN $amending
               AND EXISTS { (word)-[:HAS_SENSE]->(parent) }
           }
         // In a taxonomy of concepts, a user's word hangs under the main sense of its parent.
         RETURN [coalesce(head(COLLECT {
                   MATCH (parent:Term)-[link:HAS_SENSE]->(sense:Concept)
                   WHERE $of_concepts AND link.import_id IN $own AND coalesce(sense.pos, 'n') = 'n'
                   RETURN elementId(sense) ORDER BY link.weight DESC, sense.id
                 }), elementId(parent)),
                 weight, is_amended,
                 COUNT { (parent)<-[:IS_A]-() } + COUNT { (parent)-[:HAS_KIND]->() },
                 coalesce(parent.id, parent.name)]
       } AS claims
