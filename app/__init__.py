"""The Klondike server. Everything in this package is internal; `klondike_client` is the public library."""
