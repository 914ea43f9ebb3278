"""Reading the reply to our own "Which do you mean?"."""
