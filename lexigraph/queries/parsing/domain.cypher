// A domain's file, unless its digest is the known one.
MATCH (domain:Domain {domain_name: $name})
RETURN domain.digest AS digest, CASE WHEN domain.digest = $known THEN null ELSE domain.text END AS text
