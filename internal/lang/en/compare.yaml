title: Comparison
sections: Sections
of-100: of 100
rebuild: Rebuild
earlier: Earlier
later: Later
overlaid: Overlaid
picture: "%s: a screenshot of %s"
no-picture: The page could not be rendered in this view.
differences: Differences
no-difference: No difference was found.
screens: Screens
changes: Changes
changes-lead: What both visits saw, and saw differently.
change-columns: Kind|Name|Change|Before|After
no-change: No change was found.
not-compared: Not compared
not-compared-columns: Kind|Name|Reason
blueprint: Original
score-lead: The score is the lowest part, less a quarter of what the others lose. Every lost point belongs to a difference below.
not-counted: It counts only with --same-words.
differences-lead: What to mend first, on all pages. Each row is one cause.
difference-columns: No.|What to change|Expected|Got|Places|Points|Where
selector: Selector
set-property: "Set %[2]s of %[1]s to %[3]s. It is %[4]s."
summed: "%d small differences of this kind. The largest: %s"
screens-lead: Worst first, each with its own differences. A mark in a picture leads to its row, and the row leads back.
lost: "%v points lost"
show: Show
view-measures: "texts in place %v%% · pixels alike %v%% · left out %v%%"
measures: Looks|Texts in place|Pixels alike|Left out
measures-mean: How alike the places, sizes, colours and type are. Other words and pictures of the same size cost little.|The share of the original's texts that stand at the same place, with the same words, size and colour.|The share of the picture that has the same colours, not counting bare background.|The share of the picture that differs between two loads of the original itself, such as a carousel or a clock. It costs nothing.
not-compared-lead: What one side did not see. It is neither right nor wrong.
