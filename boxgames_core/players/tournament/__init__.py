"""`boxgames tournament`: pupils' bots against each other, each in a process that can be stopped."""
