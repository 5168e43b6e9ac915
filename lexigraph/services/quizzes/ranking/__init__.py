"""The methods `best` and `lexical`: how good a distractor each candidate would make."""
