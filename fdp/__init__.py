"""What both ends share: the rules, the bots, the wire protocol and the client."""
