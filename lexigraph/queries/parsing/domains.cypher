// The names of the user's domains.
MATCH (domain:Domain) WHERE domain.domain_name IS NOT NULL
WITH domain.domain_name AS name ORDER BY name
RETURN collect(name) AS names
