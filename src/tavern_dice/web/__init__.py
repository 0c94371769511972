"""The browser table: HTTP, WebSockets, and the page in static/."""
