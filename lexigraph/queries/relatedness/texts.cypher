// The text of each article; of a concept, its gloss and the words that an import gives it.
UNWIND $handles AS handle
MATCH (node) WHERE elementId(node) = handle
RETURN collect(coalesce(node.text, reduce(text = node.gloss, word IN COLLECT {
         MATCH (term:Term)-[link:HAS_SENSE]->(node) WHERE link.import_id = $import_id RETURN term.name
       } | text + '\n' + word))) AS texts
