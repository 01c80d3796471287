"""Notebooks, published by Voilà, and what a class needs beyond that.

A notebook's address gives a page with its stored outputs, which costs no kernel. Its script makes
up a secret ticket and asks for a run of the notebook. Then it brings in the cells that Voilà has
rendered of that run, and Voilà's front end, which reaches the kernel by the ticket.

tests/server/notebooks/test_voila.py holds what we assume about Voilà. Every kernel imports this
package, so it must stay free of imports itself.
"""
