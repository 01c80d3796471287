"""The screens of a table that several devices share."""
