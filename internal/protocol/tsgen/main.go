// Command tsgen writes the TypeScript form of the types and constants that the browser needs. It runs in the folder of
// package protocol.
//
//	tsgen OUTPUT.ts
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"log"
	"os"
	"reflect"
	"strings"
)

// inputs are the files that hold them. Those of package review have the plain values that the wire carries as they are.
var inputs = []string{
	"../review/limits.go", "../review/errors.go", "../review/states.go", "../review/target.go", "../review/input.go",
	"../review/layout.go", "../review/drawing.go", "../review/intent.go", "../review/status.go",
	"../review/evidence.go", "../review/tally.go", "../review/sighting.go",
	"anchor.go", "page.go", "frame.go", "input.go", "export.go", "board.go", "inbox.go", "task.go", "changes.go",
	"tickets.go",
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: tsgen OUTPUT.ts")
	}
	var out strings.Builder
	out.WriteString("// Code generated from internal/protocol by `make generate`. DO NOT EDIT.\n")
	for _, path := range inputs {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments)
		if err != nil {
			log.Fatal(err)
		}
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.GenDecl); ok {
				writeDecl(&out, decl)
			}
		}
	}
	if err := os.WriteFile(os.Args[1], []byte(out.String()), 0o644); err != nil {
		log.Fatal(err)
	}
}

func writeDecl(out *strings.Builder, decl *ast.GenDecl) {
	switch decl.Tok {
	case token.CONST:
		writeConstants(out, decl)
	case token.TYPE:
		spec := decl.Specs[0].(*ast.TypeSpec)
		if fields, ok := spec.Type.(*ast.StructType); ok {
			out.WriteString("\n" + comment(decl.Doc, ""))
			writeInterface(out, spec.Name.Name, fields)
		}
	}
}

// writeConstants turns a block of typed constants into a union, and others
// into constants of their own.
func writeConstants(out *strings.Builder, decl *ast.GenDecl) {
	var union string
	var members []string
	out.WriteString("\n" + comment(decl.Doc, ""))
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		value := types.ExprString(spec.Values[0])
		if spec.Type == nil {
			fmt.Fprintf(out, "export const %s = %s;\n", spec.Names[0].Name, value)
			continue
		}
		union = typeName(spec.Type)
		members = append(members, value)
	}
	if union != "" {
		fmt.Fprintf(out, "export type %s = %s;\n", union, strings.Join(members, " | "))
	}
}

func writeInterface(out *strings.Builder, name string, fields *ast.StructType) {
	var body strings.Builder
	for _, field := range fields.Fields.List {
		if field.Names == nil {
			name += " extends " + typeName(field.Type)
			continue
		}
		tag := reflect.StructTag(strings.Trim(field.Tag.Value, "`")).Get("json")
		if tag == "-" {
			continue
		}
		key, optional := strings.CutSuffix(tag, ",omitempty")
		if optional {
			key += "?"
		}
		fmt.Fprintf(&body, "%s  %s: %s;\n", comment(field.Doc, "  "), key, typeName(field.Type))
	}
	fmt.Fprintf(out, "export interface %s {\n%s}\n", name, body.String())
}

func typeName(expr ast.Expr) string {
	switch expr := expr.(type) {
	case *ast.SelectorExpr:
		return expr.Sel.Name
	case *ast.StarExpr:
		return typeName(expr.X)
	case *ast.ArrayType:
		return typeName(expr.Elt) + "[]"
	case *ast.MapType:
		return fmt.Sprintf("Record<%s, %s>", typeName(expr.Key), typeName(expr.Value))
	}
	switch name := types.ExprString(expr); name {
	case "any":
		return "unknown"
	case "bool":
		return "boolean"
	case "int", "int64":
		return "number"
	default:
		return name
	}
}

func comment(doc *ast.CommentGroup, indent string) string {
	if doc == nil {
		return ""
	}
	return indent + "/** " + strings.Join(strings.Fields(doc.Text()), " ") + " */\n"
}
