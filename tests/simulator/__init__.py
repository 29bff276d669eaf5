"""The real core and storage against a seeded clock, network and disk that all misbehave."""
