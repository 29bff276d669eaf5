"""The plain mode: lines of text and typed answers, for screen readers and poor links."""
