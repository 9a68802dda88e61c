"""Skills in attached folders, which are strangers' and so are treated as imports are."""
