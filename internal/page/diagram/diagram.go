// Package diagram draws Mermaid source as SVG. It runs the whiteboard's own renderer in a JavaScript interpreter, so it
// needs no browser, and a diagram can reach neither the network nor a file.
package diagram

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dop251/goja"
)

const maxCallDepth = 2000

// Renderer draws the diagrams of one job. It is not for concurrent use.
type Renderer struct {
	script string
	vm     *goja.Runtime
	// timeLeft is shared by all the diagrams, so that many slow ones cannot hold up an export either.
	timeLeft time.Duration
}

// ErrTooSlow is the error for each diagram that is left when a Renderer's time is up.
var ErrTooSlow = errors.New("the page's diagrams take too long to draw")

// NewRenderer takes a script that defines drawDiagram, a function from Mermaid source to SVG.
func NewRenderer(script string, timeLimit time.Duration) *Renderer {
	return &Renderer{script: script, timeLeft: timeLimit}
}

// Draw returns a diagram as SVG. Its errors are one line long, and can be shown to a reader.
func (r *Renderer) Draw(source string) (string, error) {
	if r.vm == nil {
		vm := goja.New()
		vm.SetMaxCallStackSize(maxCallDepth)
		if _, err := vm.RunString(r.script); err != nil {
			return "", fmt.Errorf("the renderer does not start: %s", describe(err))
		}
		r.vm = vm
	}
	draw, isFunction := goja.AssertFunction(r.vm.Get("drawDiagram"))
	if !isFunction {
		return "", errors.New("the renderer does not start: it defines no drawDiagram")
	}
	if r.timeLeft <= 0 {
		return "", ErrTooSlow
	}

	started := time.Now()
	timer := time.AfterFunc(r.timeLeft, func() { r.vm.Interrupt(ErrTooSlow) })
	svg, err := draw(goja.Undefined(), r.vm.ToValue(source))
	timer.Stop()
	r.timeLeft -= time.Since(started)
	switch {
	case errors.Is(err, ErrTooSlow):
		return "", ErrTooSlow
	case err != nil:
		return "", fmt.Errorf("it cannot be drawn: %s", describe(err))
	}
	return svg.String(), nil
}

// describe leaves out the stack, and the excerpt that a parse error has between its first line and its last.
func describe(err error) string {
	if _, overflowed := errors.AsType[*goja.StackOverflowError](err); overflowed {
		return "it is nested too deep"
	}
	message := err.Error()
	if thrown, ok := errors.AsType[*goja.Exception](err); ok {
		if object, isObject := thrown.Value().(*goja.Object); isObject && object.Get("message") != nil {
			message = object.Get("message").String()
		}
	}
	lines := strings.Split(strings.TrimSpace(message), "\n")
	if len(lines) == 1 {
		return lines[0]
	}
	return lines[0] + " " + lines[len(lines)-1]
}
