// Neaten tidies a messy folder: an agent proposes moves and deletes, a person approves them, and code carries them out.
package main

import (
	"os"

	"neaten/ui/cli"
)

func main() { os.Exit(cli.Main()) }
