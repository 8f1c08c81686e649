package crawl

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/semaphore"
)

// Screens are rendered in the background, during the pauses between pages. A
// render's links join the walk a fixed number of pages later, not whenever it
// ends, so that every run walks in the same order.
const (
	pagesWhileEntryRenders = 4
	pagesWhileOtherRenders = 12
)

// Several pages are rendered at once where no pause or budget makes their order matter. One page
// keeps about one core busy. A large one counts for several, which bounds the browser's memory.
const (
	maxRendersAtOnce  = 4
	elementsPerRender = 10_000
)

func rendersAtOnce() int { return min(runtime.GOMAXPROCS(0), maxRendersAtOnce) }

// renderQueue starts jobs in order, and hands them back in a fixed order.
type renderQueue struct {
	jobs    []*renderJob // added, and not yet handed back
	last    *renderJob
	running sync.WaitGroup
	slots   *semaphore.Weighted
	// abort ends the crawl with a job's error.
	abort context.CancelCauseFunc
}

// add runs work in the background, once the jobs before this one have started and there is room for it.
// The first job runs alone, since it fetches what all pages share.
func (q *renderQueue) add(job *renderJob, alone bool, work func() error) {
	previous, slots := q.last, min(1+job.elements/elementsPerRender, rendersAtOnce())
	if previous == nil {
		q.slots = semaphore.NewWeighted(int64(rendersAtOnce()))
	}
	if alone || previous == nil {
		slots = rendersAtOnce()
	}
	job.started, job.done = make(chan struct{}), make(chan struct{})
	q.jobs, q.last = append(q.jobs, job), job
	q.running.Go(func() {
		defer close(job.done)
		if previous != nil {
			<-previous.started
		}
		_ = q.slots.Acquire(context.Background(), int64(slots)) // only its context could make it fail
		defer q.slots.Release(int64(slots))
		close(job.started)
		if err := work(); err != nil {
			q.abort(err)
		}
	})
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
func (q *renderQueue) wait() { q.running.Wait() }
