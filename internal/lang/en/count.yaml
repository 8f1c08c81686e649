pages: {one: "%s page", other: "%s pages"}
templates: {one: "%s template", other: "%s templates"}
controls: {one: "%s control", other: "%s controls"}
facts: {one: "%s fact", other: "%s facts"}
inferences: {one: "%s inference", other: "%s inferences"}
gaps: {one: "%s gap", other: "%s gaps"}
requests: {one: "%s request", other: "%s requests"}
screens: {one: "%s screen", other: "%s screens"}
