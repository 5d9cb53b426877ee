"""Growing a tree, and sending rows down it."""
