"""Hold the claims of a page to the snippets, the notation and the cited facts."""
