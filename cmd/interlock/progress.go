package main

import (
	"io"
	"os"

	"github.com/mattn/go-isatty"
	"github.com/schollz/progressbar/v3"
)

// progressBar shows the stage that last advanced. Off a terminal it shows nothing.
type progressBar struct {
	bar *progressbar.ProgressBar
}

const progressSteps = 100

func newProgressBar(out io.Writer) progressBar {
	if file, ok := out.(*os.File); !ok || !isatty.IsTerminal(file.Fd()) {
		out = io.Discard
	}
	return progressBar{progressbar.NewOptions(progressSteps, progressbar.OptionSetWriter(out), progressbar.OptionSetPredictTime(false))}
}

// show stops short of the end, after which the bar would not move for the next stage.
func (p progressBar) show(stage string, done, total int64) {
	_ = p.bar.Set64(min(done*progressSteps/max(total, 1), progressSteps-1))
	p.bar.Describe(stage)
}

func (p progressBar) clear() { _ = p.bar.Clear() }
