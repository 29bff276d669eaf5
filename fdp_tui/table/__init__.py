"""What there is to know and to do at a table, in words. The screens and the plain mode share it."""
