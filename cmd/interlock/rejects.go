package main

import (
	"fmt"
	"io"
	"os"

	"interlock/internal/ingest"
	"interlock/staging"
)

// rejectsFile is where --rejects leads. It is private, as rows may hold contact details.
type rejectsFile struct {
	*os.File
	// staged is nil for a pipe, a device or a link, which gets the rows as they come.
	staged *staging.File
}

// createRejects will replace only an earlier import's rejects.
func createRejects(path string) (*rejectsFile, error) {
	if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() && info.Size() > 0 && !holdsRejects(path) {
		return nil, fmt.Errorf("%s exists and is not a file of rejected rows: give --rejects another name", path)
	}
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
		return &rejectsFile{File: file}, err
	}
	staged, err := staging.NewFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, err)
	}
	file, err := os.OpenFile(staged.Path, os.O_WRONLY, 0)
	if err != nil {
		staged.Discard()
	}
	return &rejectsFile{file, staged}, err
}

// finish gives the file its name if it is complete, and otherwise removes it.
func (f *rejectsFile) finish(complete bool) error {
	err := f.Close()
	if f.staged == nil {
		return err
	}
	defer f.staged.Discard()
	if err != nil || !complete {
		return err
	}
	return f.staged.Replace()
}

func holdsRejects(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, len(ingest.RejectsHeader))
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == ingest.RejectsHeader
}
