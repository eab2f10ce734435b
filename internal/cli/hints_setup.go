package cli

func setupHint(error) string { return "" }
