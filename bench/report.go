package main

func writeReport(dir string, runs []*run) error { return nil }
