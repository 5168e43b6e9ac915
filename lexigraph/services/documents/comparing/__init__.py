"""Whether two documents tell the same story, why, and how often that answer is right."""
