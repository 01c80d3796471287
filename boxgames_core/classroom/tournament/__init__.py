"""A class's tournament: who plays whom, each game's shared table, and the standings."""
