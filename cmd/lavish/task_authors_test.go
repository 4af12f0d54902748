//go:build unix

package main

import (
	"fmt"
	"strings"
	"testing"
)

// This file tests that a note is closed only by the agent that has it.

// besideATask starts a task on note 1, which goes on until the file go1 exists. Another agent then polls note 2.
func besideATask(t *testing.T, pollFlags ...string) *project {
	p := newAgentMachine(t).project("app", "hold")
	p.say("First")
	p.await("holding")
	p.say("Second")
	p.expect(p.polled(pollFlags...), "2:Second")
	return p
}

// polled polls without waiting, and describes the notes as "id:prompt".
func (p *project) polled(flags ...string) string {
	p.t.Helper()
	var notes []string
	for _, note := range p.run(append([]string{"poll", p.file, "--timeout-ms", "0"}, flags...)...).Prompts {
		notes = append(notes, fmt.Sprint(note.ID, ":", note.Prompt))
	}
	return strings.Join(notes, " ")
}

// finish lets the task's first run print its output and exit, and returns what became of it as "state: reason".
func (p *project) finish() string {
	p.t.Helper()
	p.write("go1", "")
	var task listedTask
	if !eventually(func() bool {
		task = p.tasks()[0]
		return task.State != "running"
	}) {
		p.t.Fatal("the task never ended")
	}
	return task.State + ": " + task.Reason
}

func TestACancelledTaskReturnsNotesThatItHadOnlyStartedOn(t *testing.T) {
	p := newAgentMachine(t).project("app", "reply-and-hold")
	p.say("Shorter")
	p.await("holding")
	p.run("tasks", "--cancel", "1")
	p.await("cancelled")
	p.expect(p.conversation(), "sent:Shorter | sent:Starting now")
	p.expect(p.polled(), "1:Shorter")
}

func TestACancelledTaskThatHadAskedReturnsItsNotesToo(t *testing.T) {
	p := newAgentMachine(t).project("app", "reply-and-ask")
	p.say("Shorter")
	p.await("awaiting_user")
	p.run("tasks", "--cancel", "1")
	p.await("cancelled")
	p.expect(p.polled(), "1:Shorter")
}

func TestAnotherAgentsReplyLeavesATasksNoteOpen(t *testing.T) {
	p := besideATask(t)
	p.run("reply", p.file, "--agent-reply", "Did the second")
	p.expect(p.conversation(), "seen:First | done:Second | sent:Did the second")
}

func TestAnotherAgentsReplyDoesNotReplaceATasksOutput(t *testing.T) {
	p := besideATask(t)
	p.run("reply", p.file, "--agent-reply", "Did the second")
	p.expect(p.finish(), "completed: its output is the reply")
	p.expect(p.conversation(), "done:First | done:Second | sent:Did the second | sent:run 1")
}

func TestAnotherAgentsQuestionDoesNotParkATask(t *testing.T) {
	p := besideATask(t)
	p.run("ask", p.file, "Which region?")
	p.expect(p.finish(), "completed: its output is the reply")
	p.expect(p.conversation(), "done:First | working:Second | sent:Which region? | sent:run 1")
}

func TestAnAcknowledgementSkipsANoteThatATaskReturned(t *testing.T) {
	p := besideATask(t, "--no-ack")
	p.run("tasks", "--cancel", "1")
	p.await("cancelled")
	p.run("ack", p.file, "--through", "2")
	p.run("reply", p.file, "--agent-reply", "Did the second")
	p.expect(p.conversation(), "sent:First | done:Second | sent:Did the second")
	p.expect(p.polled(), "1:First")
}
