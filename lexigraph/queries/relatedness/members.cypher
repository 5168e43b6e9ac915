// Every node that some imports place under another.
MATCH (start)-[link:IS_A|INSTANCE_OF|HAS_KIND|HAS_INSTANCE]->(end)
WHERE coalesce(link.import_id, 0) IN $own
WITH DISTINCT CASE WHEN type(link) IN ['IS_A', 'INSTANCE_OF'] THEN start ELSE end END AS node
RETURN collect(elementId(node)) AS handles
