"""DBpedia and Wikipedia, which share one node for each article."""
