// Delete a retired import's geobase.
MATCH (node:Geo {geobase_import: $import_id})
DETACH DELETE node
