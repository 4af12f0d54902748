// Command bench times a built binary: beside lavish-axi, as its work grows, and on very large pages.
// docs/performance.md explains each table.
//
//	go run ./bench [-binary FILE] [-only TABLE,...] [-rounds N] [-axi FOLDER -page FILE]
//	go run ./bench BINARY AXI_FOLDER PAGE
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"
)

type options struct {
	binary, axiFolder, page string
	rounds                  int
}

type table struct {
	name  string
	print func(options)
	// readsProc says that it takes the server's CPU time or peak memory from /proc, which only Linux has.
	readsProc bool
}

var tables = []table{
	{name: "axi", print: besideAxi},
	{name: "growth", print: growthWithSize},
	{name: "listeners", print: growthWithListeners},
	{name: "sends", print: sendsDuringComparisons},
	{name: "comparisons", print: comparisons, readsProc: true},
	{name: "notes", print: placingNotes, readsProc: true},
	{name: "markdown", print: largeMarkdown, readsProc: true},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, table := range tables {
		names = append(names, table.name)
	}
	var o options
	flag.StringVar(&o.binary, "binary", "bin/lavish", "the `file` to measure")
	flag.StringVar(&o.axiFolder, "axi", "", "the `folder` that holds the lavish-axi command, for the axi table")
	flag.StringVar(&o.page, "page", "examples/plan.html", "the `file` that the axi table reviews")
	flag.IntVar(&o.rounds, "rounds", 3, "how often each very large page is measured")
	only := flag.String("only", strings.Join(names, ","), "the `tables` to print")
	flag.Parse()
	if flag.NArg() == 3 {
		o.binary, o.axiFolder, o.page = flag.Arg(0), flag.Arg(1), flag.Arg(2)
	} else if flag.NArg() > 0 || o.rounds < 1 {
		flag.Usage()
		os.Exit(2)
	}

	wanted := strings.Split(*only, ",")
	for _, name := range wanted {
		if !slices.Contains(names, name) {
			log.Fatalf("there is no table %q; choose from %s", name, strings.Join(names, ", "))
		}
	}
	for _, table := range tables {
		switch {
		case !slices.Contains(wanted, table.name):
		case table.readsProc && runtime.GOOS != "linux":
			fmt.Printf("\nThe %s table needs Linux.\n", table.name)
		default:
			table.print(o)
		}
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// check panics rather than exits, so that deferred calls still stop each server.
func check(err error) {
	if err != nil {
		panic(err)
	}
}
