"""A trained parser: how it reads a question, scores it and judges its own result."""
