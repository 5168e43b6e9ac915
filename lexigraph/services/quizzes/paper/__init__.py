"""The method `paper`: Pho, Ligozat and Grau (2015), on the semantic homogeneity of options."""
