"""The report on a collection: one HTML page with no script, to hand round."""
