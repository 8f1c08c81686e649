package explore

import (
	"fmt"

	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
)

// affords reports whether the run may take so many more actions. replayed is how many
// the replay of their workflow would add. The first workflow is begun even with no room for that.
func (x *explorer) affords(actions, replayed int) bool {
	owed := x.owedToReplays()
	if owed == 0 {
		return x.Actions < x.MaxActions
	}
	return x.Actions+actions+replayed+owed <= x.MaxActions
}

// affordsTask counts a button that creates or edits together with the form that it will open.
func (x *explorer) affordsTask(t *task) bool {
	switch {
	case t.form != nil:
		return x.affords(1, 1)
	case t.rank <= revision:
		return x.affords(2, 2)
	}
	return x.affords(1, 0)
}

// owedToReplays is how many actions are kept back to replay the workflows found so far.
func (x *explorer) owedToReplays() (actions int) {
	if x.Workflows == nil {
		return 0
	}
	for _, r := range x.Records {
		for _, leg := range r.Legs {
			actions += actionsIn(leg.Moves)
		}
	}
	for _, s := range x.Searches {
		actions += actionsIn(s.Moves)
	}
	return actions
}

// actionsIn counts the submissions and clicks among moves. Following a link is no action.
func actionsIn(moves []pilot.Move) (actions int) {
	for _, m := range moves {
		if m.Result != nil && m.Control != nil && !isLink(m.Control) {
			actions++
		}
	}
	return actions
}

// limitReached is the reason for an action that was not taken.
func (x *explorer) limitReached() string {
	if x.owedToReplays() > 0 {
		return fmt.Sprintf("the limit of %d actions was reached, replays included", x.MaxActions)
	}
	return fmt.Sprintf("the limit of %d actions was reached", x.MaxActions)
}
