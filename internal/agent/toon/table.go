package toon

import "strings"

// column is a field of a table's header. It has children when its values are
// themselves uniform objects.
type column struct {
	key      string
	children []column
}

func (c column) isNested() bool { return c.children != nil }

// columnsOf returns the header that rows share, or nil if they make no table.
func columnsOf(rows []any) []column {
	first, _ := rows[0].(object)
	var columns []column
	for _, f := range first {
		values := make([]any, len(rows))
		for i, row := range rows {
			fields, _ := row.(object)
			value, found := fields.get(f.key)
			if !found || len(fields) != len(first) {
				return nil
			}
			values[i] = value
		}
		next := column{key: f.key}
		if !allPrimitive(values) {
			next.children = columnsOf(values)
			if next.children == nil {
				return nil
			}
		}
		columns = append(columns, next)
	}
	return columns
}

// keyedColumnsOf is columnsOf for an object whose values are the rows.
func keyedColumnsOf(fields object) []column {
	if len(fields) < 2 {
		return nil
	}
	rows := make([]any, len(fields))
	for i, f := range fields {
		rows[i] = f.value
	}
	return columnsOf(rows)
}

func header(columns []column) string {
	names := make([]string, len(columns))
	for i, c := range columns {
		names[i] = key(c.key)
		if c.children != nil {
			names[i] += header(c.children)
		}
	}
	return "{" + strings.Join(names, ",") + "}"
}

func cells(row any, columns []column) string {
	texts := make([]string, len(columns))
	for i, c := range columns {
		value, _ := row.(object).get(c.key)
		if c.children != nil {
			texts[i] = cells(value, c.children)
		} else {
			texts[i] = primitive(value)
		}
	}
	return strings.Join(texts, ",")
}
