package study

// topKeys are the keys outside any table.
type topKeys struct {
	Title string `toml:"title"`
	// Data and Methods each stand for a table with only a source or a spec.
	Data    []string `toml:"data"`
	Methods []string `toml:"methods"`
	// Against names the method of the paired tests: in each data set, the
	// first of these that it has.
	Against []string `toml:"against"`
	Paired  string   `toml:"paired"`
	Columns []string `toml:"columns"`
	dataDefaults
	methodDefaults
}

// dataDefaults are the keys that a [dataset.NAME] takes from the top level.
type dataDefaults struct {
	First     int    `toml:"first"`
	Reference string `toml:"reference"`
	Bound     bool   `toml:"bound"`
	Problem   string `toml:"problem"`
	Rounding  string `toml:"rounding"`
	Format    string `toml:"format"`
}

type dataKeys struct {
	Source string `toml:"source"`
	dataDefaults
}

// methodDefaults are the keys that a [method.NAME] takes from the top level.
type methodDefaults struct {
	Seeds      []int64  `toml:"seeds"`
	Time       []string `toml:"time"`
	Checkpoint []string `toml:"checkpoint"`
	Keep       int      `toml:"keep"`
}

// methodKeys leaves out grid.* and config.*, whose keys belong to others.
type methodKeys struct {
	Spec string   `toml:"spec"`
	On   []string `toml:"on"`

	Train string `toml:"train"`
	From  string `toml:"from"`

	Command    []string `toml:"command"`
	Parameters string   `toml:"parameters"`
	Writes     string   `toml:"writes"`
	Timeout    string   `toml:"timeout"`

	Estimate string `toml:"estimate"`
	Samples  []int  `toml:"samples"`
	methodDefaults
}

type plotKeys struct {
	X  string   `toml:"x"`
	Y  string   `toml:"y"`
	On []string `toml:"on"`
}
