// Package tasks runs the agents that Lavish starts. What a task may do next is a rule of package review. This package
// gives the pending ones a process, and keeps their logs.
package tasks

import (
	"log/slog"
	"os"
	"slices"
	"sync"

	"github.com/lavish-editor/lavish/internal/config"
	"github.com/lavish-editor/lavish/internal/protocol"
	"github.com/lavish-editor/lavish/internal/review"
	"github.com/lavish-editor/lavish/internal/service"
	"github.com/lavish-editor/lavish/internal/tasks/process"
)

// Options are what a Dispatcher needs.
type Options struct {
	Service *service.Service
	Runner  process.Runner
	Limits  config.Tasks
	Log     *slog.Logger
	// Busy keeps the server up until the function that it returns is called.
	Busy func() (done func())
}

// Dispatcher starts the pending tasks, and ends those that are past their deadline.
type Dispatcher struct {
	options Options
	// changed has a value when a task has been stored since the last look.
	changed chan struct{}
	running sync.WaitGroup

	// mu guards runs, which is by task id.
	mu   sync.Mutex
	runs map[int]*run
}

// New returns a Dispatcher that hears the service. It starts nothing before Start.
func New(options Options) *Dispatcher {
	d := &Dispatcher{options: options, changed: make(chan struct{}, 1), runs: map[int]*run{}}
	options.Service.Subscribe(d.hear)
	return d
}

func (d *Dispatcher) hear(event service.Event) {
	changed, _ := event.(service.Changed) // Any other event names no task.
	for _, id := range changed.PrunedTasks {
		// A task that printed nothing has no log.
		_ = os.Remove(d.options.Runner.LogFile(changed.Review.Key, id))
	}
	if changed.TaskMoved {
		d.nudge()
	}
}

func (d *Dispatcher) nudge() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// Plan returns what starting the agent would run.
func (d *Dispatcher) Plan(of review.Review) (protocol.AgentPlan, error) {
	agent, err := process.Load(d.options.Runner.StateDir)
	return protocol.AgentPlan{Command: agent.Command, Folder: of.AgentFolder()}, err
}

// Queue gives the agent the unanswered notes that the owner has seen, if the plan is still the one that they confirmed.
func (d *Dispatcher) Queue(of review.Review, confirmed protocol.StartRequest) error {
	plan, err := d.Plan(of)
	if err != nil {
		return err
	}
	if len(plan.Command) == 0 {
		return review.Failf(review.CodeConflict, "no agent command is set").
			WithStep(review.Step{Action: review.SetUpAgent})
	}
	if plan.Folder != confirmed.Plan.Folder || !slices.Equal(plan.Command, confirmed.Plan.Command) {
		return review.Failf(review.CodeConflict,
			"the command or the folder is no longer the one that was confirmed: press Start agent to see it")
	}
	return d.options.Service.StartTask(of.Key, confirmed.Through)
}
