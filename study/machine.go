package study

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"runtime"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/internal/version"
	"github.com/wend/wend/nn"
)

// describeMachine is stored with each cell, since a study may move between machines.
func describeMachine(compute nn.Compute) string {
	processor := runtime.GOARCH
	info, _ := os.ReadFile("/proc/cpuinfo")
	if model := regexp.MustCompile(`model name\s*:\s*(.+)`).FindSubmatch(info); model != nil {
		processor = string(model[1])
	}
	threads := show.Count(cmp.Or(compute.Threads, runtime.GOMAXPROCS(0)), "thread")
	precision := map[nn.Precision]string{nn.FP32: "fp32", nn.BF16: "bf16"}[compute.Precision]
	return fmt.Sprintf("%s, %s, %s kernels, %s, %s/%s", processor, threads, kernel.Name(), precision, runtime.GOOS, runtime.GOARCH)
}

func describeProgram(sum string) string {
	return fmt.Sprintf("wend %s, SHA-256 %.16s", version.String(), sum)
}
