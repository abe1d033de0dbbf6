package kernel

// Picked is the rows of a matrix that a list names, in its order.
type Picked struct {
	Matrix
	Rows Nodes
}

// Slice views a list's entries from lo up to hi. Only Picked takes the view.
func (n *Nodes) Slice(lo, hi int) Nodes { return Nodes{n.list[:n.count][lo:hi], hi - lo, n.height} }

func (p Picked) row(i int) []float32 { return p.Row(int(p.Rows.list[i])) }

// AddProducts adds to each row of dst the product of those of a and b, element
// by element and one row after another. So dst may pick a row many times.
func AddProducts(dst, a, b Picked) {
	count, col := dst.Rows.count, 0
	if active.addProducts != nil && count > 0 && dst.Cols >= Lanes {
		var data [3]*float32
		var lists [3]*int32
		var strides [3]int
		for i, p := range [3]*Picked{&dst, &a, &b} {
			data[i], strides[i] = &p.span(p.Rows.height, dst.Cols)[0], p.Stride
			lists[i] = &p.Rows.list[:count][0]
		}
		col = dst.Cols &^ (Lanes - 1)
		if active.addProducts(data, lists, strides, count, col); col == dst.Cols {
			return
		}
	}
	for i := range count {
		d, a, b := dst.row(i), a.row(i), b.row(i)
		for j := col; j < len(d); j++ {
			d[j] += a[j] * b[j]
		}
	}
}
