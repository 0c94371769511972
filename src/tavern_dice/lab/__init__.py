"""The lab: many evenings of play on the real engine, summed up."""
