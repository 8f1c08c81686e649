package render

import "sync"

// later is a value that one view finds and another needs.
type later[T any] struct {
	once  sync.Once
	known chan struct{}
	value T
}

func newLater[T any]() *later[T] { return &later[T]{known: make(chan struct{})} }

// set gives the value. Calls after the first have no effect.
func (l *later[T]) set(value T) {
	l.once.Do(func() {
		l.value = value
		close(l.known)
	})
}

func (l *later[T]) get() T {
	<-l.known
	return l.value
}
