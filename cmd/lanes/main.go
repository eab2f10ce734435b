// Command lanes sends many independent calls at once from one funded EVM account.
package main

import (
	"os"

	"github.com/sei-lanes/lanes/internal/cli"
)

func main() { os.Exit(cli.Main()) }
