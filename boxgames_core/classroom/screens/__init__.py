"""What each page of a class shows. A screen takes a message, and gives a page as JSON data."""
