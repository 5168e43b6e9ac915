// The offsets and ids of WordNet 3.0's synsets, if a source in use has brought them.
MATCH (synset:Concept) WHERE synset.id STARTS WITH 'wn30/' AND synset.code IS NOT NULL
  AND EXISTS { (:Source {format: 'wordnet'}) }
RETURN collect(synset.code) AS codes, collect(synset.id) AS ids
