"""What a teacher or an analyst reads off a debate, beyond its neighbours and themes."""
