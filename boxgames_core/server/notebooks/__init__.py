"""Notebooks, published by Voilà, and what a class needs beyond that.

A notebook's address gives a waiting page, which costs no kernel. Its script makes up a secret
ticket and asks for a run of the notebook. Then it moves on to the page that Voilà has made of that
run, where Voilà's front end reaches the kernel by the ticket.

tests/server/notebooks/test_voila.py holds what we assume about Voilà. Every kernel imports this
package, so it must stay free of imports itself.
"""
