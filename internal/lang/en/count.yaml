pages: {one: "%s page", other: "%s pages"}
