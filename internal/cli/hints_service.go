package cli

func serviceHint(error) string { return "" }
