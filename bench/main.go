// Command bench times the built binary beside lavish-axi, and then as its work grows.
//
//	go run ./bench BINARY AXI_BIN_FOLDER PAGE
package main

import (
	"fmt"
	"log"
	"os"
	"slices"
	"time"
)

func main() {
	if len(os.Args) != 4 {
		log.Fatal("usage: bench BINARY AXI_BIN_FOLDER PAGE")
	}
	// A panic, unlike an exit, lets each tool stop its server.
	page := must(os.ReadFile(os.Args[3]))
	compare(os.Args[1], os.Args[2], page)
	grow(os.Args[1])
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

func median(runs int, measure func(run int) float64) float64 {
	figures := make([]float64, runs)
	for run := range runs {
		figures[run] = measure(run)
	}
	slices.Sort(figures)
	return figures[runs/2]
}

func heading(columns ...any) { fmt.Printf("\n%-44s %12s %12s %12s\n", columns...) }
