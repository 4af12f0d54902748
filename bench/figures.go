package main

import (
	"fmt"
	"slices"
	"time"
)

// runs is how often a quick step is measured.
const runs = 15

// timed returns the milliseconds that some work takes.
func timed(work func()) float64 {
	start := time.Now()
	work()
	return time.Since(start).Seconds() * 1000
}

func repeat(times int, measure func(run int) float64) []float64 {
	figures := make([]float64, times)
	for run := range times {
		figures[run] = measure(run)
	}
	return figures
}

func median(figures []float64) float64 {
	return slices.Sorted(slices.Values(figures))[len(figures)/2]
}

func heading(title string, columns ...string) {
	fmt.Printf("\n%-52s", title)
	for _, column := range columns {
		fmt.Printf(" %12s", column)
	}
	fmt.Println()
}

func row(name string, figures ...float64) {
	fmt.Printf("%-52s", name)
	for _, figure := range figures {
		fmt.Printf(" %12.1f", figure)
	}
	fmt.Println()
}
