// Equal subtrees are found by their text.
CREATE INDEX lexigraph_ast_node_subtree IF NOT EXISTS FOR (node:AstNode) ON (node.subtree)
