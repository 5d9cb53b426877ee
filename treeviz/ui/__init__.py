"""The dashboard: its shell, state and widgets."""
