"""Multiple-choice questions: checking their distractors, and suggesting better ones."""
