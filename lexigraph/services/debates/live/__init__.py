"""A debate while it goes on: lasting themes, its moderator and its participants."""
