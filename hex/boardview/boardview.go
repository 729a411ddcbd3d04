// Package boardview holds the script and the styles that draw a Hex board in a
// web page. The script defines one class, HexBoard, and describes its use.
package boardview

import _ "embed"

var (
	//go:embed board.js
	script string
	//go:embed board.css
	style string
)

// Script returns JavaScript that is safe to put inside a script element.
func Script() string { return script }

// Style returns the CSS that the script's drawing needs.
func Style() string { return style }
