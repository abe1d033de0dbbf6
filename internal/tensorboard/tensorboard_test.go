package tensorboard

import (
	"encoding/hex"
	"errors"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
)

// published is what TensorBoard 2.20's RecordWriter makes of the test's events.
const published = "1800000000000000a37f4b2209000000c0a136cc411a0d627261696e2e4576656e743a32538101f6" +
	"100000000000000095fbfe1809000000c0a136cc4110ac023a020801718718be" +
	"2800000000000000ff70164a09000000c0a136cc4110ad022a1a0a0b0a04636f737415000070400a0b0a046c6f73731500000000ab090c3e"

func TestFileHasTheBytesThatTensorBoardWrites(t *testing.T) {
	synctest.Test(t, func(t *testing.T) { // whose clock stands at the start of 2000
		dir := t.TempDir()
		w := NewWriter(dir, 300)
		writeErr := w.Write(301, Scalar{"cost", 3.75}, Scalar{"unmeasured", math.NaN()}, Scalar{"loss", 0})
		closeErr := w.Close()
		data, err := os.ReadFile(filepath.Join(dir, "events.out.tfevents.946684800.000000000"))
		if got := hex.EncodeToString(data); got != published || errors.Join(writeErr, closeErr, err) != nil {
			t.Errorf("got\n%s, want\n%s: %v", got, published, errors.Join(writeErr, closeErr, err))
		}
	})
}
