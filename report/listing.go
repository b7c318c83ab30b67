package report

// Line is a line of a listing, with the source that it comes from, if any.
type Line struct {
	Place
	Text string
}

// Listing is a function as one level sees it.
type Listing struct {
	Stage string
	Lines []Line
}

// Study is what the HTML page shows of the way from a function's source to its queries.
type Study struct {
	ID       string
	Listings []Listing
	Stages   []Stage // nil if they were not measured
}
