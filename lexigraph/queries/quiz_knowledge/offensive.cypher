// The keys of the words whose main sense a wordnet marks as obscene, a slur or disparaging.
MATCH (label:Term) USING INDEX label:Term(key) WHERE label.key IN ['obscenity', 'ethnic slur', 'disparagement']
MATCH (label)-[:HAS_SENSE]->(:Synset)<-[:USAGE]-(synset:Synset)<-[link:HAS_SENSE]-(word:Term {lang: $lang})
WHERE link.import_id IN $imports AND NOT EXISTS {
  (word)-[other:HAS_SENSE]->(sense:Synset) WHERE other.weight > link.weight AND sense.pos = synset.pos
}
RETURN collect(DISTINCT word.key) AS keys
