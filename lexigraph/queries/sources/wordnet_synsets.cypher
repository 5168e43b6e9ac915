// The offsets and ids of WordNet 3.0's synsets, if a wordnet in use has brought them.
MATCH (source:Source {format: 'wordnet'})
MATCH (near:Neighbourhood {import_id: source.import_id}) WHERE near.of STARTS WITH 'wn30/'
MATCH (synset:Concept {id: near.of}) WHERE synset.code IS NOT NULL
RETURN collect(synset.code) AS codes, collect(synset.id) AS ids
