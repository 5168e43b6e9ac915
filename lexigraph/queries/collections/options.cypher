// The options that a collection was trained with. They are read apart, as a dictionary can be large.
MATCH (collection:Collection {lexigraph_name: $name})
RETURN collection.options AS options
