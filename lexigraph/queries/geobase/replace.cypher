// Replace the geobase, given nodes as labels and properties, and links between their positions.
CALL () { MATCH (old:Geo) WHERE old.geobase_import IS NOT NULL DETACH DELETE old }
UNWIND $nodes AS row
CREATE (node:Geo:$(row[0]))
SET node = row[1], node.geobase_import = $import_id
WITH collect(node) AS nodes
UNWIND $links AS link
WITH nodes[link[0]] AS start, link[1] AS type, nodes[link[2]] AS end
CREATE (start)-[:$(type)]->(end)
