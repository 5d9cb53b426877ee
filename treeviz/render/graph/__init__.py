"""The tree as a picture: what is visible, where it goes, and the shapes that draw it."""
