// Set or clear the thresholds of a collection, unless it was built again meanwhile.
MATCH (collection:Collection {lexigraph_name: $name, build: $build})
SET collection += $thresholds
RETURN collection.name AS name
