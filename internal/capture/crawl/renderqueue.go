package crawl

import (
	"context"
	"slices"
)

// Screens are rendered in the background, during the pauses between pages. A
// render's links join the walk a fixed number of pages later, not whenever it
// ends, so that every run walks in the same order.
const (
	pagesWhileEntryRenders = 4
	pagesWhileOtherRenders = 12
)

// renderQueue runs one job after another, and hands them back in a fixed order.
type renderQueue struct {
	jobs []*renderJob // added, and not yet handed back
	last *renderJob
	// abort ends the crawl with a job's error.
	abort context.CancelCauseFunc
}

// add runs work in the background, once the jobs before this one are done.
func (q *renderQueue) add(job *renderJob, work func() error) {
	previous := q.last
	job.done = make(chan struct{})
	q.jobs, q.last = append(q.jobs, job), job
	go func() {
		defer close(job.done)
		if previous != nil {
			<-previous.done
		}
		if err := work(); err != nil {
			q.abort(err)
		}
	}()
}

func (q *renderQueue) isEmpty() bool { return len(q.jobs) == 0 }

// takeDue waits for the oldest job that is due after so many pages. It returns nil if none is.
func (q *renderQueue) takeDue(pages int) *renderJob {
	i := slices.IndexFunc(q.jobs, func(job *renderJob) bool { return job.dueAtPage <= pages })
	if i < 0 {
		return nil
	}
	return q.take(i)
}

// takeOldest waits for the oldest job, due or not. The queue must not be empty.
func (q *renderQueue) takeOldest() *renderJob { return q.take(0) }

func (q *renderQueue) take(i int) *renderJob {
	job := q.jobs[i]
	q.jobs = slices.Delete(q.jobs, i, i+1)
	<-job.done
	return job
}

// wait returns when no job is running.
func (q *renderQueue) wait() {
	if q.last != nil {
		<-q.last.done
	}
}
