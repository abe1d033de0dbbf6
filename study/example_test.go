package study_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/wend/wend/study"
)

func Example() {
	s, err := study.Load(context.Background(), "heuristics", "data=tsp:20", "first=10")
	if err != nil {
		log.Fatal(err)
	}
	dir, err := os.MkdirTemp("", "study")
	if err != nil {
		log.Fatal(err)
	}
	result, err := s.Run(context.Background(), study.Options{Dir: dir})
	_ = os.RemoveAll(dir)
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range result.Tables[0].Rows[:2] {
		fmt.Printf("%s: %.2f ± %.2f\n", row.Method, row.MeanCost, row.CostMargin)
	}
	// Output:
	// nearest-neighbor (log n): 4.59 ± 0.32
	// random-insertion (log n): 3.99 ± 0.15
}
