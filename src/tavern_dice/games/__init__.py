"""A folder for each game, with its house rules, its state and the flow of a round."""
