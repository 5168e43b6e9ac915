// Texts find terms by their normalised form.
CREATE INDEX lexigraph_term_key IF NOT EXISTS FOR (term:Term) ON (term.key)
