"""The REST interface: routes by subject, and the web pages."""
