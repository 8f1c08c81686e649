title: Comparison
sections: Sections
of-100: of 100
blueprint: Blueprint
rebuild: Rebuild
earlier: Earlier
later: Later
overlaid: Overlaid
picture: "%s: a screenshot of %s"
no-picture: The page could not be rendered in this view.
differences: Differences
differences-lead: Worst first, one row for each cause. The numbers are marked in the pictures.
difference-columns: No.|Property|Expected|Got|Places|Points|Where
no-difference: No difference was found.
more: {one: "%s smaller difference is not listed.", other: "%s smaller differences are not listed."}
screens: Screens
screens-lead: The score allows for other words and pictures. Texts in place and ink alike do not.
screen-columns: View|Score|Texts in place|Ink alike|Unsteady, not counted
changes: Changes
changes-lead: What both visits saw, and saw differently.
change-columns: Kind|Name|Change|Before|After
no-change: No change was found.
not-compared: Not compared
not-compared-lead: What one side did not see. It may or may not have changed.
not-compared-columns: Kind|Name|Reason
