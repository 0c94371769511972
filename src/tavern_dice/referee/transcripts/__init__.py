"""Who said what: reading logs and pasted chat, whatever printed them."""
