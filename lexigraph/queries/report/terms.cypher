// The weighted terms of some contributions of a debate.
MATCH (debate:Debate {name: $name})
UNWIND $ids AS id
MATCH (contribution:Contribution {key: debate.uid + id})
RETURN id, [(contribution)-[has:HAS_TERM]->(term) | [term.name, has.weight]] AS terms
