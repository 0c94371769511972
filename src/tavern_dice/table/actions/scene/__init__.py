"""The actions of the scene: characters, wagers and payments, cheating and drink."""
