"""See how decision trees grow and are pruned."""
