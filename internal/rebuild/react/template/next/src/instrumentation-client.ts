import { redirects } from "~/site";

// A server cannot see a hash, nor a file server a query. So such old addresses move here.
const { pathname, search, hash } = location;
const moved = hash.startsWith("#/")
  ? hash.slice(1).replace(/^[/\\]+/, "/")
  : search && redirects[decodeURI(pathname) + search];

if (moved) location.replace(moved);
