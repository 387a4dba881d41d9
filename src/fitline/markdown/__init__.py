"""Page source to a Document: the claims that a page makes, and the HTML that shows them."""
