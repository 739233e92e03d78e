"""Model-labelled examples, and the scripts that fit every shipped weight from them."""
