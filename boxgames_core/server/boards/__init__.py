"""The games' addresses. Each open page has a `Box` in the server's own process, and no kernel."""
