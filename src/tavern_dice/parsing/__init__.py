"""Steps, dice and files as people write them."""
