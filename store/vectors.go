package store

// Vectors keeps the companies' similarity vectors.
type Vectors interface{}
