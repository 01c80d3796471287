"""`boxgames serve`: the site's pages, the games in `boards`, and the lessons in `notebooks`.

Every kernel imports this package, so it must stay free of imports itself.
"""
