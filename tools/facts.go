package tools

// Facts are the typed findings beside a result's text.
type Facts struct{}
