"""What an option is: its concepts in the graph, its syntactic type, and whether it is a name."""
