"""Who wrote a new mail, and for which game. Forgeries, floods and loops are stopped here."""
