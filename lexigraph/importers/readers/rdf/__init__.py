"""RDF: its serialisations, and the reader of SKOS thesauri and ontologies."""
