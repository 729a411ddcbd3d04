package main

import "bitply/cmd/internal/cli"

var reportCommand = cli.Command{Name: "report"}
