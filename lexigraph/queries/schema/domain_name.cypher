// A user's domain is found by its name.
CREATE CONSTRAINT lexigraph_domain_name IF NOT EXISTS FOR (domain:Domain) REQUIRE domain.domain_name IS UNIQUE
