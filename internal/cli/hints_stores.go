package cli

func storesHint(error) string { return "" }
