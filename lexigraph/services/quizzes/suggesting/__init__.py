"""New distractors: where candidates come from, how they are worded, and which are offered."""
