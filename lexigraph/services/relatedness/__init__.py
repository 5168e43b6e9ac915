"""How related two words are, by taxonomies, links, texts and the whole network."""
