"""A table that several devices share. docs/architecture.md says how the parts work together."""
