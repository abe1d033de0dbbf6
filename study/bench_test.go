package study

import (
	"testing"
	"time"
)

// BenchmarkOverhead reports the time that a study spends outside its methods.
func BenchmarkOverhead(b *testing.B) {
	var own float64
	for b.Loop() {
		s, err := Load(b.Context(), "heuristics", "data=tsp:100", "first=10000", "bound=false")
		if err != nil {
			b.Fatal(err)
		}
		result, err := s.Run(b.Context(), Options{Dir: b.TempDir()})
		if err != nil {
			b.Fatal(err)
		}
		for _, row := range result.Tables[0].Rows {
			own += float64(row.Seconds)
		}
	}
	b.ReportMetric(100*(float64(b.Elapsed())/float64(time.Second)/own-1), "%overhead")
}
