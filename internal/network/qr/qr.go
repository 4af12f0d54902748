// Package qr draws a link as a QR code.
package qr

import qrcode "github.com/skip2/go-qrcode"

// Rows returns the code with its margin, a "1" for each dark square. It is nil for a link that is too long.
func Rows(link string) (rows []string) {
	code, err := qrcode.New(link, qrcode.Low)
	if err != nil {
		return nil
	}
	for _, squares := range code.Bitmap() {
		row := make([]byte, len(squares))
		for i, dark := range squares {
			row[i] = '0'
			if dark {
				row[i] = '1'
			}
		}
		rows = append(rows, string(row))
	}
	return rows
}

// ForTerminal returns the code in black on white, whatever the terminal's colours are.
func ForTerminal(link string) (text string) {
	rows := Rows(link)
	for y := 0; y < len(rows); y += 2 {
		var line []rune
		for x := range len(rows[y]) {
			upper, lower := rows[y][x]-'0', rows[min(y+1, len(rows)-1)][x]-'0'
			line = append(line, []rune(" ▀▄█")[upper+2*lower])
		}
		text += "\x1b[30;107m" + string(line) + "\x1b[0m\n"
	}
	return text
}
