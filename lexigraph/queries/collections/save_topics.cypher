// Give a draft its topics, and point each to its top terms.
MATCH (draft:CollectionDraft {stamp: $stamp})
UNWIND $topics AS row
CREATE (topic:Topic {number: row.number, label: row.label, share: row.share})-[:TOPIC_OF]->(draft)
FOREACH (entry IN row.terms |
  MERGE (term:Term {name: entry.name, lang: entry.lang})
  ON CREATE SET term.key = entry.key
  CREATE (topic)-[:HAS_TERM {weight: entry.weight}]->(term))
