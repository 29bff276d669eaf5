"""The server, which alone holds the state and the clocks."""
