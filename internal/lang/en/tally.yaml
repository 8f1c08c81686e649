fields: {one: "%d field", other: "%d fields"}
urls: {one: "%d URL", other: "%d URLs"}
known-fields: {one: "%d known field", other: "%d known fields"}
panels: {one: "%d panel", other: "%d panels"}
elements: {one: "%d element", other: "%d elements"}
links: {one: "%d link", other: "%d links"}
characters: {one: "%d character", other: "%d characters"}
requests: {one: "%d request", other: "%d requests"}
pages: {one: "%d page", other: "%d pages"}
