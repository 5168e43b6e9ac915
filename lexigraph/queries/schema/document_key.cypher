// A document's key is the id of its collection's build, followed by its own number.
CREATE CONSTRAINT lexigraph_document IF NOT EXISTS FOR (document:Document) REQUIRE document.lexigraph_key IS UNIQUE
