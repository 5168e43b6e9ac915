// Whether the store holds nothing but its own record and sources that never finished.
RETURN NOT EXISTS {
  MATCH (node) WHERE NOT (node:LexigraphStore OR (node:Source AND node.state = 'unfinished'))
} AS empty
