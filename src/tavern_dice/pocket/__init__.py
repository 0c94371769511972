"""The pocket edition: the page and the server's own code as a static site, which runs in a browser."""
