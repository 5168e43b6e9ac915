// What identifies each of these nodes. One that lacks its name, language or id is passed over.
UNWIND $nodes AS number
MATCH (node) WHERE id(node) = number
RETURN collect(CASE WHEN node:Term AND node.lang IS :: STRING NOT NULL AND node.name IS :: STRING NOT NULL
                    THEN [node.lang, node.name, number] END) AS terms,
       collect(CASE WHEN node:Concept AND node.id IS :: STRING NOT NULL THEN [node.id, number] END) AS concepts
