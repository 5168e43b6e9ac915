// Store a domain file under a name.
MERGE (domain:Domain {domain_name: $name})
SET domain.text = $text, domain.digest = $digest
