// Package templates holds the edge templates that H-search starts from, on every board.
package templates

import _ "embed"

//go:generate go run ../gen/templates -o templates.txt

// BuiltIn is in the notation of vc.NewTemplates.
//
//go:embed templates.txt
var BuiltIn string
