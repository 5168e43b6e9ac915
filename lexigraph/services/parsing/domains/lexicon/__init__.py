"""The domain `lexicon`: questions to the lexical networks themselves."""
