// The geobase's relationships, by the ids of their ends.
MATCH (start:Geo)-[link]->(end:Geo) WHERE start.geobase_import IS NOT NULL
RETURN DISTINCT start.id AS start, type(link) AS type, end.id AS end
