"""A tree or a result in, a picture or a string out."""
