"""JeuxDeMots, in each of the forms in which it is published."""
